import { Panels } from "../../../frontend/src/app/panels.js";
import { Speech } from "../../../frontend/src/app/speech.js";
import { DEFAULT_SETTINGS } from "../../../frontend/src/model/settings.js";

/** A shell with real panels and speech and no document. What would be drawn or opened is kept for the test to read. */
export function fakeShell({ settings, ...parts } = {}) {
  const redraw = () => {};
  const panels = new Panels(redraw);
  const shell = {
    redraw,
    panels,
    speech: new Speech(redraw),
    sound: { play: (effect) => shell.sounds.push(effect) },
    settings: { current: { ...DEFAULT_SETTINGS, ...settings } },
    ask: (question) => panels.open({ name: "confirm", question }),
    declare: (declaration) => panels.open({ name: "declare", declaration }),
    report: (message) => message && shell.reports.push(message),
    open: async (...parameters) => void shell.opened.push(parameters),
    hands: { review: async () => ({ ok: false, code: "unreachable", message: "" }), forget() {} },
    sounds: [],
    reports: [],
    opened: [],
    get heard() {
      return shell.speech.lines.map(({ text }) => text).join(" ");
    },
    ...parts,
  };
  return shell;
}
