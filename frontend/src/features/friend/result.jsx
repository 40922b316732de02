// The end of a friend match: who won, who played better, and who was dealt better.

/**
 * @import { Match, Schemas } from "../../model/types.js"
 * @import { Query } from "../query.js"
 * @import { Shell } from "../shell.js"
 * @import { FriendController } from "./controller.js"
 */
import { signed, tellWait } from "../../model/words/coach.js";
import { clockTime, counted } from "../../model/words/labels.js";
import { Button, classes, Icon } from "../../ui/controls.jsx";
import { Figure } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { ScoreSheet } from "../../ui/score-sheet.jsx";
import { leaders, subject, tellComparison, tellRematch, tellWinner } from "./words.js";

/** @typedef {Schemas["Comparison"]} Comparison */
/** @typedef {{label: string, show: (side: Comparison["you"]) => string, leader?: "skill" | "luck"}} Measure */

/** @type {Measure[]} */
const MEASURES = [
  { label: "Points lost", show: (side) => side.points_lost.toFixed(1), leader: "skill" },
  { label: "Errors", show: (side) => String(side.errors) },
  { label: "Luck", show: (side) => signed(side.luck), leader: "luck" },
];

/** @param {{shell: Shell, seat: FriendController, match: Match, comparison: Query<Comparison>}} props */
export function ResultPanel({ shell, seat, match, comparison }) {
  const { record } = seat;
  const { score, hands, asked_by } = match;
  const offer = tellRematch(match);
  const isWaiting = asked_by === "you";
  const rematchLabel = match.rematch_id ? "To the rematch" : isWaiting ? "Waiting…" : "Rematch";
  const buttons = (
    <>
      <Button act={() => void shell.open("lobby")}>New match</Button>
      {match.allows.includes("rematch") && (
        <Button class="primary" aria-disabled={isWaiting} act={() => seat.rematch()} data-once>
          {rematchLabel}
        </Button>
      )}
    </>
  );
  return (
    <Panel
      eyebrow={record.title}
      title={`${match.winner === "you" ? "You" : subject(match)} won the match`}
      isReading
      buttons={buttons}
    >
      <div class={`final ${match.winner}`}>
        <Figure value={score.you} label="You" />
        <span class="sign">–</span>
        <Figure value={score.opponent} label={record.opponent} />
      </div>
      <p class="duration">
        {match.forfeit ? tellWinner(match) : `${counted(hands.length, "hand")} in ${clockTime(match.elapsed_ms)}`}
      </p>
      {offer && (
        <p class="honour">
          <Icon name="friend" />
          {offer}
        </p>
      )}
      {hands.length > 0 && (
        <>
          <SideBySide match={match} opponent={record.opponent} comparison={comparison} />
          <Button icon="shield" act={() => void shell.open("check-deal", record)}>
            Check the deal
          </Button>
          <ScoreSheet record={record} review={(hand) => void shell.open("review", record, hand)} />
        </>
      )}
    </Panel>
  );
}

/** @param {{match: Match, opponent: string, comparison: Query<Comparison>}} props */
function SideBySide({ match, opponent, comparison: { value, failure } }) {
  const waiting = failure ? tellWait(failure) : "The coach is going over both players’ moves…";
  /** @type {(measure: Measure, side: "you" | "opponent") => import("preact").JSX.Element} */
  const cell = ({ show, leader }, side) => (
    <td class={classes(value && leader && leaders(value)[leader] === side && "ahead")}>
      {value ? show(value[side]) : "–"}
    </td>
  );
  return (
    <div class="side-by-side">
      <p role="status">{value ? tellComparison(value, match) : waiting}</p>
      <table aria-label="The two players compared">
        <thead>
          <tr>
            <th scope="col">You</th>
            <td />
            <th scope="col">{opponent}</th>
          </tr>
        </thead>
        <tbody>
          {MEASURES.map((measure) => (
            <tr>
              {cell(measure, "you")}
              <th scope="row">{measure.label}</th>
              {cell(measure, "opponent")}
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        Points lost are what errors cost, so fewer is better. Luck is what the deals and the stock gave beyond the
        average. Both are a model’s estimates.
      </small>
    </div>
  );
}
