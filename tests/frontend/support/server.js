import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const LOCAL_PYTHON = fileURLToPath(new URL("../../../.venv/bin/python", import.meta.url));
export const PYTHON = process.env.PYTHON ?? (existsSync(LOCAL_PYTHON) ? LOCAL_PYTHON : "python3");

/** The server that pytest lends to every file, or else one for this file. Each test makes players of its own. */
export async function anyServer() {
  return process.env.SERVER_URL ? { url: process.env.SERVER_URL, stop() {} } : startServer();
}

/** Starts the real server on an empty database. */
export async function startServer() {
  const directory = mkdtempSync(join(tmpdir(), "gin-rummy-"));
  const port = await freePort();
  const database = `sqlite:///${join(directory, "test.sqlite3")}`;
  const child = spawn(PYTHON, ["-m", "gin_rummy", "serve", "--port", port, "--database-url", database], {
    env: { ...process.env, GIN_RUMMY_RATE_LIMITS: "off" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });

  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/healthz`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`The server did not start:\n${log}`);
    await pause(50);
  }
  return {
    url,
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
