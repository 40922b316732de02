/**
 * @import { Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { wasDealt } from "../../data/index.js";
import { Findings } from "../findings.js";
import { sheetOf } from "../saved-sheet.js";

const ROWS_AT_A_TIME = 20;
const LONGEST_PAGE = 100;

/** What a filter may be, besides an opponent's id. @type {Record<string, [value: string, label: string][]>} */
export const FILTERS = {
  mode: [
    ["ranked", "Ranked"],
    ["practice", "Practice"],
    ["numbered", "Numbered"],
  ],
  result: [
    ["won", "Won"],
    ["lost", "Lost"],
    ["live", "In play"],
    ["abandoned", "Abandoned"],
  ],
};

/** @typedef {{items: Schemas["PastMatch"][], hasMore: boolean}} Listing */

/**
 * The player's matches: this browser's saves at once, and then the server's list with the coach's figures.
 * It outlives its screen, so that Back finds as many rows as were left.
 */
export class GamesController {
  filters = new URLSearchParams();
  /** @type {Findings<Listing> | undefined} */
  listing;
  /** @type {string | undefined} The match that the player left by. */
  leftBy;
  #count = ROWS_AT_A_TIME;
  #shell;

  /** @param {Pick<Shell, "game" | "redraw" | "router">} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** @returns {Listing} Newest first. */
  get rows() {
    const { saves, hasMoreSaves } = this.#shell.game.snapshot;
    const listed = this.listing?.value;
    const byId = new Map(listed?.items.map((match) => [match.id, match]));
    for (const save of saves.filter(({ match }) => wasDealt(match))) {
      const [own, known] = [sheetOf(save), byId.get(save.match.id)];
      if (!this.#fits(own)) byId.delete(own.id);
      else byId.set(own.id, { ...own, points_lost: known?.points_lost ?? null });
    }
    const all = [...byId.values()].sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at));
    return { items: all.slice(0, this.#count), hasMore: all.length > this.#count || (listed?.hasMore ?? hasMoreSaves) };
  }

  /** @param {URLSearchParams} query From the address. What isn't a filter is dropped. */
  arrive(query) {
    const isKnown = (/** @type {[string, string]} */ [name, value]) =>
      name === "opponent"
        ? /^[a-z]{1,40}$/.test(value)
        : Object.hasOwn(FILTERS, name) && FILTERS[name].some(([id]) => id === value);
    const filters = new URLSearchParams([...query].filter(isKnown));
    const isBack = this.leftBy && String(filters) === String(this.filters);
    this.filters = filters;
    if (isBack) this.listing?.read();
    else this.#start();
  }

  /** @type {(name: string, value: string) => void} With "", the filter is lifted. */
  filter(name, value) {
    if (value) this.filters.set(name, value);
    else this.filters.delete(name);
    this.#refilter();
  }

  liftFilters() {
    this.filters = new URLSearchParams();
    this.#refilter();
  }

  showMore() {
    this.#count += ROWS_AT_A_TIME;
    if (!this.#shell.game.snapshot.online) this.#shell.game.saves.loadMore();
    this.listing?.read();
  }

  /** @param {string} id */
  open(id) {
    this.leftBy = id;
    this.#shell.router.go(`/score-sheet/${id}`);
  }

  /** @param {Record<string, unknown>} match */
  #fits(match) {
    return [...this.filters].every(([name, value]) => match[name] === value);
  }

  #refilter() {
    this.#shell.router.rewrite(`/games?${this.filters}`.replace(/\?$/, ""));
    this.#start();
    this.#shell.redraw();
  }

  #start() {
    this.#count = ROWS_AT_A_TIME;
    this.leftBy = undefined;
    this.listing?.stop();
    this.listing = new Findings(this.#shell, () => this.#list(), lacking);
  }

  /** @returns {Promise<Result<Listing>>} */
  async #list() {
    const [query, items] = [new URLSearchParams(this.filters), /** @type {Listing["items"]} */ ([])];
    for (;;) {
      query.set("limit", String(Math.min(this.#count - items.length, LONGEST_PAGE)));
      const page = await this.#shell.game.request("GET", `/players/me/history?${query}`);
      if (!page.ok) return page;
      const { next_cursor } = page.value;
      items.push(...page.value.items);
      if (!next_cursor || items.length >= this.#count)
        return { ok: true, value: { items, hasMore: Boolean(next_cursor) } };
      query.set("cursor", next_cursor);
    }
  }
}

/** @param {Listing} listing Only the matches that are shown are analysed, from the top. */
function lacking({ items }) {
  const waiting = items.filter((match) => match.hands_analysed < match.hands_played);
  const pending = waiting.reduce((sum, match) => sum + match.hands_played - match.hands_analysed, 0);
  return { pending, matchId: waiting[0]?.id };
}
