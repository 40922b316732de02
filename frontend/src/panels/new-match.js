import { askToRestart, draftedSave } from "../actions/matches.js";
import { button } from "../view/controls.js";
import { matchPicker, playButton } from "../view/match-picker.js";
import { h } from "../view/vdom.js";

/**
 * @param {import("../state.js").State} state
 * @returns {import("./frame.js").Content}
 */
export function newMatchPanel(state) {
  const save = draftedSave(state);
  const note = save
    ? `You have this match saved, at ${save.match.score.you}–${save.match.score.opponent}. Play carries on with it.`
    : "Your other matches stay saved.";
  return {
    title: "New match",
    size: "wide",
    body: [matchPicker(state, "new-picker"), h("p.note", null, note)],
    buttons: [
      save && button("Start afresh", () => askToRestart(save), { key: "afresh" }),
      playButton(state, "new-picker"),
    ],
  };
}
