/** @import { Push } from "./push.js" */
import { useEffect } from "preact/hooks";
import { Toggle } from "../../ui/controls.jsx";

const HINT = "Of your turn, an offer, a result or a deadline, even while the game is closed.";

/** @param {{push: Push, id: string}} props */
export function PushSwitch({ push, id }) {
  useEffect(() => void push.prepare(), [push]);
  if (push.obstacle) return <p class="note">{push.obstacle}</p>;
  return (
    <Toggle
      id={id}
      label="Notify me on this device"
      hint={push.problem ?? HINT}
      on={push.isOn}
      set={(on) => push.set(on)}
    />
  );
}
