// Numbers on show: a large figure over its label, and a table.

/** @import { ComponentChildren } from "preact" */
import "./figures.css";

/** @param {{value: ComponentChildren, label: ComponentChildren}} props */
export function Figure({ value, label }) {
  return (
    <p class="figure">
      <strong>{value}</strong> <span>{label}</span>
    </p>
  );
}

/** @param {{caption: string, columns: string[], rows: ComponentChildren[][], own?: number}} props `own` marks a row. */
export function DataTable({ caption, columns, rows, own }) {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, index) => (
          <tr aria-current={index === own || undefined}>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
