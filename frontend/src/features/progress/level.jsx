// The player's chance of beating Careful, among the opponents' own.

/** @import { Opponent, Schemas } from "../../model/types.js" */
import { opponentName } from "../../model/words/labels.js";
import { bandName, tellBasis, tellChange, tellEvenMatch, tellNoLevel } from "../../model/words/level.js";
import { chance } from "../../model/words/study.js";
import { Ladder } from "../../ui/progress.jsx";

/** @param {{level: Schemas["Level"], opponents: Opponent[]}} props */
export function Level({ level, opponents }) {
  const { chance: own, low, high, change } = level;
  if (own === null || low === null || high === null) return <p class="note">{tellNoLevel(level)}</p>;
  const rungs = Object.entries(level.opponents).map(([id, value]) => ({
    name: opponentName(opponents, id),
    figure: chance(value),
    value,
  }));
  return (
    <>
      <p class="level-figure">
        <strong>{chance(own)}</strong>{" "}
        <span>
          <b>{bandName(level)}</b>{" "}
          <small>{`Your chance of beating Careful, probably ${chance(low)} to ${chance(high)}`}</small>
        </span>
      </p>
      <Ladder
        title="The chance of beating Careful"
        you={{ figure: chance(own), value: own }}
        range={[low, high]}
        rungs={rungs}
      />
      {change && <p>{tellChange(change, opponents)}</p>}
      <p>{tellEvenMatch(level, opponents)}</p>
      <p class="note">{tellBasis(level)}</p>
    </>
  );
}
