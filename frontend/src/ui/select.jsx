import "./select.css";

/**
 * One choice among too many to lay side by side.
 * @param {{id: string, label: string, options: [value: string, label: string][], chosen: string, choose: (value: string) => unknown}} props
 */
export function Select({ id, label, options, chosen, choose }) {
  return (
    <div class="select">
      <label class="field-label" for={id}>
        {label}
      </label>
      <select id={id} class="field-input" value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
