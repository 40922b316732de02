/** The page's end of `worker.js`. */
export class PythonWorker {
  hasStarted = false;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  #ended = new Promise((_, reject) => this.#worker.addEventListener("error", reject));

  constructor() {
    this.ask({}).catch(() => {});
  }

  /** In a worker of its own, so that no move waits for it. */
  static async compile() {
    const worker = new PythonWorker();
    await worker.ask({ compile: true }).finally(() => worker.stop());
  }

  /** @type {(message: {request?: string, compile?: true}) => Promise<string>} */
  async ask(message) {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage(message, [port2]);
    const { data } = await Promise.race([
      new Promise((resolve) => Object.assign(port1, { onmessage: resolve })),
      this.#ended,
    ]);
    port1.close();
    if (data.error) throw new Error(data.error);
    this.hasStarted = true;
    return data.reply;
  }

  stop() {
    this.#worker.terminate();
    this.#worker.dispatchEvent(new Event("error"));
  }
}
