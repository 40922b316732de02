// Buttons, switches and choices. All are native elements underneath, so keys and screen readers know them.

/** @import { ComponentChildren, ComponentProps } from "preact" */
import { ICONS } from "./art/icons.js";

/** @typedef {keyof typeof ICONS} IconName */
/** @typedef {Omit<ComponentProps<"button">, "class" | "icon" | "label"> & {act?: () => unknown, class?: string | false}} ButtonProps */

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/**
 * Looks: `primary`, `quiet`, `link`. Mark one with `data-home` to take the focus when nothing else has it, and with
 * `data-repeats` if a double tap is two presses of it, as of a button that steps along.
 * @param {ButtonProps & {icon?: IconName}} props
 */
export function Button({ act, icon, class: look, children, ...props }) {
  return (
    <button type="button" class={classes("button", look)} onClick={act && (() => void act())} {...props}>
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

/** @param {ButtonProps & {icon: IconName, label: string}} props */
export function IconButton({ act, icon, label, class: look, ...props }) {
  const className = classes("button round", look);
  return (
    <button type="button" class={className} aria-label={label} title={label} onClick={() => void act?.()} {...props}>
      <Icon name={icon} />
    </button>
  );
}

/**
 * One choice among several, as radio buttons.
 * @template {string | number} Value
 * @param {object} props
 * @param {string} props.name Unique in the document.
 * @param {ComponentChildren} props.legend
 * @param {"segments" | "tiles"} props.look
 * @param {{value: Value, label: ComponentChildren}[]} props.options
 * @param {Value} props.chosen
 * @param {(value: Value) => unknown} props.choose
 */
export function Choices({ name, legend, look, options, chosen, choose }) {
  return (
    <fieldset class={name}>
      <legend>{legend}</legend>
      <div class={look}>
        {options.map(({ value, label }) => (
          <label class="choice" key={value}>
            <input type="radio" name={name} value={value} checked={value === chosen} onChange={() => choose(value)} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/**
 * The choice of whose records or statistics to show.
 * @param {{opponents: {id: string, name: string}[], chosen: string, choose: (id: string) => unknown}} props
 */
export function RivalPicker({ opponents, ...props }) {
  const options = opponents.map(({ id, name }) => ({ value: id, label: name }));
  return <Choices name="rivals" legend="Against" look="segments" options={options} {...props} />;
}

/** @param {{id: string, label: string, hint: string, on: boolean, set: (on: boolean) => void}} props */
export function Toggle({ id, label, hint, on, set }) {
  return (
    <div class="toggle">
      <label for={id}>{label}</label>
      <small id={`${id}-hint`}>{hint}</small>
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={on}
        aria-checked={on}
        aria-describedby={`${id}-hint`}
        onChange={() => set(!on)}
      />
    </div>
  );
}

/** @param {{submit: (fields: FormData) => unknown, id?: string, class?: string, children: ComponentChildren}} props */
export function Form({ submit, ...props }) {
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  };
  return <form novalidate onSubmit={onSubmit} {...props} />;
}
