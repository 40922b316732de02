/** Smaller steps back are the two clocks drifting apart. */
const LEAST_STEP_MS = 1000;

/**
 * Makes a clock that follows the device's, but doesn't go back when its date is set back. Durations rest on it.
 * @param {() => number} date
 * @param {() => number} uptime Never goes back, but may stand still while the device sleeps.
 */
export function steadyClock(date = Date.now, uptime = () => performance.now()) {
  let last = { time: date(), uptime: uptime() };
  let offset = 0;
  return () => {
    const earliest = Math.round(last.time + uptime() - last.uptime);
    if (date() + offset < earliest - LEAST_STEP_MS) offset = earliest - date();
    last = { time: date() + offset, uptime: uptime() };
    return last.time;
  };
}
