import { failure } from "../messages.js";
import { PythonWorker } from "./python-worker.js";
import { askPython } from "./requests.js";
import { COMPILED, DownloadRefused, FILES, fetchMissing, missingFiles, RUNTIME_CACHE, sentBytes } from "./runtime.js";

/** @import { DeviceRequest, OfflinePlay, Reply } from "../types.js" */

const CHOICE = "gin-rummy:offline";
const STALLED_MS = 60_000;

/** Offline play on this device: the player's choice of it, its download, and the worker that answers for the server. */
export class BrowserDevice {
  /** @type {OfflinePlay} */
  status;
  /** Whether a request waits for Python to start. */
  isStarting = false;
  #storage;
  #keepPage;
  #onChange = () => {};
  /** @type {PythonWorker | undefined} */
  #worker;
  #download = new AbortController();

  /** @param {{storage: Storage | null, keepPage: (() => Promise<unknown>) | null}} parts */
  constructor({ storage, keepPage }) {
    this.#storage = storage;
    this.#keepPage = keepPage;
    const ifPossible = FILES.length === 0 ? "not_built" : this.#choice === "wanted" ? "checking" : "absent";
    this.status = { state: keepPage && storage ? ifPossible : "impossible", bytes: sentBytes(FILES), progress: 0 };
  }

  /** Until the cache has been looked at, it is taken to be as it was left. */
  get isReady() {
    return this.status.state === "ready" || this.status.state === "checking";
  }

  /** @param {() => void} onChange */
  watch(onChange) {
    this.#onChange = onChange;
    addEventListener("storage", ({ key }) => key === CHOICE && this.check());
    this.check();
  }

  /** Notices what the browser has cleared, and what another tab has done. */
  async check() {
    if (["impossible", "not_built", "downloading", "outdated"].includes(this.status.state)) return;
    if (this.#choice !== "wanted" && this.#choice !== "begun") return this.#become("absent");
    const isInOtherTab = (await navigator.locks.query()).held?.some(({ name }) => name === CHOICE);
    if (isInOtherTab) return;
    const isWhole = (await missingFiles().catch(() => FILES)).length === 0;
    if (this.status.state === "downloading" || (!isWhole && this.status.state === "no_room")) return;
    const wasChecking = this.status.state === "checking";
    this.#become(this.#choice === "begun" ? "cut" : isWhole ? "ready" : "cleared");
    if (!isWhole || !wasChecking) return;
    this.#keepPage?.().catch(() => {});
    // A new release has brought new code.
    if (!(await caches.match(`${COMPILED}packages.zip`))) await PythonWorker.compile().catch(() => {});
  }

  /** @param {string} occasion @returns {boolean} True once for each, unless the player has already chosen. */
  mayOffer(occasion) {
    const offered = this.#choice ?? "";
    const isOnOffer = this.status.state === "absent" && navigator.serviceWorker.controller !== null;
    const isDue = isOnOffer && offered !== "begun" && offered !== "removed" && !offered.includes(occasion);
    if (isDue) this.#choice = `${offered} ${occasion}`;
    return isDue;
  }

  async download() {
    if (this.status.state === "downloading") return;
    this.#become("downloading");
    // By the lock, other tabs tell a download that goes on from one that was cut.
    const outcome = await navigator.locks.request(CHOICE, () => this.#fetchAll());
    if (!outcome) return;
    // What came is of no use alone. The saves need the room, and a new release would wait for the rest.
    if (["no_room", "failed", "outdated"].includes(outcome)) await this.remove();
    if (outcome === "ready") this.#choice = "wanted";
    this.#become(outcome);
  }

  /** @returns {Promise<OfflinePlay["state"] | null>} Null if it was canceled. */
  async #fetchAll() {
    if (this.status.state !== "downloading") return null;
    const download = new AbortController();
    this.#download = download;
    this.#choice = "begun";
    let watchdog = 0;
    const onProgress = (/** @type {number} */ progress) => {
      clearTimeout(watchdog);
      watchdog = window.setTimeout(() => download.abort(new TypeError("The download has stalled.")), STALLED_MS);
      const percent = Math.floor(progress * 100) / 100;
      if (!download.signal.aborted && (progress === 0 || percent !== this.status.progress))
        this.#become("downloading", percent);
    };
    /** @type {OfflinePlay["state"]} */
    let outcome = "cut";
    try {
      onProgress(0);
      await fetchMissing({ signal: download.signal, onProgress });
      clearTimeout(watchdog);
      await this.#keepPage?.();
      download.signal.throwIfAborted();
      this.#become("downloading", 1);
      outcome = "failed";
      await PythonWorker.compile();
      outcome = "ready";
    } catch (error) {
      console.warn(error);
      if (/** @type {Error} */ (error).name === "QuotaExceededError") outcome = "no_room";
      if (error instanceof DownloadRefused) outcome = error.reason;
    }
    clearTimeout(watchdog);
    return this.#download === download ? outcome : null;
  }

  /** Also cancels a download. */
  async remove() {
    this.#download.abort();
    this.#download = new AbortController();
    this.#choice = "removed";
    this.#become("absent");
    await caches.delete(RUNTIME_CACHE);
  }

  warmUp() {
    if (this.isReady) this.#worker ??= new PythonWorker();
  }

  /** @type {(request: DeviceRequest) => Promise<Reply>} */
  async answer(request) {
    this.#worker ??= new PythonWorker();
    const worker = this.#worker;
    try {
      this.#showWait(!worker.hasStarted);
      return await askPython((text) => worker.ask({ request: text }), request);
    } catch {
      await this.check();
      if (this.isReady) this.#become("failed");
      return failure("unreachable", 0);
    } finally {
      this.#showWait(false);
    }
  }

  /** @param {boolean} isStarting */
  #showWait(isStarting) {
    if (isStarting === this.isStarting) return;
    this.isStarting = isStarting;
    this.#onChange();
  }

  /** @param {OfflinePlay["state"]} state */
  #become(state, progress = 0) {
    this.status = { ...this.status, state, progress };
    document.documentElement.dataset.offline = state;
    if (!this.isReady) {
      this.#worker?.stop();
      this.#worker = undefined;
    }
    this.#onChange();
  }

  /** `wanted`, `begun`, `removed`, or the occasions on which it has been offered. */
  get #choice() {
    return this.#storage?.getItem(CHOICE) ?? null;
  }

  set #choice(choice) {
    try {
      this.#storage?.setItem(CHOICE, choice ?? "");
    } catch {}
  }
}
