// The game's own words, wherever they come up in a sentence.

const PATTERNS = {
  deadwood: "deadwood",
  meld: "melds?",
  layoff: "layoffs?|la(?:y|ys|ying|id) off",
  undercut: "undercuts?",
  gin: "gin",
  luck: "luck",
};

/** @typedef {keyof typeof PATTERNS} Word */

const WORDS = /** @type {Word[]} */ (Object.keys(PATTERNS));
const ANY_TERM = new RegExp(`\\b(${Object.values(PATTERNS).join("|")})\\b`, "i");

/**
 * Splits a sentence around the first use of each word.
 * @param {string} sentence
 * @returns {(string | {word: Word, text: string})[]}
 */
export function splitAtTerms(sentence) {
  const unmet = new Set(WORDS);
  return sentence.split(ANY_TERM).map((text, index) => {
    const word = index % 2 === 1 && WORDS.find((each) => new RegExp(`^(${PATTERNS[each]})$`, "i").test(text));
    return word && unmet.delete(word) ? { word, text } : text;
  });
}
