import { spoken } from "../model/words/cards.js";

/** What the live region says. */
export class Speech {
  /** @type {{id: number, text: string}[]} */
  lines = [];
  #count = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {string[]} sentences */
  say(...sentences) {
    this.lines = [];
    this.add(...sentences);
  }

  /** @param {string[]} sentences Read after what was last said, and not in its place. */
  add(...sentences) {
    this.#count += 1;
    this.lines = [...this.lines, { id: this.#count, text: spoken(sentences.filter(Boolean).join(" ")) }];
    this.#redraw();
  }
}
