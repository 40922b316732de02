/** @typedef {[lead: string, text: string][]} Entries */

/** @type {Entries} */
export const RULES = [
  [
    "Your turn.",
    "Draw the top card of the stock or the face-up upcard, then discard one. An upcard can’t go back on the turn you take it. You lead the odd hands.",
  ],
  [
    "Melds.",
    "A set is three or four of a rank: 7♣ 7♦ 7♠. A run is three or more of a suit in order: 4♥ 5♥ 6♥. Aces are low, and a card is in one meld at most.",
  ],
  [
    "Deadwood.",
    "Cards in no meld count against you: an ace 1, pictures 10, the rest their number. The table shows the least count for all the cards you hold.",
  ],
  [
    "Knocking.",
    "If your discard leaves 10 or less, you may knock, and choose a layout if there are several. Your opponent then melds, and lays off any cards that extend your melds. If you have less deadwood, you score the difference.",
  ],
  ["Undercut.", "If your opponent has the same or less, they score the difference and 25 more."],
  ["Gin.", "A knock with no deadwood scores 25 and all of your opponent’s. Nothing can be laid off on it."],
  [
    "A canceled hand.",
    "When a draw leaves two cards in the stock, or on the 200th turn, that player may still knock. If they don’t, no one scores.",
  ],
];

/** @type {Entries} */
export const MODES = [
  ["Ranked", "counts for your personal bests and the public Top 10s. Its deals are secret until it ends."],
  ["Practice", "counts for your personal bests only, and not after a hint or an undo."],
  ["Numbered", "counts as Practice does. A number has the same deals for everyone, and each day has its own."],
  ["The clock", "runs from the first deal to the last move. It never pauses, in menus either."],
  [
    "Your progress",
    "is saved after every move. With no account, it needs browser storage or a cookie to be known as yours. If you clear both, a recovery link brings it back: make one under Settings, Your player.",
  ],
];

/** @type {Entries} */
export const COACH = [
  [
    "Grades.",
    "A hand’s review compares each of your moves with the best, on what you could see then, in points lost. Best and good are no errors; then come inaccuracy, mistake and blunder. They are a model’s estimates.",
  ],
  [
    "Points lost and luck.",
    "Points lost is what your errors cost in a hand, shown beside what each computer opponent loses. Luck is what the deal and the stock gave a side beyond the average, in points.",
  ],
  [
    "Replay",
    "steps through a finished hand. Try again puts you back at an error, and accepts any move that is nearly as good as the best.",
  ],
  [
    "Look closer",
    "lets you check the coach, in a replay, a drill or on the board: the play so far, the cards that your opponent probably holds, and how the hand tends to end. From your own hands, you can play on with the same cards.",
  ],
  [
    "Hint and Undo",
    "are behind the Coach button, in Practice and Numbered matches. After either, the match sets no record.",
  ],
  [
    "The card tracker,",
    "in Settings, shows what you hold, what is discarded and what your opponent took from the pile.",
  ],
];

/** @type {Entries} */
export const TIPS = [
  ["An upcard talks.", "Taking it tells your opponent what you are collecting, so mind what you discard next."],
  [
    "The smallest knock isn’t always the safest.",
    "Different layouts allow different layoffs. A point more deadwood can be worth it to leave nothing to lay off on.",
  ],
  ["Watch what they take.", "If they pick up 8♣, other eights and nearby clubs are risky discards."],
  [
    "Knock early, unless gin is near.",
    "The longer a hand runs, the likelier an undercut. But with nine cards melded and several draws that make gin, playing on is often worth more.",
  ],
];

/** @type {Entries} */
export const QUESTIONS = [
  [
    "Does the computer know my cards?",
    "No. It has its own cards, the play so far and the score. Each hand’s review gives its reason for every move.",
  ],
  [
    "Can I change the rules?",
    "No. Everyone plays one classic game, with no Big Gin or box bonus, so that records compare.",
  ],
  ["Can a loss set a record?", "No. Only a win can set Fastest win or Fewest hands, and canceled hands count too."],
  [
    "I have a new device. Where are my games?",
    "Open your recovery link on it. If you still have the old device, go to Settings, Your player, Link a device on both.",
  ],
];

export const KEYS = [
  ["Arrows", "Move over the piles and cards"],
  ["Enter or Space", "Draw, select or press"],
  ["Tab", "Reach the buttons"],
  ["Shift + Left or Right", "Move a card in your hand"],
  ["S or U", "Draw from the stock, or take the upcard"],
  ["D or K", "Discard, or knock"],
  ["O", "Sort"],
  ["N", "Next hand"],
  ["C or Z", "Coach, or undo"],
  ["Left or Right", "In a replay: step"],
  ["E or V", "In a replay: the next error, or show and hide their cards"],
  ["L", "In a replay or a drill, or on the board: look closer"],
  ["H or T", "Have a screen reader read the hand, or the table"],
  ["R", "Restart, after asking"],
  ["?", "Rules"],
  ["Escape", "Close a panel, or open Menu"],
];
