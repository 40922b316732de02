// Any position: set up at `/#/board`, and ranked on the table at `/#/board/LINE`.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Ranking } from "./set-up.js"
 */
import "./board.css";
import { Desk, Waiting } from "../desk.jsx";
import { Query } from "../query.js";
import { BoardController } from "./controller.js";
import { SetUp, unescaped } from "./set-up.js";
import { SetUpScreen } from "./set-up-view.jsx";
import { BoardTable } from "./view.jsx";

/** @param {Shell} shell */
export function create(shell) {
  const { router, game } = shell;
  /** @type {Ranking | null} On its way from the set-up to the table, with what was assumed, which a line doesn't keep. */
  let own = null;
  let setUpVisit = 0;
  const setUp = new SetUp(shell, (ranking) => {
    if (router.visit !== setUpVisit) return;
    own = ranking;
    router.go(`/board/${ranking.position}`);
  });

  /** @type {(line: string) => Screen} */
  function ranked(line) {
    const isOwn = own?.position === line;
    let board = isOwn && own ? new BoardController(shell, own) : null;
    own = null;
    /** @type {Query<Ranking> | null} */
    const asking = board
      ? null
      : new Query(
          () => game.request("POST", "/tools/analysis", { position: line }),
          (result) => {
            if (result.ok) board = new BoardController(shell, result.value);
            if (result.ok || result.retryAfterMs !== undefined) return shell.redraw();
            setUp.keepDamaged(line, result);
            router.replace("/board");
          },
        );
    const edit = () => {
      if (isOwn) return router.up("/board");
      if (board) setUp.load(board.ranking);
      router.go("/board");
    };
    return {
      view: () =>
        board ? (
          <BoardTable shell={shell} board={board} edit={edit} />
        ) : (
          <Desk shell={shell} title="The board" look="narrow">
            <Waiting failure={asking?.failure} />
          </Desk>
        ),
      keys: () => board?.table.keys() ?? {},
      leave: () => asking?.stop(),
    };
  }

  return {
    /** @type {(route: Route) => Screen} */
    screen({ path }) {
      if (path.length) return ranked(unescaped(path.join("/")));
      setUpVisit = router.visit;
      return { view: () => <SetUpScreen shell={shell} setUp={setUp} /> };
    },
  };
}
