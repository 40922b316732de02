// The meaning of a word that was pressed.

/**
 * @import { Word } from "../../model/words/terms.js"
 * @import { Shell } from "../shell.js"
 */
import { withCards } from "../../ui/cards.jsx";
import { Button } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

/** @type {Record<Word, [title: string, meaning: string, example: string]>} */
const MEANINGS = {
  deadwood: [
    "Deadwood",
    "Your cards that are in no set or run. An ace counts 1, a picture 10 and the rest their number. With 10 or less you may knock, which ends the hand.",
    "A♠ 3♦ K♥ count 1 + 3 + 10 = 14.",
  ],
  meld: [
    "Meld",
    "A set is three or four cards of one rank, and a run is three or more of one suit in order. Cards in a meld count nothing against you.",
    "7♣ 7♦ 7♠ is a set, and 4♥ 5♥ 6♥ a run.",
  ],
  layoff: [
    "Layoff",
    "After a knock, the other player adds leftover cards to the knocker’s sets and runs, and those cards no longer count. It is done for you. Nothing can be laid off on gin.",
    "8♠ can be laid off on 5♠ 6♠ 7♠.",
  ],
  undercut: [
    "Undercut",
    "A knock that fails: the other player’s leftover cards count the same as the knocker’s, or less. That player scores the difference, and 25 more.",
    "You knock with 8 and they have 5: they score 3 + 25 = 28.",
  ],
  gin: [
    "Gin",
    "Ending the hand with all ten cards in sets and runs. It scores 25, and all that your opponent’s leftover cards count.",
    "You go gin and they have 20: you score 45.",
  ],
  luck: [
    "Luck",
    "How much better or worse than average the deal and the cards from the stock were, in points. It leaves out how well they were played, and is a model’s estimate.",
    "With a luck of −12, good play may well lose the hand.",
  ],
};

/** @param {Shell} shell */
export function create({ panels }) {
  return {
    /** @param {Word} word */
    open(word) {
      const [title, meaning, example] = MEANINGS[word];
      const close = (
        <Button class="primary" act={panels.close} data-home>
          Got it
        </Button>
      );
      const view = () => (
        <Panel title={title} size="narrow" describedBy="meaning" buttons={close}>
          <p id="meaning">{meaning}</p>
          <p class="note">{withCards(example)}</p>
        </Panel>
      );
      panels.open({ name: "glossary", view });
    },
  };
}
