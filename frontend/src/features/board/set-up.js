// A position being put together, by taps or from text. The server alone reads text and judges what is possible.

/**
 * @import { Failure, Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { cardName, written } from "../../model/words/cards.js";
import { capitalised } from "../../model/words/labels.js";
import { Order } from "./order.js";

/** @typedef {"cards" | "discard_pile" | "opponent_pickups"} Zone By its name in the API. */
/** @typedef {Schemas["PositionAnalysis"]} Ranking */

/** @type {Record<Zone, string>} */
export const ZONES = { cards: "your hand", discard_pile: "the discards", opponent_pickups: "their pickups" };
const ZONE_IDS = /** @type {Zone[]} */ (Object.keys(ZONES));
const COUNTS = { you: "Your score", theirs: "Their score", stock: "The stock’s count" };
const NO_DETAILS = { you: "", theirs: "", stock: "", opponent: "", taken: "" };
const LONGEST_TEXT = 800;
/** A position's link, or its line alone. */
const LINE = /(?:#\/board\/|^\W*(?=\d+-[a-z]{4,}-))([^?]*)/is;

export class SetUp {
  /** @type {Zone} Where a tapped card goes. */
  zone = "cards";
  /** @type {Record<Zone, string[]>} */
  placed = { cards: [], discard_pile: [], opponent_pickups: [] };
  /** @type {Record<Zone, string>} Text that has yet to be read. It stays for as long as it can't be. */
  typed = { cards: "", discard_pile: "", opponent_pickups: "" };
  /** @type {Order | null} Where it is known, it stands in for the discards, the pickups, the stock and the draw. */
  order = null;
  details = NO_DETAILS;
  /** @type {string | null} */
  message = null;
  isAsking = false;
  #shell;
  #onRanked;

  /**
   * @param {Pick<Shell, "game" | "redraw" | "speech" | "sound">} shell
   * @param {(ranking: Ranking, guessed: string[]) => void} onRanked With the discards that the coach made up.
   */
  constructor(shell, onRanked) {
    this.#shell = shell;
    this.#onRanked = onRanked;
  }

  /** @param {string} card */
  zoneOf(card) {
    return ZONE_IDS.find((zone) => this.placed[zone].includes(card)) ?? this.order?.placeOf(card);
  }

  /** @param {Zone} zone With an order of play, the discards are every card that was thrown. */
  cardsIn(zone) {
    return this.order && zone !== "cards" ? this.order.rows.flatMap(({ card }) => card ?? []) : this.placed[zone];
  }

  /** @param {Zone} zone */
  choose(zone) {
    this.zone = zone;
    this.#shell.redraw();
  }

  /** @param {string} card Goes to the chosen place from wherever it is, or leaves it if it is there. */
  tap(card) {
    const { zone, order } = this;
    const isThere = order && zone !== "cards" ? Boolean(order.placeOf(card)) : this.placed[zone].includes(card);
    for (const each of ZONE_IDS) this.placed[each] = this.placed[each].filter((other) => other !== card);
    order?.remove(card);
    if (!isThere) this.#put(zone, [card]);
    this.#shell.sound.play("select");
    this.#shell.speech.say(
      `${cardName(card)} ${isThere ? "out of" : "to"} ${ZONES[zone]}: ${this.cardsIn(zone).length}.`,
    );
    this.#tell(null);
  }

  /** @type {(zone: Zone, cards: string[]) => void} */
  #put(zone, cards) {
    const { order, placed } = this;
    if (!order || zone === "cards") placed[zone] = [...placed[zone].filter((card) => !cards.includes(card)), ...cards];
    else for (const card of cards) order.add(card);
  }

  /** @type {(change: (order: Order) => void, news?: string) => void} */
  reorder(change, news = "") {
    if (this.order) change(this.order);
    this.#shell.speech.say(capitalised(news));
    this.#tell(null);
  }

  /** @param {string} text */
  type(text) {
    this.typed[this.zone] = text;
    this.#shell.redraw();
  }

  /** @param {Partial<typeof NO_DETAILS>} changes */
  change(changes) {
    this.details = { ...this.details, ...changes };
    this.#shell.redraw();
  }

  clear() {
    this.placed = { cards: [], discard_pile: [], opponent_pickups: [] };
    this.typed = { cards: "", discard_pile: "", opponent_pickups: "" };
    this.order = null;
    this.details = NO_DETAILS;
    this.zone = "cards";
    this.#tell(null);
  }

  /** @type {(ranking: Ranking, guessed: string[]) => void} To be changed. Ranked as it is, it is the same position. */
  load(ranking, guessed) {
    const { table, score, opponent } = ranking;
    this.clear();
    this.placed.cards = table.cards;
    this.order = new Order(ranking, guessed);
    this.change({ you: `${score.you}`, theirs: `${score.opponent}`, opponent: opponent ?? "" });
  }

  /** @type {(line: string, failure: Failure) => void} A link that couldn't be read, left where it can be mended. */
  keepDamaged(line, failure) {
    this.zone = "cards";
    this.typed.cards = line;
    this.#shell.speech.say(causeOf(failure));
    this.#tell(causeOf(failure));
  }

  /** Reads the chosen place's text. */
  enter() {
    return this.#alone(() => this.#read(this.zone));
  }

  rank() {
    return this.#ask(this.#onRanked);
  }

  /** Has the coach put what was entered into an order, to be corrected. */
  showOrder() {
    return this.#ask((ranking, guessed) => {
      this.load(ranking, guessed);
      this.#shell.speech.say("The order of play is listed after the deck.");
    });
  }

  /** @param {(ranking: Ranking, guessed: string[]) => void} then */
  #ask(then) {
    return this.#alone(async () => {
      for (const zone of ZONE_IDS) if (!(await this.#read(zone))) return;
      const [request, { order }, listed] = [this.#request(), this, this.placed.discard_pile];
      const ranking = typeof request === "string" ? this.#tell(request) : await this.#ranking(request);
      if (ranking)
        then(ranking, order?.guessedIn(ranking) ?? ranking.table.discard_pile.filter((card) => !listed.includes(card)));
    });
  }

  /** @param {() => Promise<unknown>} work */
  async #alone(work) {
    if (this.isAsking) return;
    this.isAsking = true;
    this.#tell(null);
    await work();
    this.isAsking = false;
    this.#shell.redraw();
  }

  /** @type {(zone: Zone) => Promise<boolean>} Whether the set-up can go on: not after a fault, or a whole position. */
  async #read(zone) {
    const text = this.typed[zone].trim();
    if (!text) return true;
    this.zone = zone;
    if (text.length > LONGEST_TEXT) {
      this.#tell(`That is ${text.length} characters long. The limit is ${LONGEST_TEXT}.`);
      return false;
    }
    const line = LINE.exec(text)?.[1];
    if (line !== undefined) {
      const ranking = await this.#ranking({ position: unescaped(line) });
      if (ranking) this.load(ranking, guessedIn(text, ranking));
      if (ranking) this.#onRanked(ranking, guessedIn(text, ranking));
      return false;
    }
    /** @type {Result<{cards: string[]}>} */
    const read = await this.#shell.game.request("POST", "/tools/cards", { cards: text });
    if (!read.ok || read.value.cards.length === 0) {
      this.#tell(read.ok ? "There is no card in that text. Write them like K♠ 10♦ or KS 10D." : causeOf(read));
      return false;
    }
    const { cards } = read.value;
    // A whole hand takes the place of the one that is there. Anything else is added.
    if (zone === "cards" && cards.length >= 10) this.placed.cards = [];
    this.#put(zone, cards);
    this.typed[zone] = "";
    this.#shell.speech.say(`${capitalised(ZONES[zone])}: ${this.cardsIn(zone).map(cardName).join(", ")}.`);
    return true;
  }

  /** @returns {Schemas["AnalysisRequest"] | string} Or why there is none. What is blank is left for the coach to assume. */
  #request() {
    const { details, placed } = this;
    const names = /** @type {(keyof typeof COUNTS)[]} */ (Object.keys(COUNTS));
    const unread = names.find((name) => !/^0*\d{0,2}$/.test(details[name].trim()));
    if (unread) return `${COUNTS[unread]} must be a whole number under 100, or left blank.`;
    const [you, theirs, stock] = names.map((name) => (details[name].trim() ? Number(details[name]) : null));
    const play = this.order?.request(placed.cards) ?? {
      discard_pile: placed.discard_pile,
      opponent_pickups: placed.opponent_pickups.length ? placed.opponent_pickups : null,
      locked_card: this.taken || null,
      stock_count: stock,
    };
    return {
      cards: placed.cards,
      ...play,
      score: you === null && theirs === null ? null : { you: you ?? 0, opponent: theirs ?? 0 },
      opponent: /** @type {Schemas["AnalysisRequest"]["opponent"]} */ (details.opponent || null),
    };
  }

  /** The upcard just taken, for as long as it is one of eleven cards. */
  get taken() {
    const [{ cards }, { taken }] = [this.placed, this.details];
    return cards.length === 11 && cards.includes(taken) ? taken : "";
  }

  /** @type {(request: Schemas["AnalysisRequest"]) => Promise<Ranking | null>} */
  async #ranking(request) {
    /** @type {Result<Ranking>} */
    const result = await this.#shell.game.request("POST", "/tools/analysis", request);
    if (!result.ok) this.#tell(causeOf(result));
    return result.ok ? result.value : null;
  }

  /** @param {string | null} message */
  #tell(message) {
    this.message = message;
    this.#shell.redraw();
  }
}

