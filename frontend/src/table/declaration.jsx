/** @import { Declaration, KnockOption } from "../model/types.js" */
import { useContext, useState } from "preact/hooks";
import { byRank } from "../model/arrangement.js";
import { Chip, chips } from "../ui/cards.jsx";
import { Button, Choices } from "../ui/controls.jsx";
import { Panel, PanelFrame } from "../ui/panel.jsx";
import { CardLayout } from "./showdown.jsx";

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {Declaration} props */
export function DeclarationPanel({ options, chosen: first, declare }) {
  const { close } = useContext(PanelFrame);
  const [chosen, choose] = useState(first);
  const { deadwood } = options[chosen];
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
        {deadwood === 0 ? "Declare gin" : `Knock with ${deadwood}`}
      </Button>
    </>
  );
  return (
    <Panel title="Declare your hand" size="wide" buttons={buttons} onKeyDown={onKeyDown}>
      <DeclarationChoices options={options} chosen={chosen} choose={choose} />
    </Panel>
  );
}

/** @param {{options: KnockOption[], chosen: number, choose: (index: number) => void}} props All have one discard. */
export function DeclarationChoices({ options, chosen, choose }) {
  const layouts = options.length === 1 ? "this layout" : "one of these layouts";
  return (
    <Choices
      name="declarations"
      legend={["Discard ", <Chip card={options[0].discard} />, ` and show ${layouts}`]}
      look="tiles"
      options={options.map((option, value) => ({ value, label: <Option option={option} /> }))}
      chosen={chosen}
      choose={choose}
    />
  );
}

/** @param {{option: KnockOption}} props */
function Option({ option }) {
  const { deadwood, layoff_cards } = option;
  return (
    <>
      <strong>{deadwood === 0 ? "Gin" : `Deadwood ${deadwood}`}</strong> <CardLayout layout={option} />
      <small>
        {layoff_cards.length
          ? ["Could be laid off on it: ", chips(byRank(layoff_cards))]
          : "Nothing can be laid off on it."}
      </small>
    </>
  );
}
