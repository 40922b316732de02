// Points lost by kind of error, each with its way to drills and to the course, and over time.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { useState } from "preact/hooks";
import { dayName } from "../../model/words/labels.js";
import { lost, tellPointsLost } from "../../model/words/study.js";
import { withCards } from "../../ui/cards.jsx";
import { Button } from "../../ui/controls.jsx";
import { Bar, Trend } from "../../ui/progress.jsx";
import { Select } from "../../ui/select.jsx";

const NOTHING_YET =
  "Finish a few hands. The coach will sort your errors by kind, and show which cost you most and how to cure them.";

/** @param {{router: Shell["router"], found: Schemas["Weaknesses"]}} props */
export function Weaknesses({ router, found }) {
  if (found.points_lost === null) return <p class="empty">{NOTHING_YET}</p>;
  const made = found.kinds.filter(({ errors }) => errors > 0);
  if (made.length === 0) return <p class="empty">The coach has found no error in your play.</p>;
  return (
    <>
      <p class="note">{`${tellPointsLost(found)} Open a kind of error for its cure.`}</p>
      <Kinds router={router} kinds={made} />
      {found.trend.length > 1 && <OverTime trend={found.trend} kinds={made} />}
    </>
  );
}

/** @param {{router: Shell["router"], kinds: Schemas["Weakness"][]}} props The costliest first. */
function Kinds({ router, kinds }) {
  return (
    <div class="kinds">
      {kinds.map(({ kind, title, lesson, points_lost, errors }, index) => (
        <details key={kind} data-kind={kind} open={index === 0}>
          <summary>
            <span>
              {title} <small>{errors === 1 ? "once" : `${errors} times`}</small>
            </span>{" "}
            <strong>{lost(points_lost)}</strong>
            <Bar value={points_lost} most={kinds[0].points_lost} />
          </summary>
          <p>{withCards(lesson)}</p>
          <div class="cures">
            <Button icon="target" act={() => router.go(`/drills?kind=${kind}`)}>
              Practise these
            </Button>
            <Button icon="learn" act={() => router.go(`/course?kind=${kind}`)}>
              Take the lesson
            </Button>
          </div>
        </details>
      ))}
    </div>
  );
}

/** @param {Pick<Schemas["Weaknesses"], "trend" | "kinds">} props */
function OverTime({ trend, kinds }) {
  const [kind, choose] = useState("");
  /** @type {[string, string][]} */
  const options = kinds.map((each) => [each.kind, each.title]);
  const runs = trend.map(({ ended_at, hands, points_lost, by_kind }) => ({
    when: dayName(ended_at),
    hands,
    points: kind ? (by_kind[kind] ?? 0) : points_lost,
  }));
  return (
    <>
      <Select
        id="trend-kind"
        label="Over time"
        options={[["", "Every kind"], ...options]}
        chosen={kind}
        choose={choose}
      />
      <Trend
        title={["Points lost a hand", <small> The same play loses more against a stronger opponent.</small>]}
        runs={runs}
      />
    </>
  );
}
