/** @import { Declaration, KnockOption } from "../model/types.js" */
import { useContext, useState } from "preact/hooks";
import { layoffChains } from "../model/position.js";
import { tellChains } from "../model/words/narration.js";
import { Chip, withCards } from "../ui/cards.jsx";
import { Button, Choices } from "../ui/controls.jsx";
import { Panel, PanelFrame } from "../ui/panel.jsx";
import { CardLayout } from "./card-layout.jsx";

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {Declaration} props */
export function DeclarationPanel({ position, options, chosen: first, declare }) {
  const { close } = useContext(PanelFrame);
  const [chosen, choose] = useState(first);
  // The focus starts on the button, so that Enter knocks. Arrows choose from there too.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    const next = (chosen + STEPS[event.key] + options.length) % options.length;
    choose(next);
    /** @type {HTMLElement} */ (event.currentTarget)
      .querySelectorAll(".choice")
      [next].scrollIntoView({ block: "nearest" });
  };
  const buttons = (
    <>
      <Button act={close}>Cancel</Button>
      <Button act={() => declare(options[chosen])} class="primary" data-home>
        {`Knock with ${options[chosen].deadwood}`}
      </Button>
    </>
  );
  return (
    <Panel title="Declare your hand" size="wide" buttons={buttons} onKeyDown={onKeyDown}>
      <DeclarationChoices position={position} options={options} chosen={chosen} choose={choose} />
    </Panel>
  );
}

/** @param {Omit<Declaration, "declare"> & {choose: (index: number) => void}} props All the options have one discard. */
export function DeclarationChoices({ position, options, chosen, choose }) {
  const layouts = options.length === 1 ? "this layout" : `one of these ${options.length} layouts`;
  return (
    <Choices
      name="declarations"
      legend={["Discard ", <Chip card={options[0].discard} />, ` and show ${layouts}`]}
      look="tiles"
      options={options.map((option, value) => ({ value, label: <Option option={option} position={position} /> }))}
      chosen={chosen}
      choose={choose}
    />
  );
}

/** @param {{option: KnockOption, position: Declaration["position"]}} props */
function Option({ option, position }) {
  return (
    <>
      <strong>{`Deadwood ${option.deadwood}`}</strong> <CardLayout layout={option} />
      <small>{withCards(tellChains(layoffChains(option, position)))}</small>
    </>
  );
}
