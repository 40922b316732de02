// Motion is the difference between two renders. A `[data-glide]` place jumps to where it belongs, so it can be pressed
// at once, and the card inside it glides there from where it was, or from the pile or fan named by `data-from`.

/** @typedef {{x: number, y: number, width: number}} Spot A centre, and a card's width there. */

const EASING = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const DEAL_INTERVAL_MS = 32;
const ORIGINS = { stock: '[data-origin="stock"]', fan: ".fan .place:nth-child(6)" };

/** @type {WeakMap<HTMLElement, Animation>} Cheaper than `getAnimations`, which recomputes styles. */
const glides = new WeakMap();
/** @type {Map<string, Spot>} */
let lastPlaces = new Map();
/** @type {string | undefined} */
let lastDeal;

/**
 * @param {() => void} render
 * @param {{duration: number, isDealing: boolean}} timing A duration of 0 moves nothing.
 */
export function withGliding(render, { duration, isDealing }) {
  const seen = duration ? spotsOf((place) => cardIn(place)) : new Map();
  render();
  const deal = document.querySelector("main")?.dataset.deal;
  const [before, isSameDeal] = [lastPlaces, deal === lastDeal];
  // The hand is drawn only once its box has been measured, and the deal waits for it.
  lastDeal = document.querySelector("[data-card]") ? deal : undefined;
  lastPlaces = spotsOf((place) => place);
  if (!duration || !lastDeal) return;

  if (!isSameDeal) {
    if (isDealing) dealOut(duration);
    return;
  }
  for (const place of places()) {
    const id = place.dataset.glide ?? "";
    const hasMoved = distance(before.get(id), lastPlaces.get(id)) > 1;
    if (!hasMoved || cardIn(place).classList.contains("dragged")) continue;
    const from = seen.get(id) ?? origin(place.dataset.from);
    if (from) glide(place, from, { duration });
  }
}

/**
 * Glides the card in `place` to it from another element.
 * @param {HTMLElement} place
 * @param {HTMLElement} source
 * @param {KeyframeAnimationOptions} timing
 */
export function glideFrom(place, source, timing) {
  return glide(place, spotOf(source), timing);
}

/** @param {number} duration */
function dealOut(duration) {
  const stock = origin("stock");
  if (!stock) return;
  for (const selector of [".hand", ".fan"]) {
    places(selector).forEach((place, index) => {
      glide(place, stock, {
        duration,
        delay: index * 2 * DEAL_INTERVAL_MS + (selector === ".fan" ? DEAL_INTERVAL_MS : 0),
      });
    });
  }
}

/**
 * @param {HTMLElement} place
 * @param {Spot} from
 * @param {KeyframeAnimationOptions} timing
 */
function glide(place, from, timing) {
  const to = lastPlaces.get(place.dataset.glide ?? "") ?? spotOf(place);
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  // A card that waits its turn at the stock mustn't show its face there.
  const start = timing.delay
    ? [
        { transform, opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.2 },
      ]
    : [{ transform, offset: 0 }];
  const card = cardIn(place);
  glides.get(card)?.cancel();
  const animation = card.animate(start, { easing: EASING, fill: "backwards", ...timing });
  glides.set(card, animation);
  return animation;
}

function places(within = "main") {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`${within} [data-glide]`))];
}

/** @param {HTMLElement} place */
function cardIn(place) {
  return /** @type {HTMLElement} */ (place.firstElementChild);
}

/** @param {(place: HTMLElement) => HTMLElement} part */
function spotsOf(part) {
  return new Map(places().map((place) => [place.dataset.glide ?? "", spotOf(part(place))]));
}

/** @param {HTMLElement} element */
function spotOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth };
}

/** @param {string | undefined} name */
function origin(name) {
  const element = (name === "stock" || name === "fan") && document.querySelector(ORIGINS[name]);
  return element instanceof HTMLElement ? spotOf(element) : null;
}

/**
 * @param {Spot | undefined} a
 * @param {Spot | undefined} b
 */
function distance(a, b) {
  return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Number.POSITIVE_INFINITY;
}
