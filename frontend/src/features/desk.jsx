// A full screen that is read rather than played: a heading, a body that scrolls, and buttons that stay in view.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Failure } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 */
import "./desk.css";
import { withCards } from "../ui/cards.jsx";
import { classes, IconButton } from "../ui/controls.jsx";
import { Notices } from "../ui/notices.jsx";

/**
 * @param {object} props
 * @param {Pick<Shell, "router" | "notices">} props.shell
 * @param {string} props.title
 * @param {string} [props.eyebrow]
 * @param {string | null} [props.parent] Where Back leads if the screen was reached by a link. Null gives no Back.
 * @param {ComponentChildren} [props.corner] At the end of the heading.
 * @param {string} [props.look] A class for the body. With "narrow" it is one column.
 * @param {string | null} [props.message] Reports on the last thing tried.
 * @param {ComponentChildren} [props.buttons]
 * @param {ComponentChildren} props.children
 */
export function Desk({
  shell,
  title,
  eyebrow = "Improve",
  parent = "/improve",
  corner,
  look,
  message,
  buttons,
  children,
}) {
  return (
    <main class="desk" tabindex={-1}>
      <div class="desk-head">
        {parent && <IconButton icon="back" label="Back" act={() => shell.router.up(parent)} />}
        <div>
          <p class="eyebrow">{eyebrow}</p>
          <h1 id="desk-title">{title}</h1>
        </div>
        {corner}
      </div>
      <section class={classes("desk-body", look)} tabindex={0} aria-labelledby="desk-title" data-home>
        {children}
      </section>
      <div class="desk-foot">
        <Notices notices={shell.notices()} />
        <div class="desk-message" role="status">
          {message && <p>{withCards(message)}</p>}
        </div>
        {buttons && <div class="desk-buttons">{buttons}</div>}
      </div>
    </main>
  );
}

/** @param {{title?: string, class?: string, children: ComponentChildren}} props One sheet lying on the desk. */
export function Leaf({ title, class: look, children }) {
  return (
    <div class={classes("leaf", look)}>
      {title && <h2>{title}</h2>}
      {children}
    </div>
  );
}

/** @param {{title: string, children: ComponentChildren, buttons?: ComponentChildren}} props Nothing yet, and what to do. */
export function Blank({ title, children, buttons }) {
  return (
    <Leaf title={title} class="blank">
      <p>{children}</p>
      {buttons && <div class="desk-buttons">{buttons}</div>}
    </Leaf>
  );
}

/** @param {{failure?: Failure}} props */
export function Waiting({ failure }) {
  const reason =
    failure?.code === "unreachable"
      ? "This needs a connection, and will open as soon as there is one."
      : failure?.message;
  return (
    <p class={classes("empty", !reason && "late")} role="status">
      {reason ?? "One moment…"}
    </p>
  );
}
