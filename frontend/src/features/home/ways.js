// The rows of Home.

/**
 * @import { Notice } from "../../ui/notices.jsx"
 * @import { Agenda } from "../agenda.js"
 * @import { Shell } from "../shell.js"
 * @import { Way } from "../ways.jsx"
 */
import { isInPlay, wasDealt } from "../../data/index.js";
import { todaysNumber } from "../../model/match-number.js";
import { matchName } from "../../model/words/labels.js";
import { rivalName } from "../../model/words/study.js";
import { resume } from "../resume.js";

/** The rest are in My games. */
const MOST_TO_CARRY_ON = 4;

/** @type {(waiting: Notice[]) => Way[]} */
export function needs(waiting) {
  return waiting.flatMap(({ message, action }) =>
    action ? { icon: "friend", title: action.label, line: message, act: action.act } : [],
  );
}

/** @type {(shell: Pick<Shell, "game" | "router" | "report">) => Way[]} The live matches that call for nothing. */
export function toCarryOn(shell) {
  const { saves, opponents } = shell.game.snapshot;
  const live = saves.filter((save) => isInPlay(save) && !save.match.needs_you && wasDealt(save.match));
  return live.slice(0, MOST_TO_CARRY_ON).map(({ match }) => {
    const isFriend = match.mode === "friend";
    return {
      icon: isFriend ? "friend" : "cards",
      title: isFriend ? `Against ${rivalName(opponents, match)}` : matchName(opponents, match),
      line: `Hand ${match.hand_number} · ${match.score.you}–${match.score.opponent}${isFriend ? " · Their turn" : ""}`,
      act: () => resume(shell, match),
    };
  });
}

/** @type {(shell: Pick<Shell, "game" | "router" | "open">, agenda: Agenda) => Way[]} */
export function forToday(shell, agenda) {
  const { lesson, isTodaysPositionDone: isDone } = agenda;
  const to = (/** @type {string} */ address) => () => shell.router.go(address);
  const line = isDone ? "Done" : "One decision, the same for everyone";
  /** @type {Way[]} */
  const ways = [
    todaysMatch(shell),
    { icon: "board", title: "Today’s position", line, act: to("/drills/today"), isDone },
    // Even with none due: a row that waited for the server would move the others under a finger.
    agenda.drillsWay,
  ];
  if (lesson) ways.push({ icon: "learn", title: "Next lesson", line: lesson.title, act: to(lesson.address) });
  return ways;
}

/** @type {(shell: Pick<Shell, "game" | "router" | "open">) => Way} Against the opponent last played. */
function todaysMatch({ game, router, open }) {
  const { saves, opponents } = game.snapshot;
  const number = todaysNumber(new Date());
  const todays = saves.filter(({ match }) => match.number === number);
  const title = "Today’s match";
  const done = todays.find(({ match }) => match.winner)?.match;
  if (done) {
    const line = `Done: you ${done.winner === "you" ? "won" : "lost"} ${done.score.you}–${done.score.opponent}`;
    return { icon: "flag", title, line, act: () => router.go(`/score-sheet/${done.id}`), isDone: true };
  }
  const latest = todays.find(isInPlay) ?? saves.find(({ match }) => match.mode !== "friend");
  const start = { opponent: latest?.match.opponent ?? "learner", mode: "numbered", number };
  return { icon: "flag", title, line: matchName(opponents, start), act: () => open("lobby", { start }) };
}
