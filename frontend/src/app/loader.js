/** @import { Shell } from "../features/shell.js" */

/** @typedef {{create: (shell: Shell) => any}} Module */
/** @typedef {Record<string, {load: () => Module | Promise<Module>}>} Registry */

export const NOT_LOADED = "That part of the game couldn’t be fetched. Reload the page when you have a connection.";

/** Makes each feature once, when it is first wanted. */
export class Loader {
  #registry;
  #shell;
  /** @type {Map<string, Module>} */
  #modules = new Map();
  /** @type {Map<string, any>} */
  #made = new Map();
  /** @type {Promise<void> | null} */
  #opening = null;

  /**
   * @param {Registry} registry
   * @param {() => Shell} shell
   */
  constructor(registry, shell) {
    this.#registry = registry;
    this.#shell = shell;
  }

  /** @param {string} name */
  has(name) {
    return Object.hasOwn(this.#registry, name);
  }

  /**
   * @param {string} name
   * @returns {any} The feature, or a promise of it if its code has yet to arrive.
   */
  get(name) {
    const module = this.#modules.get(name) ?? this.#fetch(name);
    if (module instanceof Promise) return module.then(() => this.get(name));
    if (!this.#made.has(name)) this.#made.set(name, module.create(this.#shell()));
    return this.#made.get(name);
  }

  /**
   * Features open in the order in which they were asked for, whichever arrives first. One that arrives after the
   * player has gone on to something else stays shut.
   * @param {string} name
   * @param {unknown[]} parameters
   */
  async open(name, ...parameters) {
    const { router, panels, report } = this.#shell();
    const enter = (/** @type {any} */ feature) =>
      void (feature.open ? feature.open(...parameters) : router.go(`/${name}`));
    const feature = this.get(name);
    if (!this.#opening && !(feature instanceof Promise)) return enter(feature);
    const [{ visit, slot }, { top }] = [router, panels];
    const isWanted = () => visit === router.visit && slot === router.slot && (!top || panels.has(top.name));
    const opening = Promise.all([feature, this.#opening]).then(
      ([loaded]) => void (isWanted() && enter(loaded)),
      () => void (isWanted() && report(NOT_LOADED)),
    );
    this.#opening = opening;
    await opening.finally(() => {
      if (this.#opening === opening) this.#opening = null;
    });
  }

  /** So that everything opens at once later, with the connection gone or a new release on the server. */
  async fetchAll() {
    for (const name of Object.keys(this.#registry)) await this.#fetch(name);
  }

  /** @param {string} name */
  #fetch(name) {
    const keep = (/** @type {Module} */ module) => {
      this.#modules.set(name, module);
      return module;
    };
    const module = this.#registry[name].load();
    return module instanceof Promise ? module.then(keep) : keep(module);
  }
}
