import { backMarkup, faceMarkup } from "./deck.js";
import { pip, SUITS } from "./shapes.js";
import { svg } from "./svg.js";

const CARD_BOX = "-100 -140 200 280";

/** @type {Map<string, SVGSVGElement>} */
const faces = new Map();

/** Draws the back once, for every face-down card to refer to. Call it before showing any. */
export function installCardArt() {
  if (document.getElementById("art-back")) return;
  document.body.append(svg("art-sprite", CARD_BOX, `<defs><g id="art-back">${backMarkup()}</g></defs>`));
}

/** @param {string} code a rank and a suit, such as "TS" */
export function cardFace(code) {
  const [rank, suit] = code;
  const face = faces.get(code) ?? svg(`card-art art-${suit} art-of-${rank}`, CARD_BOX, faceMarkup(code));
  faces.set(code, face);
  return /** @type {SVGSVGElement} */ (face.cloneNode(true));
}

export function cardBack() {
  return svg("card-art", CARD_BOX, '<use href="#art-back"/>');
}

/** A suit to set in a line of text. @param {string} suit C, D, H or S */
export function suitIcon(suit) {
  if (!Object.hasOwn(SUITS, suit)) throw new RangeError(`"${suit}" is not a suit.`);
  return svg(`suit-icon art-${suit}`, "-22 -22 44 44", pip(suit, 0, 0));
}
