// The end of a friend match: who won, who played better, and who was dealt better.

/**
 * @import { Match, Schemas } from "../../model/types.js"
 * @import { Query } from "../query.js"
 * @import { Shell } from "../shell.js"
 * @import { FriendController } from "./controller.js"
 */
import { useMemo } from "preact/hooks";
import { clockTime, counted } from "../../model/words/labels.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { Figure } from "../../ui/figures.jsx";
import { ShowGrades } from "../../ui/grades.jsx";
import { Panel } from "../../ui/panel.jsx";
import { ScoreSheet } from "../../ui/score-sheet.jsx";
import { Grades } from "../quiet.js";
import { SideBySide } from "./side-by-side.jsx";
import { subject, tellRematch, tellTally, tellWinner } from "./words.js";

/**
 * @param {object} props
 * @param {Shell} props.shell
 * @param {FriendController} props.seat
 * @param {Match} props.match
 * @param {Query<Schemas["Comparison"]>} props.comparison
 * @param {Schemas["Friend"]} [props.friend]
 */
export function ResultPanel({ shell, seat, match, comparison, friend }) {
  const grades = useMemo(() => new Grades(shell), []);
  const { record } = seat;
  const { score, hands, asked_by } = match;
  const offer = tellRematch(match);
  const isWaiting = asked_by === "you";
  const rematchLabel = match.rematch_id ? "To the rematch" : isWaiting ? "Waiting…" : "Rematch";
  const buttons = (
    <>
      <Button act={() => void shell.open("lobby")}>New match</Button>
      {match.allows.includes("rematch") && (
        <Button class="primary" aria-disabled={isWaiting} act={() => seat.rematch()}>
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
      {friend && <p class="duration">{`${tellTally(friend)} in matches.`}</p>}
      {offer && (
        <p class="honour">
          <Icon name="friend" />
          {offer}
        </p>
      )}
      {hands.length > 0 && (
        <>
          {grades.areShown ? <SideBySide friend={match} comparison={comparison} /> : <ShowGrades grades={grades} />}
          <Button icon="shield" act={() => void shell.open("check-deal", record)}>
            Check the deal
          </Button>
          <ScoreSheet record={record} review={(hand) => void shell.open("review", record, hand)} />
        </>
      )}
    </Panel>
  );
}
