import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clockTime } from "../model/words/labels.js";

const TICK_MS = 1000;

/** @param {{elapsedMs: () => number, isQuiet: boolean}} props In a Quiet game, a press shows it and hides it again. */
export function TableClock({ elapsedMs, isQuiet }) {
  const [isAskedFor, setAskedFor] = useState(false);
  if (!isQuiet) return <Clock elapsedMs={elapsedMs} />;
  return (
    <button type="button" class="clock-button" aria-expanded={isAskedFor} onClick={() => setAskedFor(!isAskedFor)}>
      {isAskedFor ? <Clock elapsedMs={elapsedMs} /> : "Clock"}
    </button>
  );
}

/** @param {{elapsedMs: () => number}} props It ticks by itself, so that time passing renders nothing else. */
export function Clock({ elapsedMs }) {
  const face = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => {
    /** @type {ReturnType<typeof setTimeout>} */
    let timer;
    const tick = () => {
      const [ms, element] = [elapsedMs(), face.current];
      if (element && element.textContent !== clockTime(ms)) element.textContent = clockTime(ms);
      timer = setTimeout(tick, Math.max(TICK_MS - (ms % TICK_MS), TICK_MS / 4));
    };
    tick();
    return () => clearTimeout(timer);
  });
  return <span ref={face} class="clock" role="timer" aria-label="Match time" translate={false} />;
}
