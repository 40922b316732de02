// The table as replays, drills and the board show it: with the score in a line, a way to the evidence, and a way to read
// a verdict that is too long for the felt.

/**
 * @import { ComponentProps } from "preact"
 * @import { Scene } from "../table/scene.js"
 * @import { Shell } from "./shell.js"
 */
import "../table/study.css";
import "./study-table.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Table } from "../table/table.jsx";
import { withCards } from "../ui/cards.jsx";
import { Button, classes } from "../ui/controls.jsx";
import { Panel } from "../ui/panel.jsx";

/** @param {Omit<ComponentProps<typeof Table>, "more"> & {shell: Pick<Shell, "panels">}} props */
export function StudyTable({ shell, look, ...props }) {
  const readAll = () => shell.panels.open({ name: "line", view: () => <WholeLine scene={props.scene} /> });
  return <Table {...props} look={classes("replay", look)} more={<More act={readAll} />} />;
}

/** @param {{act: () => void}} props Shows itself only while the table's line is cut off. */
function More({ act }) {
  const button = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => {
    const line = button.current?.parentElement?.querySelector(".line");
    if (!line) return undefined;
    const observer = new ResizeObserver(() => {
      // The button takes some of the line's room, so the line is measured without it.
      button.current?.classList.remove("needed");
      button.current?.classList.toggle("needed", line.scrollHeight > line.clientHeight + 2);
    });
    observer.observe(line, { box: "border-box" });
    return () => observer.disconnect();
  });
  return (
    <button type="button" class="more" ref={button} onClick={act}>
      More
    </button>
  );
}

/** @param {{scene: Scene}} props */
function WholeLine({ scene: { said, badge, prompt } }) {
  return (
    <Panel title="In full" size="narrow" isReading>
      <p class="said">
        {withCards(said)} {badge}
      </p>
      <p>{withCards(prompt)}</p>
    </Panel>
  );
}

/** @param {{score: {you: number, opponent: number}, opponent: string}} props */
export function ScoreLine({ score, opponent }) {
  return (
    <small class="score-line">
      <span>{`You ${score.you}, `}</span>
      <span class="rival">{opponent}</span>
      <span>{` ${score.opponent}`}</span>
    </small>
  );
}

/** @param {{open: () => unknown}} props It belongs in the table's corner. */
export function LookCloser({ open }) {
  return (
    <Button icon="magnifier" class="look-closer" act={open} aria-label="Look closer" title="Look closer">
      Look closer
    </Button>
  );
}
