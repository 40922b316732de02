// Notes what the players chose and saw, and checks the promises once all is quiet.

import assert from "node:assert/strict";
import { slotOf } from "../../../frontend/src/data/index.js";
import { position } from "../support/tab.js";

const familyOf = (match) => match.fork_of ?? match.id;
const nameOf = (move) => move.source ?? move.card ?? move.discard;
const textOf = (hands) => `${hands.map((moves) => moves.map(nameOf).join(" ")).join(" | ")} `;

/** Writes a line up to the player's last move. The computer's answer is nobody's choice. */
function upToLastMove(hands) {
  const last = hands.at(-1);
  return textOf([...hands.slice(0, -1), last.slice(0, last.findLastIndex(({ seat }) => seat === "you") + 1)]).trimEnd();
}

export class Witness {
  /** Moves that were shown as played, or that were said to be waiting. */
  #chosen = [];
  #undone = new Set();
  #seen = new Set();
  /** By family, the devices that have played in it. */
  #players = new Map();
  /** The families in which the player was told that a move could not be played, or the match could not go on. */
  #told = new Set();
  /** For each press of Play or Restart that was never answered, its slot on its device. */
  #unanswered = new Set();
  #erased = new Set();
  #hasLostData = false;
  #crash;

  watch(tab) {
    tab.game.subscribe(({ table, saves }) => {
      if (table) this.#seen.add(familyOf(table.match));
      for (const { match, news, state } of saves)
        if (news === "move_refused" || state === "lost") this.#told.add(familyOf(match));
    });
  }

  started(tab, choice, result) {
    const slot = `${tab.profile.name} ${slotOf(choice)}`;
    if (!result.ok) this.#unanswered.add(slot);
    else if (this.#unanswered.has(slot) && result.value.version === 1) this.#unanswered.delete(slot);
  }

  /** A press of Play may have been under way. */
  interrupted(tab) {
    for (const key of tab.profile.texts.keys())
      if (key.startsWith("starting:")) this.#unanswered.add(`${tab.profile.name} ${key.slice("starting:".length)}`);
  }

  /** Returns what is to be told the result. */
  chose(tab, { match, line }, action) {
    const [family, token] = [familyOf(match), tab.tokens[0]];
    this.#players.set(family, (this.#players.get(family) ?? new Set()).add(tab.profile.name));
    if (action.action === "undo" && line) this.#undone.add(`${family} ${upToLastMove(line.hands)}`);
    if (action.action === "restart") {
      const press = {};
      this.#unanswered.add(press);
      // A player who has left for another table meanwhile doesn't see the answer.
      const isSeen = () => tab.table && tab.match.id !== match.id && slotOf(tab.match) === slotOf(match);
      return (result) => result.ok && isSeen() && this.#unanswered.delete(press);
    }
    if (!line || action.action === "undo") return () => {};
    const hands =
      action.action === "next-hand" ? [...line.hands, []] : line.hands.with(-1, [...line.hands.at(-1), action]);
    const move = { family, token, tab, text: textOf(hands).trimEnd(), isRestorable: match.allows.includes("upload") };
    return (result) => (result.ok || result.code === "queued") && this.#chosen.push({ ...move, wasShown: result.ok });
  }

  erased(tokens, profiles) {
    for (const token of tokens) this.#erased.add(token);
    // Offline, a device can play before it has a token.
    this.#chosen = this.#chosen.filter(({ token, tab }) => token || !profiles.has(tab.profile));
  }

  dataLost() {
    this.#hasLostData = true;
  }

  crashed(error) {
    this.#crash ??= error;
  }

  async check({ tabs, isLinked }) {
    if (this.#crash) throw this.#crash;
    const matches = new Map();
    const ids = [];
    for (const tab of tabs) {
      assert.ok(!this.#erased.has(tab.tokens[0]), "A device of an erased player has not cleared itself.");
      const own = tab.tokens.length > 0 ? await this.#checkDevice(tab) : [];
      for (const match of own) matches.set(match.id, match);
      ids.push(tab.tokens.length > 0 && (await tab.ask("GET", "/players/me")).id);
    }
    if (isLinked) assert.equal(ids[0], ids[2], "Linked devices are two players.");
    this.#checkMoves([...matches.values()]);
    this.#checkMatches([...matches.values()].filter(({ mode }) => mode !== "friend"));
  }

  /** Every device and History agree, and each hand counts once. Returns the player's matches, with their moves. */
  async #checkDevice(tab) {
    const lists = await Promise.all(["matches", "friend-matches"].map((name) => tab.ask("GET", `/${name}?limit=100`)));
    const matches = lists.flatMap(({ items }) => items);
    await tab.game.saves.loadMore(Infinity);
    const [saves, lost] = [false, true].map((isLost) =>
      tab.game.snapshot.saves.filter(({ state }) => (state === "lost") === isLost),
    );
    const byId = (list) =>
      Object.fromEntries(list.map((match) => [match.id, { ...position(match), needs_you: match.needs_you }]));
    assert.deepEqual(byId(saves.map(({ match }) => match)), byId(matches), "A device and the server differ.");
    assert.ok(this.#hasLostData || lost.length === 0, "A match is lost, though the server has lost nothing.");
    const history = await tab.ask("GET", "/players/me/history?limit=100");
    const dealt = matches.filter(({ cards }) => cards.length > 0);
    assert.deepEqual(history.items.map(({ id }) => id).sort(), dealt.map(({ id }) => id).sort());

    const hands = new Set();
    for (const match of lists[0].items) {
      match.line = match.allows.includes("upload") ? (await tab.ask("GET", `${match.path}/transcript`)).hands : null;
      for (const { number } of match.hands)
        hands.add(`${familyOf(match)} ${match.line ? textOf(match.line.slice(0, number)) : number}`);
    }
    const counted = (await tab.ask("GET", "/players/me/stats")).learner.hands_played;
    assert.equal(counted, hands.size, "Hands are not counted once.");
    return matches;
  }

  /** No chosen move is lost. */
  #checkMoves(matches) {
    for (const { family, token, text, wasShown, isRestorable } of this.#chosen) {
      const isExcused =
        this.#erased.has(token) || this.#undone.has(`${family} ${text}`) || (!wasShown && this.#told.has(family));
      if (isExcused || !isRestorable) continue;
      const kin = matches.filter((match) => familyOf(match) === family);
      // A move that waited behind a restart is of a match that was given up.
      if (!wasShown && kin.some(({ phase }) => phase === "abandoned")) continue;
      assert.ok(
        kin.some(({ line }) => textOf(line).startsWith(`${text} `)),
        `A move is lost: ${family} ${text}`,
      );
    }
  }

  /** No match exists that nobody saw, and none forks unless two devices played it. */
  #checkMatches(matches) {
    const unseen = new Set(matches.map(familyOf).filter((family) => !this.#seen.has(family)));
    assert.ok(unseen.size <= this.#unanswered.size, `${unseen.size} matches exist that nobody saw.`);
    for (const { fork_of } of matches.filter((match) => match.fork_of))
      assert.ok(this.#players.get(fork_of).size > 1, "A match that one device played has forked.");
  }
}
