/**
 * @import { MatchRecord, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { DealReport } from "./check.js"
 */
import { written } from "../../model/words/cards.js";
import { chips, withCards } from "../../ui/cards.jsx";
import { classes, Icon } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Query } from "../query.js";
import { canCheckDeals, checkDeals } from "./check.js";

const PART_NAMES = {
  you: "Your cards",
  opponent: "Their cards",
  upcard: "Upcard",
  stock: "Drawn from the stock",
  seen: "What this browser showed you",
};
const NEEDS_HTTPS = "This check needs HTTPS: over plain HTTP, browsers withhold SHA-256.";

/** @param {Shell} shell */
export function create({ game, panels, hands }) {
  /** @type {(record: MatchRecord) => Promise<Result<DealReport>>} */
  const check = async ({ path, match }) => {
    if (!canCheckDeals()) return { ok: false, code: "needs_https", message: NEEDS_HTTPS };
    const results = await Promise.all(match.hands.map((hand) => hands.review(path, hand.number)));
    const reviews = results.flatMap((result) => (result.ok ? [result.value] : []));
    const sightings = (await game.saves.load(match.id))?.sightings;
    return results.find((result) => !result.ok) ?? { ok: true, value: await checkDeals(match, reviews, sightings) };
  };
  return {
    /** @param {MatchRecord} record Of a match that has ended. */
    open(record) {
      const report = new Query(
        () => check(record),
        (result) => panels.report("check-deal", result.ok ? null : result.message),
      );
      panels.open({ name: "check-deal", view: () => <Check report={report.value} />, onClose: () => report.stop() });
    },
  };
}

/** @param {{report?: DealReport}} props */
function Check({ report }) {
  return (
    <Panel title="Check the deal" isReading>
      {report && (
        <p class={classes("honour", !report.agrees && "failed")}>
          <Icon name={report.ok ? "check" : "warning"} />
          {verdictOf(report)}
        </p>
      )}
      {report?.ok && report.unseen.length > 0 && (
        <p>{`For ${handsNamed(report.unseen)}, which this browser didn’t see in play, it has only the server’s account.`}</p>
      )}
      <p>
        Every shuffle in a match follows from one piece of text, its seed. Before the first card, the server sealed the
        seed by showing its SHA-256 fingerprint. Your own browser can now redo the rest.
      </p>
      {report && <Workings {...report} />}
      <p class="note">This shows that the deals were fixed from the start. It doesn’t show how the seed was picked.</p>
    </Panel>
  );
}

/** @param {DealReport} report */
function verdictOf({ ok, agrees, unseen }) {
  if (!agrees) return "This match does not agree with its seal.";
  if (!ok) return "This browser saw none of the match in play, so it can’t vouch for it. Check it where you played it.";
  return unseen.length > 0 ? "No card that this browser saw was moved." : "No card was moved after the match began.";
}

/** @param {number[]} numbers */
function handsNamed(numbers) {
  return `${numbers.length > 1 ? "hands" : "hand"} ${new Intl.ListFormat("en-GB").format(numbers.map(String))}`;
}

/** @param {{term: string, text: string}} props */
function Entry({ term, text }) {
  return (
    <>
      <dt>{term}</dt>
      <dd>
        <code>{text}</code>
      </dd>
    </>
  );
}

/** @param {DealReport} report */
function Workings({ seed, isFirstSeat, commitment, hands }) {
  const top = hands[0]?.top;
  const [first, second] = isFirstSeat ? ["you", "your opponent"] : ["your opponent", "you"];
  return (
    <>
      <h3>The seed fits its seal</h3>
      <dl>
        <Entry term="The seal" text={commitment.promised} />
        <Entry term="The seed" text={seed} />
        <Entry term="Its SHA-256, worked out here" text={commitment.computed} />
      </dl>
      {!commitment.ok && <p>These two fingerprints should be the same, and are not.</p>}
      {top && (
        <>
          <h3>The seed gives the cards that were dealt</h3>
          <p>
            Each card gets the fingerprint of “seed:hand:card”, and the lowest goes on top. Ten go to {first}, ten to{" "}
            {second}, one is turned up, and the rest are the stock.{" "}
            {withCards(`Hand 1 began with ${written(top.card)}:`)}
          </p>
          <dl>
            <Entry term="The text" text={top.text} />
            <Entry term="Its SHA-256" text={top.hash} />
          </dl>
          <div>{hands.map(handCheck)}</div>
        </>
      )}
    </>
  );
}

/** @param {DealReport["hands"][number]} hand */
function handCheck({ number, ok, parts }) {
  return (
    <details>
      <summary>
        <Icon name={ok ? "check" : "warning"} />
        {`Hand ${number} ${ok ? "agrees" : "does not agree"}`}
      </summary>
      <dl>
        {parts.map(({ name, expected, actual, ok: agrees }) => (
          <>
            <dt>{PART_NAMES[name]}</dt>
            <dd>
              {chips(expected)}
              {!agrees && ["but the cards dealt were ", chips(actual)]}
            </dd>
          </>
        ))}
      </dl>
    </details>
  );
}
