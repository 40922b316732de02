// The end of the match at the table.

/**
 * @import { Analysis, Match, MatchRecord, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { useState } from "preact/hooks";
import { isError, overall } from "../../model/study.js";
import { clockTime, counted } from "../../model/words/labels.js";
import { seatName } from "../../model/words/narration.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { Figure } from "../../ui/figures.jsx";
import { ShowGrades, Totals } from "../../ui/grades.jsx";
import { NameForm } from "../../ui/name-form.jsx";
import { Panel } from "../../ui/panel.jsx";
import { ScoreSheet, ShareResult } from "../../ui/score-sheet.jsx";
import { Query } from "../query.js";
import { Grades } from "../quiet.js";
import { rename } from "../rename.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @param {MatchRecord} record */
    open(record) {
      const analyses = new Query(() => analyseAll(shell, record), shell.redraw);
      const grades = new Grades(shell);
      const view = () => {
        const match = shell.game.snapshot.table?.match;
        return match && <MatchResult shell={shell} record={record} match={match} analyses={analyses} grades={grades} />;
      };
      shell.panels.closeAll();
      shell.panels.open({ name: "result", view, onClose: () => analyses.stop() });
    },
  };
}

/**
 * One hand after another, so that the server has one request of this player's at a time.
 * @param {Shell} shell
 * @param {MatchRecord} record
 * @returns {Promise<Result<Analysis[]>>}
 */
async function analyseAll({ hands }, record) {
  const value = [];
  for (const { number } of record.match.hands) {
    const result = await hands.analysis(record.path, number);
    if (!result.ok) return result;
    value.push(result.value);
  }
  return { ok: true, value };
}

/** @param {{shell: Shell, record: MatchRecord, match: Match, analyses: Query<Analysis[]>, grades: Grades}} props */
function MatchResult({ shell, record, match, analyses, grades }) {
  const [isNameDeclined, declineName] = useState(false);
  const { opponent } = record;
  const { records, score, mode, number } = match;
  const isInTopTen = Boolean(records?.fastest.rank || records?.fewest_hands.rank);
  const shown = grades.areShown ? analyses.value : undefined;
  const totals = shown && overall(shown);
  const marks = shown?.map(({ points_lost, decisions }) => ({
    points_lost,
    errors: decisions.filter(isError),
  }));
  const played = { ...match, hands_played: match.hands.length, points_lost: totals?.points_lost ?? null };
  const decline = () => {
    declineName(true);
    shell.report("You stay Anonymous.");
  };
  const buttons = (
    <>
      <Button act={() => void shell.open("lobby")}>New match</Button>
      <Button
        class="primary"
        act={() => void shell.open("lobby", { start: { opponent: match.opponent, mode, number } })}
      >
        Play again
      </Button>
    </>
  );
  return (
    <Panel
      eyebrow={record.title}
      title={`${seatName(match.winner, opponent)} won the match`}
      isReading
      buttons={buttons}
    >
      <div class={`final ${match.winner}`}>
        <Figure value={score.you} label="You" />
        <span class="sign">–</span>
        <Figure value={score.opponent} label={opponent} />
      </div>
      <p class="duration">{`${counted(match.hands.length, "hand")} in ${clockTime(match.elapsed_ms)}`}</p>
      {isInTopTen && !shell.game.snapshot.name && !isNameDeclined && (
        <div class="name-prompt">
          <NameForm name={null} save={(name) => rename(shell, name)} />
          <Button class="quiet" act={decline}>
            No thanks
          </Button>
        </div>
      )}
      {records && <Honour name="Fastest win" {...records.fastest} />}
      {records && <Honour name="Fewest hands" {...records.fewest_hands} />}
      {match.winner === "you" && match.assisted && <p class="note">With a hint or an undo, a win sets no record.</p>}
      {grades.areShown ? (
        <Totals totals={totals} opponent={opponent} failure={analyses.failure} />
      ) : (
        <ShowGrades grades={grades} />
      )}
      {mode === "numbered" && <ShareResult opponents={shell.game.snapshot.opponents} match={played} />}
      <Button icon="shield" act={() => void shell.open("check-deal", record)}>
        Check the deal
      </Button>
      <ScoreSheet record={record} marks={marks} review={(hand) => void shell.open("review", record, hand)} />
    </Panel>
  );
}

/** @param {{name: string} & NonNullable<Match["records"]>["fastest"]} props */
function Honour({ name, improved, rank }) {
  const gains = [improved && "Personal best", rank && `No. ${rank} in the Top 10`].filter(Boolean);
  if (gains.length === 0) return null;
  return (
    <p class="honour">
      <Icon name="records" />
      <span>
        <strong>{name}</strong> <small>{gains.join(" · ")}</small>
      </span>
    </p>
  );
}
