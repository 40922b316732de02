import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const LOCAL_PYTHON = fileURLToPath(new URL("../../../.venv/bin/python", import.meta.url));
export const PYTHON = process.env.PYTHON ?? (existsSync(LOCAL_PYTHON) ? LOCAL_PYTHON : "python3");

/** The server that pytest lends to every file, or else one for this file. Each test makes players of its own. */
export async function anyServer() {
  return process.env.SERVER_URL ? { url: process.env.SERVER_URL, stop() {} } : startServer();
}

/** Starts the real server on an empty database of its own, which can be lost or put back to a backup. */
export async function startServer() {
  const directory = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "gin-rummy-"));
  const port = await freePort();
  const script = fileURLToPath(new URL("server.py", import.meta.url));
  const child = spawn(PYTHON, [script, port, join(directory, "test.sqlite3")], {
    env: { ...process.env, GIN_RUMMY_RATE_LIMITS: "off" },
    stdio: ["pipe", "ignore", "pipe"],
  });
  let log = "";
  const waiting = [];
  createInterface({ input: child.stderr }).on("line", (line) => {
    if (line === "done") waiting.shift()();
    else log += `${line}\n`;
  });
  const tell = (command) => new Promise((done) => waiting.push(done) && child.stdin.write(`${command}\n`));

  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/healthz`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`The server did not start:\n${log}`);
    await pause(50);
  }
  return {
    url,
    get log() {
      return log;
    },
    seed: (seed) => tell(`seed ${seed}`),
    backUp: () => tell("save backup"),
    restore: () => tell("load backup"),
    loseAll: () => tell("load empty"),
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(directory, { recursive: true });
    },
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return String(port);
}
