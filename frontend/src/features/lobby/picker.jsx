// The choice of opponent and mode, in the lobby and in New match.

/**
 * @import { Match, Opponent } from "../../model/types.js"
 * @import { LobbyController } from "./controller.js"
 */
import { useEffect, useRef } from "preact/hooks";
import { Button, Choices, Form } from "../../ui/controls.jsx";

/** @type {[Match["mode"], string, string][]} */
const MODES = [
  ["ranked", "Ranked", "Counts for the Top\u00a010s."],
  ["practice", "Practice", "With hints and undo."],
  ["numbered", "Numbered", "Same deals for everyone."],
];

/** @param {{lobby: LobbyController, opponents: Opponent[], id: string}} props `id` is for the form's Play button. */
export function MatchPicker({ lobby, opponents, id }) {
  return (
    <Form id={id} class="picker" submit={() => lobby.startDraft()}>
      <Choices
        name="opponents"
        legend="Your opponent"
        look="tiles"
        options={opponents.map(({ id: value, name, description }, index) => ({
          value,
          label: [<Strength level={index + 1} levels={opponents.length} />, described(name, description)],
        }))}
        chosen={lobby.draft.opponent}
        choose={(opponent) => lobby.change({ opponent })}
      />
      <p class="note about-opponent">{opponents.find(({ id }) => id === lobby.draft.opponent)?.description}</p>
      <Choices
        name="modes"
        legend="Kind of match"
        look="tiles"
        options={MODES.map(([value, name, line]) => ({ value, label: described(name, line) }))}
        chosen={lobby.draft.mode}
        choose={(mode) => lobby.change({ mode })}
      />
      {lobby.draft.mode === "numbered" && (
        <NumberField value={lobby.draft.number} set={(number) => lobby.change({ number })} />
      )}
    </Form>
  );
}

/** @param {{lobby: LobbyController, form: string}} props */
export function PlayButton({ lobby, form }) {
  return (
    <Button type="submit" form={form} class="primary" aria-disabled={lobby.isStarting} data-home>
      Play
    </Button>
  );
}

/**
 * @param {string} name
 * @param {string} line
 */
function described(name, line) {
  return (
    <>
      <strong>{name}</strong> <small>{line}</small>
    </>
  );
}

/** @param {{level: number, levels: number}} props */
function Strength({ level, levels }) {
  return (
    <span class="strength" aria-hidden="true">
      {Array.from({ length: levels }, (_, index) => (
        <i class={index < level ? "filled" : undefined} />
      ))}
    </span>
  );
}

/** @param {{value: string, set: (value?: string) => void}} props */
function NumberField({ value, set }) {
  const field = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => void field.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div class="field" ref={field}>
      <label class="field-label" for="match-number">
        Match number
      </label>
      <input
        class="field-input"
        id="match-number"
        inputmode="numeric"
        autocomplete="off"
        value={value}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
      <Button act={() => set()}>Today’s</Button>
    </div>
  );
}
