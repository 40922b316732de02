// Look closer: the play so far, the coach's reading of the other hand, and how the hand ends after each move.

/**
 * @import { Shell } from "../shell.js"
 * @import { Subject, Tab } from "./controller.js"
 */
import "./evidence.css";
import { tellWait } from "../../model/words/coach.js";
import { Button, Choices } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Evidence } from "./controller.js";
import { HowItEnds } from "./how-it-ends.jsx";
import { PlaySoFar } from "./play-so-far.jsx";
import { TheirHand } from "./their-hand.jsx";

/** @type {{value: Tab, label: string}[]} */
const TABS = [
  { value: "play", label: "The play so far" },
  { value: "hand", label: "Their hand" },
  { value: "endings", label: "How it ends" },
];

/** @param {Shell} shell */
export function create(shell) {
  /** @type {Tab} Someone stepping through a hand wants the same thing at each step. */
  let lastTab = "play";
  return {
    /** @param {Subject} subject */
    open(subject) {
      const evidence = new Evidence(shell, subject);
      evidence.show(subject.isUnsolved ? "play" : lastTab);
      const onClose = () => {
        lastTab = evidence.tab;
        evidence.stop();
      };
      shell.panels.open({ name: "evidence", view: () => <EvidencePanel evidence={evidence} />, onClose });
    },
  };
}

/** @param {{evidence: Evidence}} props */
function EvidencePanel({ evidence }) {
  const { position, opponent, ways: { playOn, board } = {} } = evidence.subject;
  const buttons = (playOn || board) && [
    board && <Button act={board}>The board</Button>,
    playOn && (
      <Button class="primary" act={playOn}>
        Play on from here
      </Button>
    ),
  ];
  const score = `You ${position.score.you}, ${opponent} ${position.score.opponent}`;
  return (
    <Panel eyebrow={score} title="Look closer" size="wide" isReading buttons={buttons}>
      <Choices
        name="evidence-tabs"
        legend={<span class="spoken">Show</span>}
        look="segments"
        options={TABS.map(({ value, label }) => ({ value, label: <span>{label}</span> }))}
        chosen={evidence.tab}
        choose={(tab) => evidence.show(tab)}
      />
      <Contents evidence={evidence} />
    </Panel>
  );
}

/** @param {{evidence: Evidence}} props */
function Contents({ evidence: { tab, subject, ranking, failure } }) {
  if (tab === "play") return <PlaySoFar {...subject} />;
  const note = (/** @type {string} */ text) => (
    <p class="empty" role="status">
      {text}
    </p>
  );
  if (!subject.line) return note("You have no move to make here, so there is nothing for the coach to weigh.");
  if (tab === "endings" && subject.isUnsolved) return note("That would give the answer away. Find your move first.");
  if (!ranking) return note(failure ? tellWait(failure) : "The coach is looking…");
  return (
    <>
      {subject.moment && <p class="note">{subject.moment}</p>}
      {tab === "hand" ? <TheirHand {...subject} ranking={ranking} /> : <HowItEnds {...subject} ranking={ranking} />}
    </>
  );
}
