// A finished hand on the table, at `/#/replay/matches/ID/HAND`, with `?step=N` or `?try=N` to begin there.

/**
 * @import { Failure, Keys, Result } from "../../model/types.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import { elapsedMs, hasEnded } from "../../data/index.js";
import { tellWait } from "../../model/words/coach.js";
import { opponentName } from "../../model/words/labels.js";
import { Button } from "../../ui/controls.jsx";
import { Splash } from "../../ui/panel.jsx";
import { together } from "../findings.js";
import { Query } from "../query.js";
import { ReplayController } from "./controller.js";
import { ReplayTable } from "./view.jsx";

const ADDRESS = /^((?:friend-)?matches\/[\w-]+)\/(\d+)$/;

/** @param {Shell} shell */
export function create(shell) {
  const { hands, router, game } = shell;
  return {
    /**
     * @param {string} path The match's place in the API.
     * @param {number} hand
     * @param {{step?: number, tryAgain?: number}} start Moves count from 0.
     */
    open(path, hand, { step, tryAgain } = {}) {
      const query = tryAgain === undefined ? (step ? `?step=${step}` : "") : `?try=${tryAgain}`;
      router.go(`/replay${path}/${hand}${query}`);
    },

    /**
     * @param {Route} route
     * @returns {Screen | null}
     */
    screen({ path: parts, query }) {
      const [, match, hand] = ADDRESS.exec(parts.join("/")) ?? [];
      if (!match) return null;
      const [path, number] = [`/${match}`, Number(hand)];
      const fetchAll = async () => {
        const found = await together(hands.review(path, number), hands.analysis(path, number), matchAt(shell, path));
        if (!found.ok) return found;
        const [review, analysis, about] = found.value;
        return { ok: /** @type {const} */ (true), value: new ReplayController(shell, { review, analysis }, about) };
      };
      const toBoard = () => {
        const { boardLine, replay } = loading.value ?? {};
        if (!boardLine) return;
        router.rewrite(`/replay${path}/${number}?step=${replay?.step}`);
        router.go(`/board/${boardLine}`);
      };
      /** @type {Query<ReplayController>} */
      const loading = new Query(fetchAll, (result) => {
        if (result.ok && query.has("try")) result.value.tryAgain(Number(query.get("try")));
        else if (result.ok) result.value.goTo(Number(query.get("step")));
        shell.redraw();
      });
      const clock = () => {
        const save = game.snapshot.table;
        const isRunning = save && path === `/matches/${save.match.id}` && !hasEnded(save.match) && !save.lost;
        return isRunning ? { elapsedMs: () => elapsedMs(save), isRunning } : null;
      };
      return {
        view: () =>
          loading.value ? (
            <ReplayTable shell={shell} player={loading.value} clock={clock()} toBoard={toBoard} />
          ) : (
            <Wait failure={loading.failure} leave={() => router.up()} />
          ),
        keys: () => (loading.value ? keysOf(loading.value) : {}),
        clock,
        leave: () => loading.stop(),
      };
    },
  };
}

/**
 * @param {Shell} shell
 * @param {string} path
 * @returns {Promise<Result<{opponent: string, isContested: boolean}>>}
 */
async function matchAt({ game, router }, path) {
  const { table, opponents } = game.snapshot;
  const isAtTable = table && path === `/matches/${table.match.id}`;
  const found = isAtTable ? { ok: /** @type {const} */ (true), value: table.match } : await game.request("GET", path);
  if (!found.ok) return found;
  const match = found.value;
  const isFriend = path.startsWith("/friend-");
  const opponent = isFriend ? (match.opponent_name ?? "Friend") : opponentName(opponents, match.opponent);
  const isContested = router.isInContest || ((isFriend || match.mode === "ranked") && !hasEnded(match));
  return { ok: true, value: { opponent, isContested } };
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
