// How a hand tends to end after a move: a bar with the wins on the left, and the same in words.

/** @import { Schemas } from "../model/types.js" */
import "./endings.css";
import { chance } from "../model/words/study.js";

/** @type {[keyof Schemas["Endings"], string][]} */
const ENDINGS = [
  ["gin", "Your gin"],
  ["knock", "Your knock wins"],
  ["undercutting", "You undercut them"],
  ["canceled", "No score"],
  ["loss", "Their gin or knock"],
  ["undercut", "You are undercut"],
];
/** A smaller chance would read as 0%. */
const LEAST_SHOWN = 0.005;

/** @param {{endings?: Schemas["Endings"] | null}} props */
export function Endings({ endings }) {
  if (!endings) return null;
  const likely = ENDINGS.filter(([ending]) => endings[ending] >= LEAST_SHOWN);
  return (
    <div class="endings">
      <div class="endings-bar" aria-hidden="true">
        {likely.map(([ending]) => (
          <i data-ending={ending} style={{ flexGrow: 100 * endings[ending] }} />
        ))}
      </div>
      <ul aria-label="How it ends">
        {likely.map(([ending, name]) => (
          <li>
            <i data-ending={ending} />
            <span>{`${name} `}</span>
            <strong>{chance(endings[ending])}</strong>
          </li>
        ))}
      </ul>
    </div>
  );
}
