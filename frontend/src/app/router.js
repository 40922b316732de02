// Each screen is an entry in the browser's history. Open panels add one more, a guard, so that Back closes the top
// one. A guard whose panels were closed some other way is spent: Back passes over it, and the next screen replaces it.

/**
 * @import { Route, Screen } from "../features/shell.js"
 * @import { OpenPanel, Panels } from "./panels.js"
 */

/**
 * @typedef {{depth: number, isGuard?: boolean, slot?: string, isInContest?: boolean}} Entry
 * At `/`, `slot` names the save at the table, and an entry with none is Home. `isInContest` is for a reload.
 */
/** @typedef {{history: History, location: Pick<Location, "search" | "hash">}} Browser */

/** @type {Screen} */
const NO_SCREEN = { view: () => null };

export class Router {
  screen = NO_SCREEN;
  /** Rises with each screen shown. */
  visit = 0;
  /** Whether the page was opened afresh, and not by a reload, Back or Forward. */
  isNewVisit;
  #browser;
  #panels;
  #screenFor;
  #redraw;
  /** @type {Entry} */
  #entry;
  /** The address of the screen that is shown, which Back may have left already. */
  #address = { search: "", hash: "" };
  #isGoingBack = false;
  /** @type {() => boolean} That of the last table that the player left. */
  #wasContested;
  /** @type {{hash: string, panels: OpenPanel[]}[]} By depth, the panels that were open when a screen was left. */
  #left = [];

  /**
   * @param {Browser} browser
   * @param {{panels: Panels, screenFor: (route: Route) => Screen, redraw: () => void}} parts
   */
  constructor(browser, { panels, screenFor, redraw }) {
    this.#browser = browser;
    this.#panels = panels;
    this.#screenFor = screenFor;
    this.#redraw = redraw;
    this.isNewVisit = !browser.history.state;
    this.#entry = { depth: 0, ...browser.history.state };
    const { isInContest = false } = this.#entry;
    this.#wasContested = () => isInContest;
  }

  get slot() {
    return this.#entry.slot;
  }

  get search() {
    return this.#address.search;
  }

  /** Whether the address is `/`, which is Home or the table. */
  get isAtRoot() {
    return routeOf(this.#address.hash).name === "";
  }

  /** Whether the player has come here from a Ranked or friend match that is still live. */
  get isInContest() {
    return this.#wasContested();
  }

  /** Makes the screen for the address: at the start, or when that has come to mean another. */
  show() {
    this.screen.leave?.();
    this.#wasContested = this.screen.isContested ?? this.#wasContested;
    this.#entry = { ...this.#entry, isInContest: this.isInContest };
    this.#write("replaceState");
    this.visit += 1;
    this.screen = this.#screenFor(routeOf(this.#address.hash));
    this.#redraw();
  }

  /** @param {string} address Such as "/games". Back comes back here, to any panel but Menu's. */
  go(address) {
    this.#panels.closeAll(["menu", "help"]);
    this.#left[this.#entry.depth] = { hash: this.#address.hash, panels: this.#panels.all };
    this.#push(urlOf(address), {});
    this.#panels.all = [];
    this.show();
  }

  /** @param {string} address Shows it in this screen's place. */
  replace(address) {
    this.reseat(undefined, urlOf(address));
    this.#panels.closeAll();
    this.show();
  }

  /** @param {string} address What a reload or a copied link is now to show. The screen stays. */
  rewrite(address) {
    this.#write("replaceState", urlOf(address));
  }

  /** @param {string} [parent] Where to go from a screen that was reached by a link. */
  up(parent = "/") {
    if (this.#isGoingBack) return;
    this.#panels.closeAll();
    if (this.#entry.depth === 0) {
      this.replace(parent);
      return;
    }
    this.#isGoingBack = true;
    this.#browser.history.back();
  }

  home() {
    this.#panels.closeAll();
    if (!this.isAtRoot || this.slot) this.go("/");
  }

  /**
   * Goes to the table, as a step that Back undoes.
   * @param {string} slot Of the save that is on it.
   * @param {string} url
   */
  seat(slot, url) {
    const wasAtTable = this.isAtRoot && this.slot;
    this.#panels.closeAll();
    this.#left.length = Math.min(this.#left.length, this.#entry.depth);
    if (wasAtTable !== slot) this.#push(url, { slot });
    if (!wasAtTable) this.show();
  }

  /**
   * Changes which save this entry names, with no step. The screen stays.
   * @param {string | undefined} slot
   * @param {string} url
   */
  reseat(slot, url) {
    this.#entry = { ...this.#entry, slot };
    this.#write("replaceState", url);
  }

  /** Call it after any change to the panels. */
  guardPanels() {
    if (!this.#panels.top || this.#entry.isGuard || this.#isGoingBack) return;
    this.#entry = { ...this.#entry, isGuard: true };
    this.#write("pushState");
  }

  /** Call it on `popstate`. */
  follow() {
    const { history, location } = this.#browser;
    const [from, isTyped] = [this.#entry, !history.state];
    /** @type {Entry} */
    const to = history.state ?? { depth: from.depth + 1 };
    this.#entry = to;
    if (to.depth !== from.depth) {
      this.#write("replaceState");
      const left = isTyped ? undefined : this.#left[to.depth];
      this.#isGoingBack = false;
      this.#panels.closeAll();
      this.#panels.all = left?.hash === location.hash ? left.panels : [];
      this.#left.length = Math.min(this.#left.length, to.depth);
      this.show();
    } else if (from.isGuard && !to.isGuard) {
      this.#passGuard(from);
    }
  }

  /** @param {Entry} guard */
  #passGuard(guard) {
    const { history } = this.#browser;
    // The address may have been rewritten while the guard was the entry.
    this.#entry = { ...guard, isGuard: false };
    this.#write("replaceState", `/${this.#address.search}${this.#address.hash}`);
    if (!this.#panels.top) {
      history.back();
      return;
    }
    this.#panels.close();
    if (!this.#panels.top) return;
    // Not a new entry: browsers let Back skip those that a page adds unasked.
    this.#entry = guard;
    history.forward();
  }

  /**
   * @param {string} url
   * @param {Partial<Entry>} state
   */
  #push(url, state) {
    const isSpent = this.#entry.isGuard && !this.#panels.top;
    this.#entry = { ...state, depth: this.#entry.depth + 1 };
    this.#write(isSpent ? "replaceState" : "pushState", url);
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {string} [url]
   */
  #write(how, url) {
    const { history, location } = this.#browser;
    // Relative to the page, which a proxy may have put under a path.
    history[how](this.#entry, "", url && `.${url}`);
    this.#address = { search: location.search, hash: location.hash };
  }
}

/** @param {string} address */
function urlOf(address) {
  return address === "/" ? "/" : `/#${address}`;
}

/**
 * @param {string} hash
 * @returns {Route}
 */
function routeOf(hash) {
  const [, place, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [name = "", ...path] = place.split("/").filter(Boolean);
  return { name: name.toLowerCase(), path, query: new URLSearchParams(query) };
}
