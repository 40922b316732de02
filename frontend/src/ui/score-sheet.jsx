/** @import { MatchRecord, Opponent } from "../model/types.js" */
import { gameAddress } from "../model/address.js";
import { capitalised } from "../model/words/labels.js";
import { lost, shareLine } from "../model/words/study.js";
import { Button } from "./controls.jsx";
import { DataTable } from "./figures.jsx";
import { SIGNS } from "./grades.jsx";
import { ShareField } from "./share.jsx";

/** The worst first. @type {Record<string, string>} */
const PLURALS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

/** @typedef {{points_lost: number | null, errors: {grade: string}[]}} Marks What the coach found in a hand. */

/** @param {{record: MatchRecord, review: (hand: number) => unknown, marks?: Marks[]}} props */
export function ScoreSheet({ record: { match, opponent }, review, marks }) {
  const rows = match.hands.map(({ number, outcome, winner, points }, index) => [
    <Button class="link" act={() => review(number)}>
      Hand {number}
    </Button>,
    [<span>{capitalised(outcome)}</span>, " ", marks?.[index] && <Errors {...marks[index]} />],
    winner === "you" && points,
    winner === "opponent" && points,
  ]);
  const total = ["Total", null, match.score.you, match.score.opponent];
  return (
    <div class="score-sheet">
      <DataTable
        caption="Open a hand to review it"
        columns={["Hand", "Ending", "You", opponent]}
        rows={[...rows, total]}
      />
    </div>
  );
}

/** @param {Marks} props */
function Errors({ points_lost, errors }) {
  if (points_lost === null) return null;
  const tallies = Object.keys(PLURALS)
    .map((grade) => ({ grade, count: errors.filter((error) => error.grade === grade).length }))
    .filter(({ count }) => count > 0);
  return (
    <small class="errors">
      {tallies.map(({ grade, count }) => {
        const name = `${count} ${count > 1 ? PLURALS[grade] : grade}`;
        return (
          <span class={`grade ${grade}`} role="img" aria-label={name} title={name}>
            <i>{SIGNS[grade]}</i>
            {count > 1 && <b>{count}</b>}
          </span>
        );
      })}
      <span>{errors.length ? `${lost(points_lost)} lost` : "no errors"}</span>
    </small>
  );
}

/** @param {{opponents: Opponent[], match: Parameters<typeof shareLine>[1]}} props For a finished Numbered match. */
export function ShareResult({ opponents, match }) {
  const text = shareLine(opponents, match, gameAddress());
  return (
    <ShareField id="share-result" label="Your result, with a link to the same deals" text={text} share={{ text }} />
  );
}
