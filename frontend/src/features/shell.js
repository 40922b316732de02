// What a feature is given, and what it gives back. Nothing here runs.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Entry, Features } from "../app/features.js"
 * @import { Hands } from "../app/hands.js"
 * @import { Panels } from "../app/panels.js"
 * @import { Preferences } from "../app/preferences.js"
 * @import { Router } from "../app/router.js"
 * @import { Speech } from "../app/speech.js"
 * @import { Game } from "../data/index.js"
 * @import { Save } from "../data/types.js"
 * @import { Declaration, Keys, Question } from "../model/types.js"
 * @import { IconName } from "../ui/controls.jsx"
 * @import { Notice } from "../ui/notices.jsx"
 * @import { Sound } from "../ui/sound/index.js"
 */

/**
 * @typedef {object} Shell
 * @property {() => void} redraw Renders the page again, once for a burst of calls.
 * @property {Game} game Saves, the outbox and the API. Its changes redraw the page by themselves.
 * @property {Hands} hands Reviews and analyses of any match.
 * @property {Preferences} settings
 * @property {Pick<Sound, "play">} sound
 * @property {Speech} speech The live region.
 * @property {Panels} panels
 * @property {Router} router
 * @property {(question: Question) => void} ask
 * @property {(declaration: Declaration) => void} declare
 * @property {(message: string | null) => void} report Shown in the top panel, or else as a notice. Null clears it.
 * @property {(save?: Save | null) => Notice[]} notices For a screen that shows that match, or else the table's.
 * @property {() => Notice[]} calls The notices that call the player elsewhere. Every screen and panel shows them.
 * @property {(place: "menu" | "help" | "lobby" | "start") => Entry[]} entries The ways into other features.
 * @property {(source: () => Notice[]) => void} addCalls
 * @property {<Name extends keyof Features>(name: Name, ...parameters: OpenParameters<Features[Name]>) => Promise<void>} open
 *   Loads a feature and calls its `open`, or else goes to its address.
 * @property {<Name extends keyof Features>(name: Name) => Promise<Features[Name]>} load
 */

/**
 * @template Feature
 * @typedef {Feature extends {open: (...parameters: infer Taken) => unknown} ? Taken : []} OpenParameters
 */

/** @typedef {{name: string, path: string[], query: URLSearchParams}} Route As in `/#/name/path/path?query`. */

/**
 * What fills the window. A feature's `screen(route)` makes one each time the player arrives at its address.
 * @typedef {object} Screen
 * @property {() => ComponentChildren} view
 * @property {() => Keys} [keys] While no panel is open. Escape goes up a step unless it is named here.
 * @property {() => Keys} [keysOverPanels]
 * @property {() => Clock | null} [clock] Kept in view in every panel.
 * @property {() => {title: string, items: MenuItem[]} | null} [menu] Its own part of Menu.
 * @property {() => boolean} [isContested] Of a table: it has a live Ranked or friend match, which the board must not help.
 * @property {() => void} [leave]
 */

/** @typedef {{elapsedMs: () => number, isRunning: boolean}} Clock */
/** @typedef {{label: string, icon: IconName, act: () => unknown}} MenuItem */

export {};
