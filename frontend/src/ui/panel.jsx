// What every panel shares: a heading, a body that may scroll, and buttons that stay in view.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Question } from "../model/types.js"
 */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { withCards } from "./cards.jsx";
import { Clock } from "./clock.jsx";
import { Button, classes, IconButton } from "./controls.jsx";
import { Notices } from "./notices.jsx";

/**
 * What the stack of panels tells each one.
 * @typedef {object} Frame
 * @property {string} name
 * @property {() => void} close
 * @property {string} [message]
 * @property {boolean} [isCovered]
 * @property {boolean} [isScreen] Closing it leaves the screen, so its button says so and a tap outside does nothing.
 * @property {{elapsedMs: () => number, isRunning: boolean} | null} [clock]
 * @property {import("./notices.jsx").Notice[]} [calls]
 */

export const PanelFrame = createContext(/** @type {Frame} */ ({ name: "", close() {} }));

/**
 * @param {object} props
 * @param {string} props.title
 * @param {ComponentChildren} [props.eyebrow] A small line above the title.
 * @param {ComponentChildren} [props.children]
 * @param {ComponentChildren} [props.buttons]
 * @param {string} [props.describedBy] The id of what a screen reader should read out with the title.
 * @param {"narrow" | "wide" | "over-hand"} [props.size] The last leaves the player's cards in view.
 * @param {boolean} [props.isReading] The body takes the focus, so that keys scroll it.
 * @param {(event: KeyboardEvent) => void} [props.onKeyDown]
 */
export function Panel({ title, eyebrow, children, buttons, size, isReading, describedBy, onKeyDown }) {
  const { name, message, close, isCovered, isScreen, clock, calls = [] } = useContext(PanelFrame);
  const titleId = `${name}-title`;
  const role = /** @type {const} */ ("region");
  const reading = isReading && { tabindex: 0, role, "aria-labelledby": titleId, "data-home": true };
  // The system's Back gesture arrives as `cancel`, and a tap on the backdrop as a click on the dialog itself.
  const dismiss = (/** @type {Event} */ event) => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    close();
  };
  return (
    <dialog
      class={classes("panel", size, isCovered && "covered")}
      data-panel={name}
      aria-labelledby={titleId}
      aria-describedby={describedBy}
      onCancel={dismiss}
      onClick={isScreen ? undefined : dismiss}
      onKeyDown={onKeyDown}
    >
      <div class="panel-head">
        <div>
          {eyebrow && <p class="eyebrow">{eyebrow}</p>}
          <h2 id={titleId}>{title}</h2>
        </div>
        {clock?.isRunning && name !== "confirm" && <Clock elapsedMs={clock.elapsedMs} />}
        <IconButton icon="close" label={isScreen ? "Leave" : "Close"} class="quiet" act={close} />
      </div>
      <div class="panel-body" {...reading}>
        {children}
      </div>
      {calls.length > 0 && !["confirm", "declare", "friend"].includes(name) && <Notices notices={calls} />}
      <div class="panel-message" id={`${name}-message`} role="status">
        {message && <p>{withCards(message)}</p>}
      </div>
      {buttons && <div class="panel-buttons">{buttons}</div>}
    </dialog>
  );
}

/** @param {Question} question */
export function QuestionPanel({ title, text, verb, onConfirm, better }) {
  const { close } = useContext(PanelFrame);
  const answer = (/** @type {() => unknown} */ act) => () => {
    close();
    act();
  };
  const buttons = (
    <>
      <Button act={close} data-home>
        Cancel
      </Button>
      <Button act={answer(onConfirm)} class={!better && "primary"}>
        {verb}
      </Button>
      {better && (
        <Button act={answer(better.act)} class="primary">
          {better.label}
        </Button>
      )}
    </>
  );
  return (
    <Panel title={title} size="narrow" describedBy="question" buttons={buttons}>
      <p id="question">{withCards(text)}</p>
    </Panel>
  );
}

/** @param {{children?: ComponentChildren}} props The screen while another is on its way. */
export function Splash({ children }) {
  return (
    <main class="splash" tabindex={-1}>
      <h1>Gin Rummy</h1>
      {children}
    </main>
  );
}
