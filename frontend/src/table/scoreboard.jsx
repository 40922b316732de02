import { useLayoutEffect, useRef } from "preact/hooks";
import { glideMs } from "./motion.js";

const WINNING_SCORE = 100;

/** @param {{score: {you: number, opponent: number}, opponent: string, open?: () => void}} props */
export function Scoreboard({ score, opponent, open }) {
  return (
    <button type="button" class="scoreboard" title="Score sheet" onClick={() => open?.()} inert={!open}>
      <Row name="You" points={score.you} />
      <Row name={opponent} points={score.opponent} />
      <span class="spoken">First to {WINNING_SCORE}. Score sheet</span>
    </button>
  );
}

/** @param {{name: string, points: number}} props */
function Row({ name, points }) {
  return (
    <>
      <span class="player">{name}</span>{" "}
      <span class="progress">
        <i style={{ transform: `scaleX(${Math.min(points / WINNING_SCORE, 1)})` }} />
      </span>
      <RunningCount value={points} />
      <small aria-hidden="true">/{WINNING_SCORE}</small>{" "}
    </>
  );
}

/** @param {{value: number}} props Runs up to a new value, point by point. */
function RunningCount({ value }) {
  const face = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(value);
  useLayoutEffect(() => {
    const [from, began, duration] = [shown.current, performance.now(), 3 * glideMs()];
    let frame = 0;
    const step = () => {
      const share = duration && value > from ? Math.min((performance.now() - began) / duration, 1) : 1;
      shown.current = Math.round(from + (value - from) * share);
      if (face.current) face.current.textContent = String(shown.current);
      if (share < 1) frame = requestAnimationFrame(step);
    };
    step();
    return () => cancelAnimationFrame(frame);
  }, [value]);
  return <strong ref={face} translate={false} />;
}
