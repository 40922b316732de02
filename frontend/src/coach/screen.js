// The replay: the real table with a chart to steer by, or with the player's own controls for Try again.

/**
 * @import { State } from "../state.js"
 * @import { Save } from "../data/types.js"
 * @import { Attempt, Replay } from "./study.js"
 */
import {
  goToNextError,
  goToStep,
  leaveReplay,
  showAnswer,
  stepBy,
  toggleOpponentCards,
  tryAgain,
} from "../actions/replay.js";
import { hasEnded } from "../data/index.js";
import { laidOut } from "../table/arrangement.js";
import { tableActions } from "../table/live.js";
import { tableView } from "../table/view.js";
import { clockView } from "../view/clock.js";
import { button, iconButton } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { signed } from "../words/coach.js";
import { opponentName } from "../words/labels.js";
import { tellReplay } from "../words/replay.js";
import { gradeView, pointsChart } from "./grades.js";
import { decisionAt, errorsIn, expectedPoints, isError, isSettled, nextError, replayedPosition } from "./study.js";
import { trackerView } from "./tracker.js";

/**
 * @param {State} state
 * @param {Save} save
 * @param {Replay} replay
 */
export function replayScreen(state, save, replay) {
  const { review, analysis, step, showsCards, attempt } = replay;
  const opponent = opponentName(state.game.opponents, save.match.opponent);
  const { graded, said, prompt } = tellReplay(replay, opponent);
  const answer = attempt && isSettled(attempt) ? attempt.tried?.move : undefined;
  const position = replayedPosition(replay);
  const scene = {
    deal: `replay ${review.number}`,
    position,
    opponent,
    opponentCards: showsCards && !attempt ? laidOut(analysis.frames[step].opponent) : undefined,
    arrangement: replay.arrangement,
    selected: answer ? answer.card : state.selected,
    pressed: answer?.source,
    tabStop: state.tabStop,
    badge: graded && gradeView(graded),
    said,
    prompt: state.remark ?? prompt,
    handBox: state.handBox,
    actions: attempt && !answer ? tableActions(state) : undefined,
  };
  const corner = [
    h("p", null, h("span", null, `Hand ${review.number}`), !hasEnded(save.match) && clockView(save)),
    attempt
      ? !answer && button("Show me", showAnswer)
      : iconButton("eye", `Show ${opponent}’s cards`, toggleOpponentCards, { "aria-pressed": showsCards }),
    iconButton("close", "Back to the review", leaveReplay),
  ];
  const parts = attempt ? attemptParts(replay, attempt) : { plaque: timeline(replay), buttons: transport(replay) };
  // A move is graded on all the discards so far, which the player can't be asked to remember in Try again.
  const aside = (attempt || state.settings.tracker) && trackerView(position, opponent);
  return tableView(scene, { look: "replay", corner, aside, ...parts });
}

/** @param {Replay} replay */
function timeline(replay) {
  const { step, review } = replay;
  const last = review.moves.length;
  const place = step === 0 ? "The deal" : `Move ${step} of ${last}`;
  const value = expectedPoints(replay)[step];
  const [kind, points] = step === last ? ["result", signed(value, 0)] : ["expected", signed(value)];
  return h(
    "div.plaque",
    null,
    h(
      "p",
      { "aria-hidden": true },
      h("span", null, place),
      h("span", null, h("small", null, `${kind} `), h("strong", null, points)),
    ),
    h(
      "div.timeline",
      null,
      pointsChart(replay, step),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: String(step),
        "aria-label": "Move",
        "aria-valuetext": `${place}, ${kind} ${points} points`,
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => goToStep(target.valueAsNumber),
      }),
    ),
  );
}

/** @param {Replay} replay */
function transport(replay) {
  const { step, review } = replay;
  const made = decisionAt(replay, step - 1);
  return [
    iconButton("back", "Previous move", () => stepBy(-1), { key: "back", "aria-disabled": step === 0 }),
    iconButton("forward", "Next move", () => stepBy(1), {
      key: "forward",
      "aria-disabled": step === review.moves.length,
      "data-home": true,
    }),
    made && isError(made)
      ? button("Try again", () => tryAgain(replay, made), { class: "primary" })
      : button("Next error", goToNextError, {
          "aria-disabled": !nextError(replay),
        }),
  ];
}

/**
 * @param {Replay} replay
 * @param {Attempt} attempt
 */
function attemptParts(replay, attempt) {
  const errors = errorsIn(replay);
  const place = errors.findIndex((error) => error.move_index === replay.step) + 1;
  const main = { key: "onward", class: "primary", "data-home": true };
  return {
    plaque: h(
      "p.plaque.titled",
      null,
      h("strong", null, "Try again"),
      " ",
      h("small", null, `Error ${place} of ${errors.length}`),
    ),
    buttons: isSettled(attempt) && [
      button("Replay", () => stepBy(0), { key: "replay" }),
      nextError(replay) ? button("Next error", goToNextError, main) : button("Done", leaveReplay, main),
    ],
  };
}
