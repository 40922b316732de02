import { Button, Form } from "./controls.jsx";

/** @param {{name: string | null, label?: string, save: (name: string) => unknown}} props */
export function NameForm({ name, label = "Your name on the Top 10s", save }) {
  return (
    <Form class="field" submit={(fields) => save(String(fields.get("name")))}>
      <label class="field-label" for="player-name">
        {label}
      </label>
      <input
        class="field-input"
        id="player-name"
        name="name"
        autocomplete="nickname"
        placeholder={name ?? "Anonymous"}
      />
      <Button type="submit">Save name</Button>
    </Form>
  );
}
