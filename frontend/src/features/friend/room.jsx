// The screens on the way to a friend's table, and those for when there is no way there.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Failure } from "../../model/types.js"
 * @import { Notice } from "../../ui/notices.jsx"
 * @import { Shell } from "../shell.js"
 */
import { useState } from "preact/hooks";
import { Card } from "../../ui/cards.jsx";
import { Button, classes, Form, IconButton } from "../../ui/controls.jsx";
import { CallNotices, Notices } from "../../ui/notices.jsx";
import { Splash } from "../../ui/panel.jsx";
import { LinkController } from "../linking.js";

/**
 * @param {object} props
 * @param {Shell} props.shell
 * @param {ComponentChildren} props.title
 * @param {ComponentChildren} [props.line] Under the title.
 * @param {(string | null)[]} [props.cards] Fanned above it.
 * @param {string} [props.look]
 * @param {Notice[]} [props.notices]
 * @param {ComponentChildren} [props.children]
 * @param {ComponentChildren} props.buttons
 */
export function Room({ shell, title, line, cards, look, notices, children, buttons }) {
  return (
    <main class={classes("foyer room", look)} tabindex={-1}>
      <IconButton icon="menu" label="Menu" class="quiet" act={() => void shell.open("menu")} />
      <section class="room-body" tabindex={0} aria-labelledby="room-title">
        <header>
          {cards && (
            <div class="emblem">
              {cards.map((card, index) => (
                <Card card={card} style={{ "--index": index - (cards.length - 1) / 2 }} />
              ))}
            </div>
          )}
          <h1 id="room-title">{title}</h1>
          {line && <p class="room-line">{line}</p>}
        </header>
        {children}
      </section>
      {notices ? <Notices notices={notices} /> : <CallNotices />}
      <div class="room-buttons">{buttons}</div>
    </main>
  );
}

/** @param {{name: string | null}} props */
export function NameField({ name }) {
  return (
    <div class="field single">
      <label class="field-label" for="friend-name">
        Your name (optional)
      </label>
      <input
        class="field-input"
        id="friend-name"
        name="name"
        autocomplete="nickname"
        defaultValue={name ?? ""}
        aria-describedby="friend-name-hint"
      />
      <small id="friend-name-hint">Your friend sees it, and so would a Top 10 that you enter.</small>
    </div>
  );
}

/** @param {{id: string, label: string}} props */
export function CodeField({ id, label }) {
  return (
    <>
      <label class="field-label" for={id}>
        {label}
      </label>
      <input
        class="field-input code"
        id={id}
        name="code"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
      />
    </>
  );
}

/** @param {{shell: Shell, failure?: Failure | null}} props */
export function Arriving({ shell, failure }) {
  return (
    <Splash>
      <p role="status" class={failure ? undefined : "late"}>
        {failure ? "This will open by itself as soon as the server answers." : "Finding your table…"}
      </p>
      {failure && <Button act={() => shell.router.replace("/")}>Not now</Button>}
    </Splash>
  );
}

/** @param {{shell: Shell, title: string, text?: string}} props */
export function Ended({ shell, title, text = "Its link and code no longer work. A new one takes a moment." }) {
  const buttons = (
    <>
      <Button act={() => void shell.open("lobby")}>Play the computer</Button>
      <Button class="primary" act={() => void shell.open("friend")}>
        Friends
      </Button>
    </>
  );
  return (
    <Room shell={shell} title={title} cards={[null, null]} buttons={buttons}>
      <p class="room-text">{text}</p>
    </Room>
  );
}

/** @param {{shell: Shell, title: string, retry: () => void}} props For a link that is opened as somebody else. */
export function Stranger({ shell, title, retry }) {
  const [link] = useState(() => new LinkController(shell, { onLinked: retry }));
  const join = (/** @type {FormData} */ fields) => Object.assign(link, { typed: String(fields.get("code")) }).join();
  const advice = link.isLinked
    ? "Linked. If no table appears, the seat is somebody else’s."
    : "If it wasn’t you, ask your friend for a new link.";
  const buttons = (
    <>
      <Button act={() => shell.router.replace("/")}>Not now</Button>
      <Button type="submit" form="bring-seat" class="primary">
        Link a device
      </Button>
    </>
  );
  return (
    <Room shell={shell} title={title} cards={[null, null]} buttons={buttons}>
      <div class="room-text">
        <p>
          <strong>Was that you, somewhere else?</strong> Each browser is a player of its own, and a chat app opens links
          in its own browser.
        </p>
        <p>
          To bring your seat here, go back to where you first opened it, and get a code from Menu, Settings, Your
          player, Link a device.
        </p>
        <Form id="bring-seat" class="field single" submit={join}>
          <CodeField id="seat-code" label="The code that it shows" />
        </Form>
        <p class="note" role="status">
          {link.message ?? advice}
        </p>
      </div>
    </Room>
  );
}
