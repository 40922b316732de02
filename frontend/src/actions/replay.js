// Replay and Try again. Both work on a finished hand's analysis, and never touch the match.

/**
 * @import { Replay, Study } from "../coach/study.js"
 * @import { Action, Decision } from "../data/types.js"
 * @import { Panel } from "../state.js"
 */
import { decisionAt, nextError, optionFor, replayedPosition } from "../coach/study.js";
import { playEffect } from "../sound/index.js";
import { state, update } from "../state.js";
import { readArrangement } from "../table/arrangement.js";
import { tellGrade } from "../words/coach.js";
import { opponentName } from "../words/labels.js";
import { tellLayout, tellUpcard } from "../words/narration.js";
import { tellReplay } from "../words/replay.js";
import { analyseShownHands } from "./analysis.js";
import { updatePanel } from "./panels.js";
import { announce, refuse } from "./speech.js";

/** The panels that the replay was opened from. @type {Panel[]} */
let wayBack = [];

/** @param {Study} study */
export function startReplay(study) {
  show({ ...opened(study), step: 0 });
}

/**
 * @param {Study} study
 * @param {Decision} error
 */
export function tryAgain(study, error) {
  show({ ...(state.replay ?? opened(study, error)), step: error.move_index, attempt: { tried: null } });
}

export function leaveReplay() {
  update({ replay: null, panels: wayBack, selected: null, remark: null });
  analyseShownHands();
}

/** @param {number} step */
export function goToStep(step) {
  const { replay } = state;
  if (!replay?.analysis.frames[step]) return;
  if (step === replay.step + 1) playEffect(replay.review.moves[replay.step].action);
  show({ ...replay, step, attempt: null });
}

/** @param {number} count */
export function stepBy(count) {
  if (state.replay) goToStep(state.replay.step + count);
}

export function toggleOpponentCards() {
  if (!state.replay) return;
  const showsCards = !state.replay.showsCards;
  update({ replay: { ...state.replay, showsCards } });
  announce(`Your opponent’s cards are ${showsCards ? "shown" : "hidden"}.`);
}

export function goToNextError() {
  const { replay } = state;
  const error = replay && nextError(replay);
  if (!error) refuse("There is no error of yours after this move.");
  else if (replay.attempt) tryAgain(replay, error);
  else goToStep(error.move_index + 1);
}

/** @param {Action} action */
export function judgeAttempt(action) {
  const { replay } = state;
  const decision = replay && decisionAt(replay, replay.step);
  const tried = decision && optionFor(decision, action);
  if (tried) show({ ...replay, attempt: { tried } });
}

export function showAnswer() {
  const { replay } = state;
  const tried = replay && decisionAt(replay, replay.step)?.options[0];
  if (tried) show({ ...replay, attempt: { tried, isShown: true } });
}

/**
 * @param {Study} study
 * @param {Decision} [error] Where the review is to open again.
 */
function opened({ review, analysis }, error) {
  updatePanel("review", { retried: error?.move_index });
  wayBack = state.panels;
  const { sort } = readArrangement(state.game.table?.arrangement);
  return { review, analysis, showsCards: true, arrangement: { sort, own: null }, attempt: null };
}

/** @param {Replay} replay */
function show(replay) {
  update({ replay, panels: [], selected: null, remark: null });
  const opponent = opponentName(state.game.opponents, state.game.table?.match.opponent ?? "");
  const { graded, said, prompt } = tellReplay(replay, opponent);
  const position = replayedPosition(replay);
  const isNewPosition = replay.attempt ? !replay.attempt.tried : replay.step === 0;
  const table = isNewPosition ? [tellLayout(position), tellUpcard(position)] : [];
  announce(said, graded ? tellGrade(graded) : "", ...table, prompt);
}
