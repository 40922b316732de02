// A card is 200 by 280 units around its centre. Its colours and index sizes are in cards.css.
import { brooch, courtHalf } from "./courts.js";
import { doubleEnded, draw, mirrored, move, pip, RANKS, ring, SUITS, wheel } from "./shapes.js";
import { svg } from "./svg.js";

const CARD_BOX = "-100 -140 200 280";
const PAPER = '<rect class="art-paper" x="-99" y="-139" width="198" height="278" rx="13"/>';

/** The heights of the pips in the side columns, then in the middle one. @type {Record<string, number[][]>} */
const PIP_ROWS = {
  2: [[], [-84, 84]],
  3: [[], [-84, 0, 84]],
  4: [[-84, 84], []],
  5: [[-84, 84], [0]],
  6: [[-84, 0, 84], []],
  7: [[-84, 0, 84], [-42]],
  8: [
    [-84, 0, 84],
    [-42, 42],
  ],
  9: [[-93, -31, 31, 93], [0]],
  T: [
    [-93, -31, 31, 93],
    [-62, 62],
  ],
};

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  const [sides, middle] = PIP_ROWS[rank];
  const size = Number(rank) < 4 ? 1.3 : 1;
  /** @param {number} x @param {number} y */
  const place = (x, y) => pip(suit, x, y, y > 0 ? -size : size);
  return [...sides.map((y) => place(-26, y) + place(26, y)), ...middle.map((y) => place(0, y))].join("");
}

/** @param {string} suit */
function ace(suit) {
  const finials = doubleEnded(draw("brass", "M0-92 4-80 0-68-4-80Z"));
  if (suit !== "S") return draw("thread", ring(0, 0, 60)) + finials + pip(suit, 0, 0, 2.1);
  const scroll = "M0 14C4-8 30-8 30 10 30 22 14 22 15 12 16 7 22 8 22 12M0-4Q4-20 18-18 14-6 0-4";
  return (
    wheel(36, draw("thread", "M0-58V-66")) +
    finials +
    pip(suit, 0, -2, 2.9) +
    `<g class="art-inlay">${pip(suit, 0, -3, 2.5)}</g>` +
    mirrored(draw("thread", scroll)) +
    draw("brass", "M0-40Q9-26 0-12-9-26 0-40")
  );
}

/** @param {string} rank @param {string} suit */
function court(rank, suit) {
  const panel = draw(
    "panel",
    "M-40-128H80Q88-128 88-120V8H54Q46 8 46 16V122Q46 128 40 128H-80Q-88 128-88 120V-8H-54Q-46-8-46-16V-122Q-46-128-40-128",
  );
  return panel + doubleEnded(courtHalf(rank, suit)) + brooch(suit);
}

function back() {
  const starRow = "q8 0 8-8 0 8 8 8-8 0-8 8 0-8-8-8m16 0".repeat(10);
  const lattice = Array.from({ length: 15 }, (_, row) => `M-80 ${16 * row - 112}${starRow}`).join("");
  return (
    PAPER +
    '<rect class="art-ground" x="-91" y="-131" width="182" height="262" rx="7"/>' +
    draw("lattice", lattice) +
    draw("thread", "M-84-124H84V124H-84Z") +
    draw("ground", "M0-84Q22-52 58 0 22 52 0 84-22 52-58 0-22-52 0-84") +
    draw("ground", ring(0, 0, 52)) +
    wheel(16, draw("thread", "M0-14Q20-32 0-48-20-32 0-14")) +
    doubleEnded(draw("brass", "M0-73 5-64 0-56-5-64Z")) +
    draw("brass", ring(0, 0, 8))
  );
}

/** Draws the back once, for every face-down card to refer to. Call it before showing any. */
export function installCardArt() {
  if (document.getElementById("art-back")) return;
  document.body.append(svg("art-sprite", CARD_BOX, `<defs><g id="art-back">${back()}</g></defs>`));
}

/** @param {string} code a rank and a suit, such as "TS" */
function drawFace(code) {
  if (!/^[2-9TJQKA][CDHS]$/.test(code)) throw new RangeError(`"${code}" is not a card.`);
  const [rank, suit] = code;
  const drawBody = rank in PIP_ROWS ? pips : court;
  const body = rank === "A" ? ace(suit) : drawBody(rank, suit);
  const index = move("translate(28 15)scale(1.25 1)", draw("rank", RANKS[rank])) + pip(suit, 28, 93, 0.92);
  const corner = move("translate(-100 -140)", `<g class="art-index">${index}</g>`);
  const farCorner = `<g class="art-far-corner" transform="rotate(180)">${corner}</g>`;
  const markup = `${PAPER}<g class="art-body">${body}</g>${corner}${farCorner}`;
  return svg(`card-art art-${suit} art-rank-${rank}`, CARD_BOX, markup);
}

/** @type {Map<string, SVGSVGElement>} */
const faces = new Map();

/** @param {string} code a rank and a suit, such as "TS" */
export function cardFace(code) {
  const face = faces.get(code) ?? drawFace(code);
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
