// The table of the match in play: its scene, read off the state, and what its controls do.

/**
 * @import { Save } from "../data/types.js"
 * @import { State } from "../state.js"
 * @import { Position } from "./position.js"
 */
import { isCoachOffered, openCoach } from "../actions/coach.js";
import { focusCard, moveSelected, select, sort } from "../actions/hand.js";
import { askToRestart } from "../actions/matches.js";
import { openPanel } from "../actions/panels.js";
import { openResult, openReview } from "../actions/reviews.js";
import { discard, draw, knock, nextHand } from "../actions/turn.js";
import { trackerView } from "../coach/tracker.js";
import { currentHint, isMoveWaiting } from "../state.js";
import { clockView } from "../view/clock.js";
import { button, iconButton } from "../view/controls.js";
import { noticesView } from "../view/notices.js";
import { h } from "../view/vdom.js";
import { moveAdvice } from "../words/coach.js";
import { modeName, opponentName } from "../words/labels.js";
import { tellChoice, tellLatest, tellNextStep } from "../words/narration.js";
import { laidOut, readArrangement } from "./arrangement.js";
import { discardObstacle } from "./obstacles.js";
import { anticipated, declarations, isHandOver, rewound } from "./position.js";
import { tableView } from "./view.js";

const showScores = () => openPanel({ name: "score-sheet" });
const ACTIONS = { draw, select, focusCard, discard, knock, sort, showScores };

/** @param {State} state */
export function tableActions({ settings }) {
  return settings.moveButtons ? { ...ACTIONS, moveSelected } : ACTIONS;
}

/**
 * @param {State} state
 * @param {Save} save
 */
export function liveTable(state, save) {
  const { match, outbox } = save;
  const position = anticipated(rewound(match, state.shownMoves), outbox);
  const opponent = opponentName(state.game.opponents, match.opponent);
  const shownHand = isHandOver(position) ? save.reviews[match.hand_number]?.opponent : undefined;
  const scene = {
    deal: `${save.slot} ${match.started_at} ${match.hand_number}`,
    position,
    opponent,
    opponentCards: shownHand && laidOut(shownHand),
    arrangement: readArrangement(save.arrangement),
    selected: state.selected,
    tabStop: state.tabStop,
    pressed: outbox?.action === "draw" ? outbox.source : outbox?.action,
    isBusy: Boolean(outbox) && !isMoveWaiting(state.game),
    said: state.remark ? "" : tellLatest(position, opponent),
    prompt: state.remark ?? prompt(state, save, position, opponent),
    handBox: state.handBox,
    actions: tableActions(state),
  };
  return tableView(scene, {
    corner: corner(state, save),
    notices: noticesView(state),
    aside: state.settings.tracker && trackerView(position, opponent),
    buttons: waysOn(save, position),
  });
}

/**
 * @param {State} state
 * @param {Save} save
 * @param {Position} position
 * @param {string} opponent
 */
function prompt(state, save, position, opponent) {
  const { game, selected } = state;
  if (save.lost) return "This match can’t go on.";
  if (save.outbox?.action === "undo") return "Taking back your move…";
  if (isMoveWaiting(game)) return "Your move is waiting.";
  const hinted = currentHint(state)?.[0].move;
  if (hinted && (hinted.action === "draw" || !selected || selected === hinted.card))
    return `Hint: ${moveAdvice(hinted)}.`;
  if (position.phase !== "discard" || !selected) return tellNextStep(position, opponent);
  return discardObstacle(position, selected) ?? tellChoice(declarations(position, selected)[0]?.deadwood);
}

/**
 * @param {State} state
 * @param {Save} save
 */
function corner(state, save) {
  const { match } = save;
  const [icon, label] = match.mode === "ranked" ? ["tracker", "Card tracker"] : ["hint", "Coach"];
  return [
    h("p", null, h("span.mode", null, modeName(match)), h("span", null, `Hand ${match.hand_number}`), clockView(save)),
    isCoachOffered(state) && iconButton(icon, label, openCoach, { key: "coach" }),
    iconButton("menu", "Menu", () => openPanel({ name: "menu" })),
  ];
}

/**
 * The buttons for when there is no turn to play.
 * @param {Save} save
 * @param {Position} position
 */
function waysOn({ lost }, position) {
  const main = { key: "onward", class: "primary", "data-home": true };
  if (lost || position.phase === "abandoned") return button("Restart", askToRestart, main);
  if (!isHandOver(position)) return null;
  return [
    button("Review", () => openReview(position.hand_number), { key: "review" }),
    position.phase === "hand_over" ? button("Next hand", nextHand, main) : button("Result", openResult, main),
  ];
}
