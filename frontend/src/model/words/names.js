// Players' names, which may hold anything.

const WORD_JOINER = "\u2060";
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A name that is safe to set in a sentence: "K♦" in it isn't drawn as a card, and it turns no text around but its own.
 * @param {string | null} name
 */
export function inSentence(name, otherwise = "Friend") {
  if (!name) return otherwise;
  const plain = name.replace(/(?<=.)(?=[♣♦♥♠])/gu, WORD_JOINER);
  return RIGHT_TO_LEFT.test(plain) ? `\u2068${plain}\u2069` : plain;
}

/** @type {(name: string, kind: string | null | undefined) => string} A bot's name never passes for a person's. */
export function withKind(name, kind) {
  return kind === "bot" ? `${name} (bot)` : name;
}
