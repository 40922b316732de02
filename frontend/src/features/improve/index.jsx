// Improve, at `/#/improve`: today's position, and the ways to Progress, the course, drills and the board.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Screen, Shell } from "../shell.js"
 * @import { Way } from "../ways.jsx"
 */
import "./improve.css";
import { laidOut } from "../../model/arrangement.js";
import { todaysNumber } from "../../model/match-number.js";
import { dayName } from "../../model/words/labels.js";
import { tellLevel } from "../../model/words/level.js";
import { Card } from "../../ui/cards.jsx";
import { Agenda } from "../agenda.js";
import { Desk } from "../desk.jsx";
import { Findings } from "../findings.js";
import { Query } from "../query.js";
import { Ways } from "../ways.jsx";

const FACE_DOWN = Array(10).fill(null);

/** @param {Shell} shell */
export function create(shell) {
  const { game, redraw } = shell;
  return {
    /** @returns {Screen} */
    screen() {
      const agenda = new Agenda(shell);
      /** @type {Query<Schemas["Puzzle"]>} */
      const today = new Query(
        () => game.request("GET", `/positions/${todaysNumber(new Date())}`, undefined, { patient: true }),
        redraw,
      );
      /** @type {Findings<Schemas["Level"]>} */
      const level = new Findings(
        shell,
        () => game.request("GET", "/players/me/level"),
        ({ pending }) => ({ pending }),
      );
      return {
        view: () => <Improve shell={shell} agenda={agenda} today={today.value} level={level.value} />,
        leave() {
          for (const asking of [agenda, today, level]) asking.stop();
        },
      };
    },
  };
}

/** @param {{shell: Shell, agenda: Agenda, today?: Schemas["Puzzle"], level?: Schemas["Level"]}} props */
function Improve({ shell, agenda, today, level }) {
  const { router } = shell;
  const to = (/** @type {string} */ address) => () => router.go(address);
  const { lesson } = agenda;
  const course = lesson ? `Next: ${lesson.title}` : "Finished";
  /** @type {Way[]} */
  const ways = [
    {
      icon: "chart",
      title: "Progress",
      line: level ? tellLevel(level) : "Your level, weaknesses and statistics",
      act: to("/progress"),
    },
    { icon: "records", title: "Records", line: "Your bests, and the Top 10s", act: to("/progress/records") },
    { icon: "learn", title: "The course", line: course, act: to("/course"), isDone: !lesson },
    agenda.drillsWay,
    {
      icon: "board",
      title: "The board",
      ...(router.isInContest
        ? { line: "Closed while a Ranked or friend match is on your table", act: null }
        : { line: "Set up any hand, and ask the coach", act: to("/board") }),
    },
  ];
  return (
    <Desk shell={shell} eyebrow="Gin Rummy" title="Improve" parent="/" look="improve">
      <Today puzzle={today} isDone={agenda.isTodaysPositionDone} open={to("/drills/today")} />
      <Ways ways={ways} />
    </Desk>
  );
}

/** @param {{puzzle?: Schemas["Puzzle"], isDone: boolean, open: () => void}} props */
function Today({ puzzle, isDone, open }) {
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
        <strong>Today’s position</strong> <small>{`${dayName(Date.now())} · ${isDone ? "Done" : question}`}</small>
      </span>
    </button>
  );
}