/** @type {(ranking: Ranking, guessed: string[]) => string} A line doesn't keep which of its discards were made up. */
export function addressOf({ position }, guessed) {
  return `/board/${position}${guessed.length ? `?assumed=${guessed.join("")}` : ""}`;
}

/** @type {(link: string, ranking: Ranking) => string[]} A link names them, or counts them from the pile's bottom. */
export function guessedIn(link, { table: { discard_pile } }) {
  const given = /assumed=(\w+)/i.exec(link)?.[1].toUpperCase() ?? "";
  if (/^\d+$/.test(given)) return discard_pile.slice(0, Number(given));
  return discard_pile.filter((card) => given.includes(card));
}

/** @param {string} line A mail program may have wrapped it, and a browser then escaped the break. */
export function unescaped(line) {
  return new URLSearchParams(`line=${line.replaceAll("&", "%26")}`).get("line") ?? "";
}

/** @param {Failure} failure Without the name of the API's field. */
function causeOf({ code, message }) {
  if (code === "unreachable") return "The coach needs a connection. What you have entered is kept.";
  if (message.startsWith("position: ")) return "This is too long for a position’s link.";
  const cause = message.replace(/^(cards|The body): /, "").replace(/^[2-9TJQKA][CDHS]\b/, written);
  return cause.endsWith(".") ? cause : `${cause}.`;
}
