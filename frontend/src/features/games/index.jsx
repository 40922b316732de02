// Every match of the player's, at `/#/games`, with its filters as the query.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./games.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, modeName } from "../../model/words/labels.js";
import { lost, momentName, resultName, rivalName } from "../../model/words/study.js";
import { Button, classes } from "../../ui/controls.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { Select } from "../../ui/select.jsx";
import { Blank, Desk, Waiting } from "../desk.jsx";
import { resume } from "../resume.js";
import { FILTERS, GamesController } from "./controller.js";

/** @param {Shell} shell */
export function create(shell) {
  const games = new GamesController(shell);
  return {
    /** @type {(route: Route) => Screen} */
    screen({ query }) {
      games.arrive(query);
      return { view: () => <Games shell={shell} games={games} />, leave: () => games.listing?.stop() };
    },
  };
}

/** @param {{shell: Shell, games: GamesController}} props */
function Games({ shell, games }) {
  const { listing, filters, rows } = games;
  const isFiltered = String(filters) !== "";
  const isAnswered = Boolean(listing?.value || listing?.failure);
  const isEmpty = isAnswered && rows.items.length === 0;
  return (
    <Desk shell={shell} eyebrow="Gin Rummy" title="My games" parent="/" look="narrow">
      {(isFiltered || !isEmpty) && <Filters shell={shell} games={games} />}
      {listing && <CatchingUp {...listing.progress} />}
      {!isAnswered && rows.items.length === 0 && <Waiting />}
      {isEmpty && isFiltered && (
        <Blank title="None like that" buttons={<Button act={() => games.liftFilters()}>Show every match</Button>}>
          None of your matches fits these filters.
        </Blank>
      )}
      {isEmpty && !isFiltered && <NoMatches shell={shell} />}
      {rows.items.length > 0 && (
        <ol class="leaf past-matches">
          {rows.items.map((match) => (
            <Row key={match.id} shell={shell} games={games} match={match} />
          ))}
        </ol>
      )}
      {rows.hasMore && <Button act={() => games.showMore()}>Show older matches</Button>}
    </Desk>
  );
}

/** @param {{shell: Shell}} props */
function NoMatches({ shell }) {
  const buttons = [
    <Button act={() => shell.router.go("/link")}>Link a device</Button>,
    <Button class="primary" act={() => void shell.open("lobby")}>
      Play
    </Button>,
  ];
  return (
    <Blank title="No matches yet" buttons={buttons}>
      Every match that you play is kept here, hand by hand. If you have played on another device, link it to see those
      too.
    </Blank>
  );
}

/** @param {{shell: Shell, games: GamesController}} props */
function Filters({ shell, games }) {
  /** @type {[string, string][]} */
  const rivals = shell.game.snapshot.opponents.map(({ id, name }) => [id, name]);
  /** @type {(name: string, label: string, options: [string, string][]) => import("preact").JSX.Element} */
  const filter = (name, label, options) => (
    <Select
      id={`games-${name}`}
      label={label}
      options={[["", "Any"], ...options]}
      chosen={games.filters.get(name) ?? ""}
      choose={(value) => games.filter(name, value)}
    />
  );
  return (
    <div class="filters">
      {filter("opponent", "Opponent", [...rivals, ["friend", "Friends"]])}
      {filter("mode", "Mode", FILTERS.mode)}
      {filter("result", "Result", FILTERS.result)}
    </div>
  );
}

/** @param {{shell: Shell, games: GamesController, match: Schemas["PastMatch"]}} props */
function Row({ shell, games, match }) {
  const { id, result, score, started_at, hands_played, points_lost, assisted } = match;
  const rival = rivalName(shell.game.snapshot.opponents, match);
  const button = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => {
    if (games.leftBy !== id) return;
    games.leftBy = undefined;
    button.current?.focus();
  }, []);
  const mode = modeName(match);
  const isLost = shell.game.saves.peek(id)?.state === "lost";
  const isGraded = points_lost !== null && !shell.settings.current.quiet;
  const length = hands_played === 0 && result === "live" ? "First hand" : counted(hands_played, "hand");
  const play = isGraded ? `${lost(points_lost)} points lost a hand` : length;
  return (
    <li class={classes("past-match", result)} data-match={id}>
      <button ref={button} type="button" class="row" onClick={() => games.open(id)}>
        <span>
          <strong>
            <bdi>{rival}</bdi>
          </strong>{" "}
          <small>{`${mode} · ${momentName(started_at)}`}</small> <small>{assisted ? `${play}, with help` : play}</small>
        </span>{" "}
        <span>
          <span class="score">{`${score.you}–${score.opponent}`}</span>{" "}
          <small>{isLost ? "Only on this device" : resultName(match)}</small>
        </span>
      </button>
      {result === "live" && (
        <Button act={() => resume(shell, match)} aria-label={`Resume against ${rival}`}>
          Resume
        </Button>
      )}
    </li>
  );
}
