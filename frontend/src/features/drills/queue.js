/**
 * @import { Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Problem } from "./controller.js"
 */
import { todaysNumber } from "../../model/match-number.js";
import { Findings } from "../findings.js";
import { Round } from "./controller.js";

const ROUND = 10;

/** @typedef {{due: Problem[], later: Schemas["Drill"][], pending: number}} Stock */

/** Finds what there is to solve, and begins a round as soon as anything is due. */
export class DrillQueue {
  /** @type {Round | null} */
  round = null;
  #shell;

  /**
   * @param {Shell} shell
   * @param {{isToday: boolean, kind: string | null}} wish
   */
  constructor(shell, { isToday, kind }) {
    this.#shell = shell;
    this.isToday = isToday;
    this.kind = kind;
    /** @type {Findings<Stock>} */
    this.stock = new Findings(
      shell,
      () => (isToday ? this.#today() : this.#drills()),
      ({ pending }) => ({ pending }),
      ({ due }) => due.length && this.begin(due),
    );
  }

  /** @param {Problem[]} problems */
  begin(problems) {
    this.stock.stop();
    this.round = new Round(this.#shell, problems.slice(0, ROUND));
  }

  stop() {
    this.stock.stop();
    this.round?.stop();
  }

  /** @returns {Promise<Result<Stock>>} */
  async #today() {
    const puzzle = await this.#shell.game.request("GET", `/positions/${todaysNumber(new Date())}`, undefined, {
      patient: true,
    });
    return puzzle.ok ? { ok: true, value: { due: [puzzle.value], later: [], pending: 0 } } : puzzle;
  }

  /** @returns {Promise<Result<Stock>>} Hands that wait for an analysis are looked through only if nothing is due. */
  async #drills() {
    const { game } = this.#shell;
    /** @type {Result<Schemas["DrillPage"]>} */
    const page = await game.request("GET", `/players/me/drills${this.kind ? `?kind=${this.kind}` : ""}`);
    if (!page.ok) return page;
    const [due, later] = [true, false].map((isDue) => page.value.items.filter((drill) => drill.due === isDue));
    /** @type {Result<Schemas["HistoryPage"]> | null} */
    const history = due.length ? null : await game.request("GET", "/players/me/history?limit=1");
    return { ok: true, value: { due, later, pending: history?.ok ? history.value.pending : 0 } };
  }
}
