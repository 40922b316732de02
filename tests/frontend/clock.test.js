import assert from "node:assert/strict";
import { test } from "node:test";
import { steadyClock } from "../../frontend/src/data/clock.js";

test("the clock follows the device's through sleep, and runs on when its date is set back", () => {
  let [date, uptime] = [1_000_000, 0];
  const now = steadyClock(
    () => date,
    () => uptime,
  );
  const after = (dateStep, uptimeStep) => {
    [date, uptime] = [date + dateStep, uptime + uptimeStep];
    return now() - 1_000_000;
  };
  assert.deepEqual(
    [after(5000, 5000), after(60_000, 0), after(-3_600_000, 2000), after(1000, 1000)],
    [5000, 65_000, 67_000, 68_000],
  );
});
