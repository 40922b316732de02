// Who played better, and who was dealt better.

/**
 * @import { Failure, Schemas } from "../../model/types.js"
 * @import { Named } from "./words.js"
 */
import { signed, tellWait } from "../../model/words/coach.js";
import { classes } from "../../ui/controls.jsx";
import { leaders, shortName, tellComparison } from "./words.js";

/** @typedef {Schemas["Comparison"]} Comparison */
/** @typedef {{label: string, show: (side: Comparison["you"]) => string, leader?: "skill" | "luck"}} Measure */

/** @type {Measure[]} */
const MEASURES = [
  { label: "Points lost", show: (side) => side.points_lost.toFixed(1), leader: "skill" },
  { label: "Errors", show: (side) => String(side.errors) },
  { label: "Luck", show: (side) => signed(side.luck), leader: "luck" },
];

/** @param {{friend: Named, comparison: {value?: Comparison, failure?: Failure}, over?: string}} props */
export function SideBySide({ friend, comparison: { value, failure }, over }) {
  const waiting = failure ? tellWait(failure) : "The coach is going over both players’ moves…";
  /** @type {(measure: Measure, side: "you" | "opponent") => import("preact").JSX.Element} */
  const cell = ({ show, leader }, side) => (
    <td class={classes(value && leader && leaders(value)[leader] === side && "ahead")}>
      {value ? show(value[side]) : "–"}
    </td>
  );
  return (
    <div class="side-by-side">
      <p role="status">{value ? tellComparison(value, friend) : waiting}</p>
      <table aria-label="The two players compared">
        <thead>
          <tr>
            <th scope="col">You</th>
            <td />
            <th scope="col">{shortName(friend)}</th>
          </tr>
        </thead>
        <tbody>
          {MEASURES.map((measure) => (
            <tr>
              {cell(measure, "you")}
              <th scope="row">{measure.label}</th>
              {cell(measure, "opponent")}
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        {over && `Over ${over}. `}Points lost are what errors cost, so fewer is better. Luck is what the deals and the
        stock gave beyond the average. Both are a model’s estimates.
      </small>
    </div>
  );
}
