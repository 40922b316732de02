// Study's first screen, at `/#/study`: where the player stands, and the ways on.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { IconName } from "../../ui/controls.jsx"
 * @import { Screen, Shell } from "../shell.js"
 */
import "./study.css";
import { laidOut } from "../../model/arrangement.js";
import { todaysNumber } from "../../model/match-number.js";
import { counted, dayName } from "../../model/words/labels.js";
import { resultName, rivalName, tellPointsLost, tellWhen } from "../../model/words/study.js";
import { Card } from "../../ui/cards.jsx";
import { Icon } from "../../ui/controls.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { Desk, Leaf, Waiting } from "../desk.jsx";
import { Findings, together } from "../findings.js";
import { Query } from "../query.js";

const FACE_DOWN = Array(10).fill(null);
const MOST_DUE = 100;

/** @typedef {[Schemas["Weaknesses"], Schemas["DrillPage"]]} Summary */

/** @param {Shell} shell */
export function create(shell) {
  const { game, redraw } = shell;
  return {
    /** @returns {Screen} */
    screen() {
      /** @type {Findings<Summary>} */
      const summary = new Findings(
        shell,
        () => together(game.request("GET", "/players/me/weaknesses"), game.request("GET", "/players/me/drills")),
        ([{ pending }]) => ({ pending }),
      );
      /** @type {Query<Schemas["HistoryPage"]>} */
      const latest = new Query(() => game.request("GET", "/players/me/history?limit=1"), redraw);
      /** @type {Query<Schemas["Puzzle"]>} */
      const today = new Query(
        () => game.request("GET", `/positions/${todaysNumber(new Date())}`, undefined, { patient: true }),
        redraw,
      );
      return {
        view: () => <Study shell={shell} summary={summary} latest={latest.value?.items[0]} today={today.value} />,
        leave() {
          for (const asking of [summary, latest, today]) asking.stop();
        },
      };
    },
  };
}

/** @param {{shell: Shell, summary: Findings<Summary>, latest?: Schemas["PastMatch"], today?: Schemas["Puzzle"]}} props */
function Study({ shell, summary, latest, today }) {
  const [weaknesses, drills] = summary.value ?? [];
  const worst = weaknesses?.kinds.find(({ errors }) => errors > 0);
  const last =
    latest &&
    `${resultName(latest)}, ${latest.score.you}–${latest.score.opponent} against ${rivalName(shell.game.snapshot.opponents, latest)}`;
  /** @type {[address: string | null, icon: IconName, title: string, line: string][]} */
  const ways = [
    ["/history", "scoresheet", "History", last ?? "Every match and hand, to review or resume"],
    ["/progress", "chart", "Progress", worst ? `Costliest: ${worst.title}` : "Records, statistics and weaknesses"],
    ["/drills", "target", "Drills", tellDrills(drills)],
    shell.router.isInContest
      ? [null, "board", "The board", "Closed while a Ranked or friend match is on your table"]
      : ["/board", "board", "The board", "Set up any hand, and ask the coach"],
  ];
  return (
    <Desk shell={shell} eyebrow="Gin Rummy" title="Study" parent="/" look="study">
      <div class="pile-of-leaves">
        <Today puzzle={today} open={() => shell.router.go("/drills/today")} />
        <Leaf>
          <Progress summary={summary} />
          <CatchingUp {...summary.progress} />
        </Leaf>
      </div>
      <div class="leaf ways-on">
        {ways.map(([address, icon, title, line]) => (
          <button
            key={title}
            type="button"
            class="row"
            aria-disabled={!address}
            onClick={() => address && shell.router.go(address)}
          >
            <Icon name={icon} />
            <span>
              <strong>{title}</strong> <small>{line}</small>
            </span>
            <Icon name={address ? "forward" : "lock"} />
          </button>
        ))}
      </div>
    </Desk>
  );
}

/** @param {Schemas["DrillPage"] | undefined} drills */
function tellDrills(drills) {
  if (!drills?.items.length) return "Your own mistakes, to play again";
  if (drills.due === 0) return `All done. The next is due ${tellWhen(drills.items[0].due_at)}.`;
  return `${drills.due >= MOST_DUE ? `${MOST_DUE} or more` : counted(drills.due, "position")} to put right`;
}

/** @param {{summary: Findings<Summary>}} props */
function Progress({ summary: { value, failure } }) {
  if (!value) return <Waiting failure={failure} />;
  const [weaknesses] = value;
  const promise = `${weaknesses.pending ? "In a moment" : "Finish a hand, and"} the coach will show what your errors cost.`;
  return (
    <>
      <h2>Where you stand</h2>
      <p class="note">{weaknesses.points_lost === null ? promise : tellPointsLost(weaknesses)}</p>
    </>
  );
}

/** @param {{puzzle?: Schemas["Puzzle"], open: () => void}} props */
function Today({ puzzle, open }) {
  const cards = puzzle ? laidOut(puzzle.table) : FACE_DOWN;
  const question = puzzle?.table.phase === "draw" ? "Which pile would you draw from?" : "What would you play?";
  return (
    <button type="button" class="leaf today" onClick={open}>
      <span class="today-hand">
        {cards.map((card, index) => (
          <Card card={card} style={{ "--index": index - (cards.length - 1) / 2 }} />
        ))}
      </span>
      <span>
        <strong>Today’s position</strong> <small>{`${dayName(Date.now())} · ${question}`}</small>
      </span>
    </button>
  );
}
