import assert from "node:assert/strict";
import { test } from "node:test";
import { Panels } from "../../frontend/src/app/panels.js";
import { Router } from "../../frontend/src/app/router.js";

/** A tab's history, opened at an address from some other site. Like a real one, it moves only after the call. */
class Tab {
  entries = [{ url: "elsewhere" }];
  index = 0;
  /** The tables whose match is Ranked or a friend's, and live. */
  contests = [];
  #steps = [];

  constructor(url) {
    const write = (state, address) => {
      this.entries[this.index] = { state, url: address?.replace(/^\.\//, "/") ?? this.url };
    };
    const tab = this;
    this.history = {
      get state() {
        return tab.entries[tab.index].state;
      },
      replaceState: (state, _, address) => write(state, address),
      pushState: (state, _, address = this.url) => {
        this.index += 1;
        this.entries.length = this.index;
        write(state, address);
      },
      back: () => this.#steps.push(-1),
      forward: () => this.#steps.push(1),
    };
    this.history.pushState(null, "", url);
    this.load();
  }

  get url() {
    return this.entries[this.index].url;
  }

  get hash() {
    return new URL(this.url, "http://game.test").hash;
  }

  get search() {
    return new URL(this.url, "http://game.test").search;
  }

  /** The screen and its panels. */
  get shown() {
    return this.url === "elsewhere"
      ? this.url
      : [this.router.screen.name, ...this.panels.all.map(({ name }) => name)].join(" ");
  }

  load() {
    const redraw = () => {};
    this.panels = new Panels(redraw);
    const screenFor = ({ name, path }) => ({
      name: [name || "home", ...path].join("/"),
      isContested: name === "" || name === "friend" ? () => this.contests.includes(name || "home") : undefined,
    });
    this.router = new Router({ history: this.history, location: this }, { panels: this.panels, redraw, screenFor });
    this.router.show();
  }

  do(act) {
    act(this.router, this.panels);
    this.router.guardPanels();
    while (this.#steps.length) {
      this.index += this.#steps.shift();
      if (this.url === "elsewhere") break;
      this.router.follow();
      this.router.guardPanels();
    }
    return this;
  }

  open(...names) {
    for (const name of names) this.do((_, panels) => panels.open({ name }));
    return this;
  }

  /** What each press of Back shows, until the site is left. */
  wayBack() {
    const shown = [];
    while (this.url !== "elsewhere") shown.push(this.do(this.history.back).shown);
    return shown;
  }
}

test("Back closes one panel at a time, then a screen, and finds the panels that it was opened from", () => {
  const tab = new Tab("/").open("score-sheet", "review").do((router) => router.go("/replay/1"));
  assert.deepEqual([tab.url, tab.open("rules").shown], ["/#/replay/1", "replay/1 rules"]);
  assert.deepEqual(tab.wayBack(), ["replay/1", "home score-sheet review", "home score-sheet", "home", "elsewhere"]);
});

test("panels that were closed by their buttons leave no dead press of Back", () => {
  const tab = new Tab("/");
  for (let times = 0; times < 3; times += 1) tab.open("menu", "rules").do((_, panels) => panels.closeAll());
  tab.open("menu").do((router) => router.go("/demo"));
  tab.open("rules").do((_, panels) => panels.close());
  assert.deepEqual(tab.wayBack(), ["home", "elsewhere"]);
});

test("a screen's own way out is Back, even if it is pressed twice", () => {
  const tab = new Tab("/").open("review").do((router) => router.go("/replay"));
  tab.open("declare").do((router) => {
    router.up();
    router.up();
  });
  assert.equal(tab.shown, "home review");
});

test("a screen that a link opened goes up to its parent, and stays on the site", () => {
  const tab = new Tab("/#/study/history?mode=ranked");
  assert.equal(tab.shown, "study/history");
  assert.equal(tab.do((router) => router.up("/study")).shown, "study");
  assert.deepEqual([tab.do((router) => router.up()).shown, tab.url], ["home", "/"]);
});

test("a reload keeps the screen and the way back", () => {
  const tab = new Tab("/").open("review").do((router) => router.go("/replay/1"));
  tab.open("rules").load();
  assert.deepEqual([tab.shown, ...tab.wayBack()], ["replay/1", "home", "elsewhere"]);
});

test("an address that changed under a panel stands once Back has closed it", () => {
  const tab = new Tab("/#/board").open("paste").do((router) => router.rewrite("/board/line"));
  assert.equal(tab.do(tab.history.back).url, "/#/board/line");

  const table = new Tab("/").open("rules").do((router) => router.reseat("careful/7", "/?match=7"));
  assert.deepEqual([table.do(table.history.back).url, table.router.slot], ["/?match=7", "careful/7"]);
});

test("sitting down is one step from Home, and a restart in the same place is none", () => {
  const tab = new Tab("/").open("new-match");
  for (let times = 0; times < 2; times += 1) tab.do((router) => router.seat("careful/7", "/?match=7"));
  assert.deepEqual([tab.do(tab.history.back).url, tab.router.slot, tab.shown], ["/", undefined, "home"]);
  assert.deepEqual(tab.wayBack(), ["elsewhere"]);
});

test("a contest follows the player from its table to every screen, until it ends or they sit at another", () => {
  const tab = Object.assign(new Tab("/#/board"), { contests: ["friend"] });
  const visiting = (...addresses) =>
    addresses.map((address) => tab.do((router) => router.go(address)).router.isInContest);
  assert.deepEqual(visiting("/study", "/friend/a", "/study", "/drills", "/board"), [false, false, true, true, true]);
  assert.deepEqual(visiting("/", "/study", "/friend/a", "/study").slice(1), [false, false, true]);
  tab.contests = [];
  assert.equal(tab.router.isInContest, false);
});

test("a reload doesn't end a contest, and a table that has none does", () => {
  const tab = Object.assign(new Tab("/"), { contests: ["home"] });
  const isInContestAt = (address) => {
    tab.do((router) => router.go(address)).load();
    return tab.router.isInContest;
  };
  assert.deepEqual(["/study", "/board"].map(isInContestAt), [true, true]);
  tab.contests = [];
  isInContestAt("/");
  assert.equal(isInContestAt("/board"), false);
});
