/**
 * @import { Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Problem } from "./controller.js"
 */
import { todaysNumber } from "../../model/match-number.js";
import { Findings } from "../findings.js";
import { finishLessons } from "../lessons.js";
import { Query } from "../query.js";
import { Round } from "./controller.js";
import { mixRound } from "./mixing.js";

/** An open screen looks again when the next drill is due, within these bounds: the device's date may be wrong. */
const [SOONEST_MS, LATEST_MS] = [5000, 60_000];

/** @typedef {{due: Schemas["Drill"][], later: Schemas["Drill"][], pending: number}} Stock */

/** Finds what there is to solve, and begins a round as soon as anything is due. */
export class DrillQueue {
  /** @type {Round | null} */
  round = null;
  /** @type {Findings<Stock> | null} */
  stock = null;
  /** @type {Query<Problem[]> | null} The next round's positions. */
  dealing = null;
  #shell;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Shell} shell
   * @param {{isToday: boolean, kind: string | null}} wish
   */
  constructor(shell, { isToday, kind }) {
    this.#shell = shell;
    this.isToday = isToday;
    this.kind = kind;
    if (isToday) this.#dealToday();
    else
      this.stock = new Findings(
        shell,
        () => this.#drills(),
        ({ pending }) => ({ pending }),
        ({ due, later }) => (due.length ? this.begin(due) : this.#waitFor(later[0])),
      );
  }

  /** @param {Schemas["Drill"][]} drills */
  begin(drills) {
    this.stop();
    this.#deal(() => mixRound(this.#shell.game, drills));
  }

  stop() {
    clearTimeout(this.#timer);
    for (const part of [this.stock, this.dealing, this.round]) part?.stop();
  }

  /** @type {(ask: () => Promise<Result<Problem[]>>, onVerdict?: () => unknown) => void} */
  #deal(ask, onVerdict) {
    this.dealing = new Query(ask, (result) => {
      if (result.ok) this.round = new Round(this.#shell, result.value, onVerdict);
      this.#shell.redraw();
    });
    this.#shell.redraw();
  }

  #dealToday() {
    const [{ game }, number] = [this.#shell, todaysNumber(new Date())];
    this.#deal(
      async () => {
        const puzzle = await game.request("GET", `/positions/${number}`, undefined, { patient: true });
        return puzzle.ok ? { ok: true, value: [puzzle.value] } : puzzle;
      },
      () => finishLessons(game, { positions: [number] }),
    );
  }

  /** @param {Schemas["Drill"] | undefined} next */
  #waitFor(next) {
    clearTimeout(this.#timer);
    if (!next) return;
    const ms = Math.min(Math.max(Date.parse(next.due_at) - Date.now(), SOONEST_MS), LATEST_MS);
    this.#timer = setTimeout(() => this.stock?.read(), ms);
  }

  /** @returns {Promise<Result<Stock>>} Hands that wait for an analysis are looked through only if nothing is due. */
  async #drills() {
    const { game } = this.#shell;
    /** @type {Result<Schemas["DrillPage"]>} */
    const page = await game.request("GET", `/players/me/drills${this.kind ? `?kind=${this.kind}` : ""}`);
    if (!page.ok) return page;
    // With no connection the list is the one last fetched, and more of it may have fallen due since.
    const isDue = (/** @type {Schemas["Drill"]} */ { due, due_at }) =>
      due || (!game.snapshot.online && Date.parse(due_at) <= Date.now());
    const [due, later] = [true, false].map((wanted) => page.value.items.filter((drill) => isDue(drill) === wanted));
    /** @type {Result<Schemas["HistoryPage"]> | null} */
    const history = due.length ? null : await game.request("GET", "/players/me/history?limit=1");
    return { ok: true, value: { due, later, pending: history?.ok ? history.value.pending : 0 } };
  }
}
