// Any position: set up at `/#/board`, and ranked on the table at `/#/board/LINE`. `?assumed=KS9D` names the discards
// that were the coach's guess.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Ranking } from "./set-up.js"
 */
import "./board.css";
import { Button } from "../../ui/controls.jsx";
import { Blank, Desk, Waiting } from "../desk.jsx";
import { Query } from "../query.js";
import { BoardController } from "./controller.js";
import { addressOf, guessedIn, SetUp, unescaped } from "./set-up.js";
import { SetUpScreen } from "./set-up-view.jsx";
import { BoardTable } from "./view.jsx";

/** @param {Shell} shell */
export function create(shell) {
  const { router, game } = shell;
  /** @type {Ranking | null} On its way from the set-up to the table, with what was assumed, which a line doesn't keep. */
  let own = null;
  let setUpVisit = 0;
  const setUp = new SetUp(shell, (ranking, guessed) => {
    if (router.visit !== setUpVisit) return;
    own = ranking;
    router.go(addressOf(ranking, guessed));
  });

  /** @type {(line: string, query: string) => Screen} */
  function ranked(line, query) {
    const isOwn = own?.position === line;
    let board = isOwn && own ? new BoardController(shell, own, guessedIn(query, own)) : null;
    own = null;
    /** @type {Query<Ranking> | null} */
    const asking = board
      ? null
      : new Query(
          () => game.request("POST", "/tools/analysis", { position: line }),
          (result) => {
            if (result.ok) board = new BoardController(shell, result.value, guessedIn(query, result.value));
            if (result.ok || result.retryAfterMs !== undefined) return shell.redraw();
            setUp.keepDamaged(line, result);
            router.replace("/board");
          },
        );
    const edit = () => {
      if (isOwn) return router.up("/board");
      if (board) setUp.load(board.ranking, board.guessed);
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
      keys: () => (board ? { ...board.table.keys(), l: () => board && shell.open("evidence", board.subject) } : {}),
      leave: () => asking?.stop(),
    };
  }

  return {
    /** @type {(route: Route) => Screen} */
    screen({ path, query }) {
      if (router.isInContest) return { view: () => <Closed shell={shell} /> };
      if (path.length) return ranked(unescaped(path.join("/")), String(query));
      setUpVisit = router.visit;
      return { view: () => <SetUpScreen shell={shell} setUp={setUp} /> };
    },
  };
}

/** @param {{shell: Shell}} props */
function Closed({ shell }) {
  return (
    <Desk shell={shell} title="The board" look="narrow">
      <Blank title="Not during this match" buttons={<Button act={() => void shell.open("lobby")}>New match</Button>}>
        A Ranked or friend match is played without the coach. The board opens when it is over, or with another kind of
        match on your table.
      </Blank>
    </Desk>
  );
}
