// Points lost by kind of error and over time, at `/#/weaknesses`.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Screen, Shell } from "../shell.js"
 */
import "./weaknesses.css";
import { useState } from "preact/hooks";
import { dayName } from "../../model/words/labels.js";
import { lastHands, lost } from "../../model/words/study.js";
import { withCards } from "../../ui/cards.jsx";
import { Button } from "../../ui/controls.jsx";
import { Bar, CatchingUp, Standing, Trend } from "../../ui/progress.jsx";
import { Select } from "../../ui/select.jsx";
import { Blank, Desk, Leaf, Waiting } from "../desk.jsx";
import { Findings } from "../findings.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @returns {Screen} */
    screen() {
      /** @type {Findings<Schemas["Weaknesses"]>} */
      const findings = new Findings(
        shell,
        () => shell.game.request("GET", "/players/me/weaknesses"),
        ({ pending }) => ({ pending }),
      );
      return { view: () => <Weaknesses shell={shell} findings={findings} />, leave: () => findings.stop() };
    },
  };
}

/** @param {{shell: Shell, findings: Findings<Schemas["Weaknesses"]>}} props */
function Weaknesses({ shell, findings: { value, failure, progress } }) {
  return (
    <Desk shell={shell} title="Weaknesses">
      <CatchingUp {...progress} />
      {!value && <Waiting failure={failure} />}
      {value?.points_lost === null && progress.pending === 0 && <NoHands shell={shell} />}
      {value && value.points_lost !== null && (
        <div class="leaves weaknesses">
          <Leaf>
            <Standing
              value={value.points_lost}
              scale={value.points_lost_scale}
              over={lastHands(value.hands)}
              outdated={value.outdated}
            />
          </Leaf>
          <Kinds shell={shell} kinds={value.kinds} />
          <OverTime {...value} />
        </div>
      )}
    </Desk>
  );
}

/** @param {{shell: Shell}} props */
function NoHands({ shell: { router } }) {
  const buttons = [
    <Button act={() => router.go("/drills/today")}>Today’s position</Button>,
    <Button class="primary" act={() => router.home()}>
      Play
    </Button>,
  ];
  return (
    <Blank title="Nothing to go on yet" buttons={buttons}>
      Finish a few hands. The coach will sort your errors by kind, and show which cost you most and how to cure them.
    </Blank>
  );
}

/** @param {Schemas["Weaknesses"]} props */
function OverTime({ trend, kinds, points_lost_scale }) {
  const [kind, choose] = useState("");
  if (trend.length < 2) {
    return (
      <Leaf title="Over time">
        <p class="note">Play a few more hands, and your progress will be drawn here.</p>
      </Leaf>
    );
  }
  /** @type {[string, string][]} */
  const made = kinds.filter(({ errors }) => errors > 0).map((each) => [each.kind, each.title]);
  const runs = trend.map(({ ended_at, hands, points_lost, by_kind }) => ({
    when: dayName(ended_at),
    hands,
    points: kind ? (by_kind[kind] ?? 0) : points_lost,
  }));
  return (
    <Leaf title="Over time">
      <Select
        id="trend-kind"
        label="Kind of error"
        options={[["", "Every kind"], ...made]}
        chosen={kind}
        choose={choose}
      />
      <Trend
        title={["Points lost a hand", <small> Lower is better.</small>]}
        runs={runs}
        scale={kind ? undefined : points_lost_scale}
      />
    </Leaf>
  );
}

/** @param {{shell: Shell, kinds: Schemas["Weakness"][]}} props The costliest first. */
function Kinds({ shell, kinds }) {
  const made = kinds.filter(({ errors }) => errors > 0);
  return (
    <Leaf title="Where the points go" class="kinds">
      <p class="note">
        {made.length
          ? "Points lost a hand, by kind of error. Open one for its lesson."
          : "The coach has found no error in your play."}
      </p>
      <div>
        {made.map(({ kind, title, lesson, points_lost, errors }, index) => (
          <details key={kind} data-kind={kind} open={index === 0}>
            <summary>
              <span>
                {title} <small>{errors === 1 ? "once" : `${errors} times`}</small>
              </span>{" "}
              <strong>{lost(points_lost)}</strong>
              <Bar value={points_lost} most={made[0].points_lost} />
            </summary>
            <p>{withCards(lesson)}</p>
            <Button icon="target" act={() => shell.router.go(`/drills?kind=${kind}`)}>
              Practise these
            </Button>
          </details>
        ))}
      </div>
    </Leaf>
  );
}
