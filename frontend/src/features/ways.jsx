/** @import { IconName } from "../ui/controls.jsx" */
import "./ways.css";
import { Icon } from "../ui/controls.jsx";

/**
 * @typedef {object} Way A row that leads somewhere.
 * @property {IconName} icon
 * @property {string} title
 * @property {string} line
 * @property {(() => unknown) | null} act Null while the way is closed.
 * @property {boolean} [isDone]
 */

/** @param {{title?: string, ways: Way[]}} props Draws nothing if there are no ways. */
export function Ways({ title, ways }) {
  if (ways.length === 0) return null;
  return (
    <div class="leaf ways-on">
      {title && <h2>{title}</h2>}
      {ways.map(({ icon, title, line, act, isDone }) => (
        <button type="button" class="row" aria-disabled={!act} onClick={() => void act?.()}>
          <Icon name={icon} />
          <span>
            <strong>{title}</strong> <small>{line}</small>
          </span>
          <Icon name={isDone ? "check" : act ? "forward" : "lock"} />
        </button>
      ))}
    </div>
  );
}
