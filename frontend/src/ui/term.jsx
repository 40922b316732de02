// A word of the game that can be pressed for its meaning.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Word } from "../model/words/terms.js"
 */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { splitAtTerms } from "../model/words/terms.js";
import { inlaid, withCards } from "./cards.jsx";

export const Explain = createContext((/** @type {Word} */ _word) => {});

/** @param {{word: Word, children: ComponentChildren}} props */
export function Term({ word, children }) {
  const explain = useContext(Explain);
  return (
    <button
      type="button"
      class="term"
      title="What does this mean?"
      aria-haspopup="dialog"
      onClick={() => explain(word)}
    >
      {children}
    </button>
  );
}

/** @param {string} sentence Its cards are drawn too. */
export function withTerms(sentence) {
  return inlaid(splitAtTerms(sentence), ({ word, text }) => <Term word={word}>{text}</Term>, withCards);
}
