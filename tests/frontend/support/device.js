import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { askPython } from "../../../frontend/src/data/device/requests.js";
import { PYTHON } from "./server.js";

const ANSWER_EACH_LINE = `
import sys
from gin_rummy.local import Device
device = Device()
for line in sys.stdin:
    print(device.answer(line), flush=True)
`;

/** The Python that a browser runs in a worker, run natively. */
export function startDevice() {
  const child = spawn(PYTHON, ["-X", "utf8", "-c", ANSWER_EACH_LINE], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = [];
  createInterface({ input: child.stdout }).on("line", (line) => waiting.shift()(line));
  const python = (request) => new Promise((resolve) => waiting.push(resolve) && child.stdin.write(`${request}\n`));
  return {
    status: { state: "ready" },
    isReady: true,
    get isBusy() {
      return waiting.length > 0;
    },
    answer: (request) => askPython(python, request),
    warmUp() {},
    check() {},
    mayOffer: () => false,
    stop: () => child.kill(),
  };
}
