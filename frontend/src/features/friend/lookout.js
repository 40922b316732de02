// Keeps an eye on the player's friend matches wherever the player is, and calls them to one that needs them.

/**
 * @import { FriendMatch, FriendMatches } from "../../data/friend-matches.js"
 * @import { Failure } from "../../model/types.js"
 * @import { Notice } from "../../ui/notices.jsx"
 * @import { Shell } from "../shell.js"
 */
import { isLive } from "../../data/friend-matches.js";
import { awaitsYou, object, subject } from "./words.js";

const LOOK_EVERY_MS = 20_000;

/** @typedef {{hidden: boolean, title: string}} Tab The document is one. */

export class Lookout {
  /** @type {Failure | null} */
  failure = null;
  /** @type {FriendMatch[] | null} As the server last listed them. */
  #listed = null;
  /** @type {string | null} The match on the screen, which has a watch of its own. */
  #shownId = null;
  /** @type {Set<string>} The matches that were calling when it last looked. */
  #calling = new Set();
  /** @type {Set<string>} Those of them whose notice has been dismissed. */
  #dismissed = new Set();
  /** @type {{id: string, stop: AbortController} | null} */
  #invitation = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #shell;
  #matches;
  #tab;
  #usualTitle;

  /**
   * @param {Shell} shell
   * @param {FriendMatches} matches
   * @param {Tab} tab
   */
  constructor(shell, matches, tab) {
    this.#shell = shell;
    this.#matches = matches;
    this.#tab = tab;
    this.#usualTitle = tab.title;
    shell.game.subscribe(() => this.update());
  }

  get shownId() {
    return this.#shownId;
  }

  /** @returns {FriendMatch[] | null} Null until the server has listed them. */
  get all() {
    return this.#listed?.map((match) => this.#latest(match)) ?? null;
  }

  /** @param {string | null} id The match that is on the screen from now on. */
  show(id) {
    const left = this.#shownId && this.#matches.held(this.#shownId)?.match;
    if (left && !this.#listed?.some((match) => match.id === left.id)) this.#listed = [left, ...(this.#listed ?? [])];
    this.#shownId = id;
    // After any other screen has taken this one's place.
    queueMicrotask(() => this.update());
    if (!id) this.#plan();
  }

  async look() {
    const page = await this.#matches.list();
    this.failure = page.ok ? null : page;
    if (page.ok) this.#listed = page.value.items;
    this.#plan();
    this.update();
    this.#shell.redraw();
  }

  /** @returns {Notice[]} */
  notices() {
    const [match] = this.#callers().filter(({ id }) => id !== this.#shownId && !this.#dismissed.has(id));
    if (!match) return [];
    const dismiss = () => {
      this.#dismissed.add(match.id);
      this.#shell.redraw();
    };
    const action = { label: "Go to the table", act: () => this.#shell.router.go(`/friend/${match.id}`) };
    return [{ code: "friend", message: `${tellCall(match)}.`, action, dismiss }];
  }

  /** Call it too when the tab is hidden or shown. */
  update() {
    const callers = this.#callers();
    const isNews = (/** @type {FriendMatch} */ { id }) =>
      !this.#calling.has(id) && (this.#tab.hidden || id !== this.#shownId);
    if (callers.some(isNews)) this.#shell.sound.play("turn");
    this.#calling = new Set(callers.map(({ id }) => id));
    for (const id of this.#dismissed) if (!this.#calling.has(id)) this.#dismissed.delete(id);
    const [first] = callers;
    this.#tab.title = first && this.#tab.hidden ? `${tellCall(first, true)} · ${this.#usualTitle}` : this.#usualTitle;
    this.#watchInvitation();
  }

  /** @param {FriendMatch} match */
  #latest(match) {
    const held = this.#matches.held(match.id)?.match;
    return held && held.version >= match.version ? held : match;
  }

  /** The one on the screen comes first. */
  #callers() {
    const shown = this.#shownId && this.#matches.held(this.#shownId)?.match;
    const others = (this.all ?? []).filter((match) => match.id !== this.#shownId && awaitsYou(match));
    const isShownCalling = shown && (awaitsYou(shown) || shown.asked_by === "opponent");
    return [...(isShownCalling ? [shown] : []), ...others].filter(({ id }) => !this.#matches.held(id)?.outbox);
  }

  #plan() {
    clearTimeout(this.#timer);
    const goesOn = (/** @type {FriendMatch} */ match) =>
      match.id !== this.#shownId && (isLive(match) || match.phase === "inviting" || match.asked_by === "you");
    if (this.failure || this.all?.some(goesOn)) this.#timer = setTimeout(() => this.look(), LOOK_EVERY_MS);
  }

  /** Only the newest, and not live matches: a browser has few connections, and a watch shows the player as present. */
  #watchInvitation() {
    const id = this.all?.find((match) => match.phase === "inviting" && match.id !== this.#shownId)?.id;
    if (id === this.#invitation?.id) return;
    this.#invitation?.stop.abort();
    this.#invitation = id ? { id, stop: new AbortController() } : null;
    if (this.#invitation) this.#matches.watch(this.#invitation.id, this.#invitation.stop.signal);
  }
}

/** @param {FriendMatch} match */
function tellCall(match, isBrief = false) {
  if (!isLive(match)) return `${subject(match)} asks for a rematch`;
  const hasJustJoined = match.hand_number === 1 && match.moves.length === 0;
  return hasJustJoined && !isBrief
    ? `${subject(match)} has joined, and you play first`
    : `Your turn against ${object(match)}`;
}
