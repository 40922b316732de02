// Every match of the player's, at `/#/history`, with its filters as the query.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./history.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, modeName } from "../../model/words/labels.js";
import { lost, momentName, resultName, rivalName } from "../../model/words/study.js";
import { Button, classes } from "../../ui/controls.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { Select } from "../../ui/select.jsx";
import { Blank, Desk, Waiting } from "../desk.jsx";
import { resume } from "../resume.js";
import { FILTERS, HistoryController } from "./controller.js";

/** @param {Shell} shell */
export function create(shell) {
  const history = new HistoryController(shell);
  return {
    /** @type {(route: Route) => Screen} */
    screen({ query }) {
      history.arrive(query);
      return { view: () => <History shell={shell} history={history} />, leave: () => history.listing?.stop() };
    },
  };
}

/** @param {{shell: Shell, history: HistoryController}} props */
function History({ shell, history }) {
  const { listing, filters } = history;
  const isFiltered = String(filters) !== "";
  const isEmpty = listing?.value?.items.length === 0;
  return (
    <Desk shell={shell} title="History" look="narrow">
      {(isFiltered || !isEmpty) && <Filters shell={shell} history={history} />}
      {listing && <CatchingUp {...listing.progress} />}
      {!listing?.value && <Waiting failure={listing?.failure} />}
      {isEmpty && isFiltered && (
        <Blank title="None like that" buttons={<Button act={() => history.liftFilters()}>Show every match</Button>}>
          None of your matches fits these filters.
        </Blank>
      )}
      {isEmpty && !isFiltered && <NoMatches shell={shell} />}
      {listing?.value && !isEmpty && (
        <ol class="leaf past-matches">
          {listing.value.items.map((match) => (
            <Row key={match.id} shell={shell} history={history} match={match} />
          ))}
        </ol>
      )}
      {listing?.value?.hasMore && <Button act={() => history.showMore()}>Show older matches</Button>}
    </Desk>
  );
}

/** @param {{shell: Shell}} props */
function NoMatches({ shell }) {
  const buttons = [
    <Button act={() => shell.router.go("/link")}>Link a device</Button>,
    <Button class="primary" act={() => shell.router.home()}>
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

/** @param {{shell: Shell, history: HistoryController}} props */
function Filters({ shell, history }) {
  /** @type {[string, string][]} */
  const rivals = shell.game.snapshot.opponents.map(({ id, name }) => [id, name]);
  /** @type {(name: string, label: string, options: [string, string][]) => import("preact").JSX.Element} */
  const filter = (name, label, options) => (
    <Select
      id={`history-${name}`}
      label={label}
      options={[["", "Any"], ...options]}
      chosen={history.filters.get(name) ?? ""}
      choose={(value) => history.filter(name, value)}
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

/** @param {{shell: Shell, history: HistoryController, match: Schemas["PastMatch"]}} props */
function Row({ shell, history, match }) {
  const { id, result, score, started_at, hands_played, points_lost, assisted } = match;
  const rival = rivalName(shell.game.snapshot.opponents, match);
  const button = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => {
    if (history.leftBy !== id) return;
    history.leftBy = undefined;
    button.current?.focus();
  }, []);
  const mode = modeName(match);
  const play = points_lost === null ? counted(hands_played, "hand") : `${lost(points_lost)} points lost a hand`;
  return (
    <li class={classes("past-match", result)} data-match={id}>
      <button ref={button} type="button" class="row" onClick={() => history.open(id)}>
        <span>
          <strong>
            <bdi>{rival}</bdi>
          </strong>{" "}
          <small>{`${mode} · ${momentName(started_at)}`}</small> <small>{assisted ? `${play}, with help` : play}</small>
        </span>{" "}
        <span>
          <span class="score">{`${score.you}–${score.opponent}`}</span> <small>{resultName(match)}</small>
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
