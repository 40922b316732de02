// What there is to learn next, as Home and Improve list it: the drills due, the next lesson, and today's position.

/**
 * @import { Result, Schemas } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 * @import { Way } from "./ways.jsx"
 */
import { counted } from "../model/words/labels.js";
import { tellWhen } from "../model/words/study.js";
import { Findings } from "./findings.js";
import { isTodaysPositionDone, nextLesson, readLessons } from "./lessons.js";

const MOST_DUE = 100;
/** Drills fall due and the day turns with no change to any match, so an open screen looks again this often. */
const REREAD_MS = 60_000;

export class Agenda {
  /** @type {Findings<{drills?: Schemas["DrillPage"], pending: number}>} */
  #drills;
  #timer;
  #shell;

  /** @param {Pick<Shell, "game" | "redraw" | "router">} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#drills = new Findings(
      shell,
      () => askForDrills(shell.game),
      ({ pending }) => ({ pending }),
    );
    readLessons(shell.game);
    this.#timer = setInterval(() => this.#reread(), REREAD_MS);
  }

  /** Null once the course is finished. */
  get lesson() {
    return nextLesson(this.#shell.game);
  }

  get isTodaysPositionDone() {
    return isTodaysPositionDone(this.#shell.game);
  }

  /** @returns {Way} */
  get drillsWay() {
    const act = () => this.#shell.router.go("/drills");
    const drills = this.#drills.value?.drills;
    const isDone = Boolean(drills?.items.length) && drills?.due === 0;
    return { icon: "target", title: "Drills", line: tellDrills(drills), act, isDone };
  }

  stop() {
    this.#drills.stop();
    clearInterval(this.#timer);
  }

  #reread() {
    this.#drills.read();
    readLessons(this.#shell.game);
  }
}

/**
 * Gets the drills, which this browser also keeps, and how many hands have yet to be searched for more.
 * @type {(game: Shell["game"]) => Promise<Result<{drills?: Schemas["DrillPage"], pending: number}>>}
 */
async function askForDrills(game) {
  // Asking would make a player of a visitor, or of someone who has just been erased.
  if (!game.player.token()) return { ok: true, value: { pending: 0 } };
  const [drills, history] = await Promise.all([
    game.request("GET", "/players/me/drills"),
    game.request("GET", "/players/me/history?limit=1"),
  ]);
  return drills.ok
    ? { ok: true, value: { drills: drills.value, pending: history.ok ? history.value.pending : 0 } }
    : drills;
}

/** @param {Schemas["DrillPage"] | undefined} drills */
function tellDrills(drills) {
  if (!drills?.items.length) return "Your own mistakes, to play again";
  if (drills.due === 0) return `All done. The next is due ${tellWhen(drills.items[0].due_at)}.`;
  return `${drills.due >= MOST_DUE ? `${MOST_DUE} or more` : counted(drills.due, "position")} to put right`;
}
