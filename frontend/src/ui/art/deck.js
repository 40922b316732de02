// The cards as SVG markup. A card is 200 by 280 units around its centre. Colours and index sizes are in cards.css.
import { belt, courtHalf } from "./courts.js";
import { doubleEnded, draw, group, mirrored, move, pip, RANKS, ring, wheel } from "./shapes.js";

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
  const size = { 2: 1.3, 3: 1.3, 9: 0.94, T: 0.94 }[rank] ?? 1.04;
  /** @param {number} x @param {number} y */
  const place = (x, y) => pip(suit, x, y, y > 0 ? -size : size);
  const layout = [...sides.map((y) => place(-29, y) + place(29, y)), ...middle.map((y) => place(0, y))].join("");
  return group("pips", layout) + group("emblem", pip(suit, 0, 0, 3));
}

/** @param {string} suit */
function ace(suit) {
  const finials = doubleEnded(draw("finial", "M0-110 5-97 0-84-5-97Z"));
  if (suit !== "S") return draw("thread", ring(0, 0, 60) + ring(0, 0, 64)) + finials + pip(suit, 0, 0, 2.1);
  const scroll = "M0 12C4-7 31-8 31 9 31 21 15 22 15 12 15 6 23 6 23 11M0-3Q4-18 16-17 13-5 0-3";
  return (
    wheel(40, draw("thread", "M0-70V-77")) +
    draw("thread", ring(0, 0, 66)) +
    finials +
    pip(suit, 0, -2, 2.85) +
    draw("thread", "M0-53C14-31 43-17 43 9 43 32 14 34 0 12-14 34-43 32-43 9-43-17-14-31 0-53") +
    mirrored(draw("thread", scroll)) +
    draw("brass", "M0-40Q9-26 0-12-9-26 0-40")
  );
}

/** @param {string} rank @param {string} suit */
function court(rank, suit) {
  const panel = draw(
    "panel",
    "M-42-130H84q6 0 6 6V24q0 6-6 6H54q-6 0-6 6v88q0 6-6 6H-84q-6 0-6-6V-24q0-6 6-6h30q6 0 6-6v-88q0-6 6-6",
  );
  return panel + doubleEnded(courtHalf(rank, suit)) + belt(suit);
}

/** @param {string} rank @param {string} suit */
function centre(rank, suit) {
  if (rank === "A") return ace(suit);
  return rank in PIP_ROWS ? pips(rank, suit) : court(rank, suit);
}

export function backMarkup() {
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

/** @param {string} code a rank and a suit, such as "TS" */
export function faceMarkup(code) {
  if (!/^[2-9TJQKA][CDHS]$/.test(code)) throw new RangeError(`"${code}" is not a card.`);
  const [rank, suit] = code;
  // Stretching the pen strokes sideways makes the uprights heavier, as in type.
  const index = move("translate(32 18)scale(1.22 1)", draw("rank", RANKS[rank])) + pip(suit, 32, 96, 0.92);
  const corner = move("translate(-100 -140)", group("index", index));
  return PAPER + group("body", centre(rank, suit)) + corner + group("far-corner", move("rotate(180)", corner));
}
