// Motion is the difference between two renders. A `[data-glide]` place jumps to where it belongs, so it can be pressed
// at once, and the card inside it glides there from where it was, or from the pile or fan named by `data-from`.

import { GLIDE_MS } from "../model/settings.js";

/** @typedef {{x: number, y: number, width: number}} Spot A centre, and a card's width there. */

const EASING = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const DEAL_INTERVAL_MS = 32;
/** @type {Record<string, string>} */
const ORIGINS = { stock: '[data-origin="stock"]', fan: ".fan .place:nth-child(6)" };

/** How long a card takes to cross the table, by the settings that the document's root shows. 0 moves nothing. */
export function glideMs() {
  const { speed = "normal", reducedMotion } = document.documentElement.dataset;
  return reducedMotion === undefined ? GLIDE_MS[/** @type {keyof typeof GLIDE_MS} */ (speed)] : 0;
}

export class Motion {
  /** @type {WeakMap<HTMLElement, Animation>} Cheaper than `getAnimations`, which recomputes styles. */
  #glides = new WeakMap();
  /** @type {Map<string, Spot>} Where each card was seen before the render, in flight or not. */
  #seen = new Map();
  /** @type {Map<string, Spot>} */
  #places = new Map();
  /** @type {string | undefined} */
  #deal;

  /** @param {HTMLElement} table Before a render. */
  look(table) {
    this.#seen = glideMs() ? spotsOf(table, cardIn) : new Map();
  }

  /**
   * @param {HTMLElement} table After a render.
   * @param {{deal: string, isDealing?: boolean}} scene
   */
  follow(table, { deal, isDealing }) {
    const [before, isSameDeal, duration] = [this.#places, deal === this.#deal, glideMs()];
    this.#deal = deal;
    this.#places = duration ? spotsOf(table, (place) => place) : new Map();
    if (!duration) return;
    if (!isSameDeal) {
      if (isDealing) this.#dealOut(table, duration);
      return;
    }
    for (const place of placesIn(table)) {
      const { glide: id = "", from: name = "" } = place.dataset;
      const hasMoved = distance(before.get(id), this.#places.get(id)) > 1;
      if (!hasMoved || cardIn(place).classList.contains("dragged")) continue;
      const from = this.#seen.get(id) ?? origin(table, name) ?? this.#seen.get(`${name}-5`);
      if (from) this.#glide(place, from, { duration });
    }
  }

  /**
   * @param {HTMLElement} table
   * @param {number} duration
   */
  #dealOut(table, duration) {
    const stock = origin(table, "stock");
    if (!stock) return;
    for (const [turn, selector] of [".hand", ".fan"].entries()) {
      for (const [index, place] of placesIn(table, selector).entries())
        this.#glide(place, stock, { duration, delay: (2 * index + turn) * DEAL_INTERVAL_MS });
    }
  }

  /**
   * @param {HTMLElement} place
   * @param {Spot} from
   * @param {KeyframeAnimationOptions} timing
   */
  #glide(place, from, timing) {
    const card = cardIn(place);
    this.#glides.get(card)?.cancel();
    this.#glides.set(card, glide(card, from, this.#places.get(place.dataset.glide ?? "") ?? spotOf(place), timing));
  }
}

/**
 * Glides the card in `place` to it from another element.
 * @param {HTMLElement} place
 * @param {HTMLElement} source
 * @param {KeyframeAnimationOptions} timing
 */
export function glideFrom(place, source, timing) {
  return glide(cardIn(place), spotOf(source), spotOf(place), timing);
}

/**
 * @param {HTMLElement} card
 * @param {Spot} from
 * @param {Spot} to
 * @param {KeyframeAnimationOptions} timing
 */
function glide(card, from, to, timing) {
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  // A card that waits its turn at the stock mustn't show its face there.
  const start = timing.delay
    ? [
        { transform, opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.2 },
      ]
    : [{ transform, offset: 0 }];
  return card.animate(start, { easing: EASING, fill: "backwards", ...timing });
}

/** @param {HTMLElement} table */
function placesIn(table, within = "") {
  return [.../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll(`${within} [data-glide]`))];
}

/** @param {HTMLElement} place */
function cardIn(place) {
  return /** @type {HTMLElement} */ (place.firstElementChild);
}

/**
 * @param {HTMLElement} table
 * @param {(place: HTMLElement) => HTMLElement} part
 */
function spotsOf(table, part) {
  return new Map(placesIn(table).map((place) => [place.dataset.glide ?? "", spotOf(part(place))]));
}

/** @param {HTMLElement} element */
function spotOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth };
}

/**
 * @param {HTMLElement} table
 * @param {string} name
 */
function origin(table, name) {
  const element = ORIGINS[name] && table.querySelector(ORIGINS[name]);
  return element instanceof HTMLElement ? spotOf(element) : null;
}

/**
 * @param {Spot | undefined} a
 * @param {Spot | undefined} b
 */
function distance(a, b) {
  return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Number.POSITIVE_INFINITY;
}
