// Progress, at `/#/progress`: the level, records, statistics and weaknesses. `/#/progress/PART` opens at one of them.

/**
 * @import { Schemas, Statistics } from "../../model/types.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./progress.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { capitalised, opponentName } from "../../model/words/labels.js";
import { Button, RivalPicker } from "../../ui/controls.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { Desk, Waiting } from "../desk.jsx";
import { Findings, together } from "../findings.js";
import { Level } from "./level.jsx";
import { keepPartInView, Part, showPart } from "./part.jsx";
import { Records } from "./records.jsx";
import { Results } from "./statistics.jsx";
import { Weaknesses } from "./weaknesses.jsx";

const BELOW_THE_LEVEL = ["records", "statistics", "weaknesses"];
const PARTS = ["level", ...BELOW_THE_LEVEL];

/** @typedef {[Schemas["Weaknesses"], Record<string, Statistics>, Schemas["Level"]]} Figures */

/** @param {Shell} shell */
export function create(shell) {
  const { game } = shell;
  const ask = () =>
    together(
      game.request("GET", "/players/me/weaknesses"),
      game.request("GET", "/players/me/stats"),
      game.request("GET", "/players/me/level"),
    );
  return {
    /**
     * @param {Route} route
     * @returns {Screen | null}
     */
    screen({ path: [part] }) {
      if (part && !PARTS.includes(part)) return null;
      game.records.refreshBests();
      /** @type {Findings<Figures>} */
      const findings = new Findings(shell, ask, ([{ pending }]) => ({ pending }));
      return {
        view: () => <Progress shell={shell} findings={findings} part={part} />,
        leave: () => findings.stop(),
      };
    },
  };
}

/** @param {{shell: Shell, findings: Findings<Figures>, part?: string}} props `part` is the one to open at. */
function Progress({ shell, findings: { value, failure, progress }, part }) {
  const { table, saves, opponents } = shell.game.snapshot;
  const latest = table ?? saves.find(({ match }) => match.mode !== "friend");
  const faced = opponents.find(({ id }) => id === latest?.match.opponent);
  const [opponent, choose] = useState(faced?.id ?? "learner");
  const [weaknesses, statistics, level] = value ?? [];
  const waiting = <Waiting failure={failure} />;
  useLayoutEffect(() => void (part && showPart(part)), [part]);
  // The figures move the parts when they come.
  useLayoutEffect(keepPartInView, [Boolean(value)]);
  return (
    <Desk shell={shell} title="Progress">
      <nav class="contents" aria-label="On this page">
        {BELOW_THE_LEVEL.map((name) => (
          <Button act={() => showPart(name)}>{capitalised(name)}</Button>
        ))}
      </nav>
      <CatchingUp {...progress} />
      <div class="parts">
        <Part name="level" title="Your level">
          {level ? <Level level={level} opponents={opponents} /> : waiting}
        </Part>
        <div class="pile-of-leaves by-opponent">
          <Part name="records" title="Records">
            <RivalPicker opponents={opponents} chosen={opponent} choose={choose} />
            <Records game={shell.game} opponent={opponent} />
          </Part>
          <Part name="statistics" title={`Statistics against ${opponentName(opponents, opponent)}`}>
            {statistics ? <Results own={statistics[opponent]} opponent={opponentName(opponents, opponent)} /> : waiting}
          </Part>
        </div>
        <Part name="weaknesses" title="Weaknesses">
          {weaknesses ? <Weaknesses router={shell.router} found={weaknesses} /> : waiting}
        </Part>
      </div>
    </Desk>
  );
}
