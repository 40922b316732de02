/** Suits, 40 units tall around the origin. @type {Record<string, string>} */
export const SUITS = {
  C: "M-8 20Q-2 16-1 7A9.5 9.5 0 1 1-7-4 9.5 9.5 0 1 1 7-4 9.5 9.5 0 1 1 1 7Q2 16 8 20Z",
  D: "M0-21Q7-9 16 0 7 9 0 21-7 9-16 0-7-9 0-21Z",
  H: "M0 20C-5 10-18 2-18-9-18-21-3-22 0-10 3-22 18-21 18-9 18 2 5 10 0 20Z",
  S: "M0-21C5-12 17-6 17 4 17 14 5 15 1 8Q2 16 8 20H-8Q-2 16-1 8C-5 15-17 14-17 4-17-6-5-12 0-21Z",
};

/** Ranks as pen strokes, 48 units tall. @type {Record<string, string>} */
export const RANKS = {
  A: "M-11 48-1 0H1L11 48M-7 33H7M-17 48H-4M4 48H17",
  2: "M-11 15C-13-5 12-5 12 12 12 27-11 30-11 48H12V38",
  3: "M-11 9V0H11L-2 19C17 16 17 48 0 48-7 48-11 44-12 37",
  4: "M6 48V0H4L-13 34H16M-2 48H14",
  5: "M12 0H-8L-10 23C0 12 12 19 12 32 12 52-9 52-12 37",
  6: "M11 9C6-5-12-5-12 26-12 44-6 48 0 48 16 48 16 19 0 19-6 19-11 24-12 31",
  7: "M-12 11V0H12C4 14-2 30-2 51",
  8: "M0 22C-14 22-14 0 0 0S14 22 0 22C-16 22-16 48 0 48S16 22 0 22Z",
  9: "M-11 39C-6 53 12 53 12 22 12 4 6 0 0 0-16 0-16 29 0 29 6 29 11 24 12 17",
  T: "M-18 9Q-12 7-11-2M-11-3V51M8 0C2 0-1 8-1 24S2 48 8 48 17 40 17 24 14 0 8 0Z",
  J: "M-3 0H15M6 0V35C6 53-12 52-12 33",
  Q: "M0 0C-9 0-13 9-13 23S-9 46 0 46 13 37 13 23 9 0 0 0ZM-5 33C6 30 3 54 17 51",
  K: "M-9 0V48M-16 0H-2M-16 48H-2M3 0H16M3 48H17M10 0-9 29M-1 18 11 48",
};

/** A shape in one of the paints of cards.css. @param {string} paint @param {string} path */
export const draw = (paint, path) => `<path class="art-${paint}" d="${path}"/>`;

/** @param {string} name a class of cards.css @param {string} markup */
export const group = (name, markup) => `<g class="art-${name}">${markup}</g>`;

/** @param {string} transform @param {string} markup */
export const move = (transform, markup) => `<g transform="${transform}">${markup}</g>`;

/** The markup and its mirror image. @param {string} markup */
export const mirrored = (markup) => markup + move("scale(-1 1)", markup);

/** The markup and its half turn about the card's centre. @param {string} markup */
export const doubleEnded = (markup) => markup + move("rotate(180)", markup);

/** The path of a circle. @param {number} x @param {number} y @param {number} r */
export const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;

/** A suit, in the paint around it. @param {string} suit @param {number} x @param {number} y */
export const pip = (suit, x, y, scale = 1) =>
  `<path d="${SUITS[suit]}" transform="translate(${x} ${y})scale(${scale})"/>`;

/** The markup, repeated around the origin. @param {number} count @param {string} markup */
export const wheel = (count, markup) =>
  Array.from({ length: count }, (_, step) => move(`rotate(${(360 * step) / count})`, markup)).join("");
