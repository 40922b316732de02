// A finished hand on the table, at `/#/replay/matches/ID/HAND`. `?step=N` begins there, `?try=N` tries that move again,
// and `?on=N` plays on from it.

/**
 * @import { Study } from "../../model/study.js"
 * @import { Failure, Keys, Result, Review } from "../../model/types.js"
 * @import { Clock, Route, Screen, Shell } from "../shell.js"
 * @import { HandInMatch } from "./hand-in-match.js"
 */
import { pathOf } from "../../data/api.js";
import { isInPlay } from "../../data/index.js";
import { decisionAt } from "../../model/study.js";
import { tellWait } from "../../model/words/coach.js";
import { Button } from "../../ui/controls.jsx";
import { Splash } from "../../ui/panel.jsx";
import { together } from "../findings.js";
import { Query } from "../query.js";
import { ReplayController } from "./controller.js";
import { handInMatch } from "./hand-in-match.js";
import { PlayOn } from "./play-on.js";
import { compareEndings, lookCloser, PlayOnTable } from "./play-on-view.jsx";
import { ReplayTable } from "./view.jsx";

const ADDRESS = /^((?:friend-)?matches\/[\w-]+)\/(\d+)$/;

/** @typedef {{study: Study, about: HandInMatch, address: string, clock: () => Clock | null}} LoadedHand */

/** @param {Shell} shell */
export function create(shell) {
  const { hands, router, game } = shell;
  return {
    /**
     * @param {string} path The match's place in the API.
     * @param {number} hand
     * @param {{step?: number, tryAgain?: number, playOn?: number}} start Moves count from 0.
     */
    open(path, hand, { step, tryAgain, playOn } = {}) {
      const start = Object.entries({ on: playOn, try: tryAgain, step: step || undefined }).find(
        ([, at]) => at !== undefined,
      );
      router.go(`/replay${path}/${hand}${start ? `?${start.join("=")}` : ""}`);
    },

    /**
     * @param {Route} route
     * @returns {Screen | null}
     */
    screen({ path: parts, query }) {
      const [, match, hand] = ADDRESS.exec(parts.join("/")) ?? [];
      if (!match) return null;
      // Back from playing on, or from the board, is to the table and not to the panel that led there.
      shell.panels.closeAll(["evidence"]);
      const [path, number] = [`/${match}`, Number(hand)];
      const clock = () => {
        const save = game.snapshot.table;
        return save && path === save.match.path && isInPlay(save) ? game.clockOf(save) : null;
      };
      const review = () => (query.has("on") ? reviewWithStock(shell, path, number) : hands.review(path, number));
      /** @type {Screen | undefined} */
      let shown;
      const loading = new Query(
        () => together(review(), hands.analysis(path, number), handInMatch(shell, path, number)),
        (result) => {
          if (result.ok) {
            const [review, analysis, about] = result.value;
            const loaded = { study: { review, analysis }, about, address: `/replay${path}/${number}`, clock };
            const from = query.has("on") && decisionAt(loaded.study, Number(query.get("on")));
            shown = from ? playingOn(shell, loaded, from.move_index) : replaying(shell, loaded, query);
          }
          shell.redraw();
        },
      );
      return {
        view: () => (shown ? shown.view() : <Wait failure={loading.failure} leave={() => router.up()} />),
        keys: () => shown?.keys?.() ?? {},
        clock,
        leave() {
          loading.stop();
          shown?.leave?.();
        },
      };
    },
  };
}

/**
 * A review that an earlier release saved in the browser has no stock, and is fetched again.
 * @type {(shell: Shell, path: string, number: number) => Promise<Result<Review>>}
 */
async function reviewWithStock({ hands, game }, path, number) {
  const saved = await hands.review(path, number);
  return saved.ok && !saved.value.deal.stock
    ? game.request("GET", `${pathOf({ path })}/hands/${number}/review`)
    : saved;
}

/** @type {(shell: Shell, hand: LoadedHand, query: URLSearchParams) => Screen} */
function replaying(shell, { study, about, address, clock }, query) {
  const { router } = shell;
  const player = new ReplayController(shell, study, about);
  if (query.has("try")) player.tryAgain(Number(query.get("try")));
  else player.goTo(Number(query.get("step")));
  /** @param {string} destination Back from there finds this step. */
  const goTo = (destination) => () => {
    router.rewrite(`${address}?${player.replay.attempt ? "try" : "step"}=${player.replay.step}`);
    router.go(destination);
  };
  const lookCloser = () => {
    const { subject, decision, boardLine } = player;
    const playOn = decision && goTo(`${address}?on=${decision.move_index}`);
    shell.open("evidence", {
      ...subject,
      ways: { playOn, board: boardLine ? goTo(`/board/${boardLine}`) : undefined },
    });
  };
  return {
    view: () => <ReplayTable shell={shell} player={player} clock={clock()} lookCloser={lookCloser} />,
    keys: () => ({ ...keysOf(player), l: lookCloser }),
  };
}

/** @type {(shell: Shell, hand: LoadedHand, from: number) => Screen} */
function playingOn(shell, { study, about }, from) {
  const onEnd = () => shell.panels.top ?? compareEndings(shell, playing);
  /** @type {PlayOn} */
  const playing = new PlayOn(shell, study, about, { from, onEnd });
  return {
    view: () => <PlayOnTable shell={shell} playing={playing} />,
    keys: () => ({ ...playing.table.keys(), l: () => lookCloser(shell, playing) }),
    leave: () => playing.stop(),
  };
}

/**
 * @param {ReplayController} player
 * @returns {Keys}
 */
function keysOf(player) {
  if (player.isTrying) return player.table.keys();
  return {
    ...player.table.readingKeys(),
    ArrowLeft: () => player.stepBy(-1),
    ArrowRight: () => player.stepBy(1),
    Home: () => player.goTo(0),
    End: () => player.goTo(player.replay.review.moves.length),
    e: () => player.goToNextError(),
    v: () => player.toggleOpponentCards(),
  };
}

/** @param {{failure?: Failure, leave: () => void}} props */
function Wait({ failure, leave }) {
  const missing = "There is no such hand among your matches. A replay opens only for the player who played it.";
  const reason = failure && (failure.retryAfterMs === undefined ? missing : tellWait(failure));
  return (
    <Splash>
      <p role="status" class={reason ? undefined : "late"}>
        {reason ?? "Laying out the cards…"}
      </p>
      {failure && <Button act={leave}>Back</Button>}
    </Splash>
  );
}
