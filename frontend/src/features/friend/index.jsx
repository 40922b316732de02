// Playing a friend. `/#/friend/join/CODE` is an invitation's link, and `/#/friend/ID` a match, at any stage.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./friend.css";
import { createFriendMatches } from "../../data/friend-matches.js";
import { Query } from "../query.js";
import { Guest } from "./guest.js";
import { Hub } from "./hub.js";
import { HubPanel } from "./hub.jsx";
import { Invitation, Welcome } from "./invitation.jsx";
import { Lookout } from "./lookout.js";
import { PresenceButton, PresencePanel } from "./presence.jsx";
import { ResultPanel } from "./result.jsx";
import { Arriving, Ended, Stranger } from "./room.jsx";
import { FriendSeat } from "./seat.js";
import { codeIn } from "./words.js";

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels, router } = shell;
  const matches = createFriendMatches(game);
  const lookout = new Lookout(shell, matches, document);
  const hub = new Hub(shell, matches);
  const wake = () => {
    matches.wake();
    lookout.look();
  };
  addEventListener("online", wake);
  document.addEventListener("resume", wake);
  document.addEventListener("visibilitychange", () => {
    lookout.update();
    if (!document.hidden) wake();
  });
  shell.addNotices(() => lookout.notices());

  const open = () => {
    lookout.look();
    panels.open({ name: "friend", view: () => <HubPanel shell={shell} hub={hub} lookout={lookout} /> });
  };

  /** @param {FriendSeat} seat */
  const showResult = (seat) => {
    const path = `${seat.record.path}/comparison`;
    const comparison = new Query(() => game.request("GET", path, undefined, { patient: true }), shell.redraw);
    const view = () =>
      seat.match && <ResultPanel shell={shell} seat={seat} match={seat.match} comparison={comparison} />;
    panels.closeAll();
    panels.open({ name: "result", view, onClose: () => comparison.stop() });
  };

  /** @type {(id: string) => Promise<Screen>} */
  const matchScreen = async (id) => {
    const [play] = await Promise.all([shell.load("play"), matches.load(id)]);
    const seat = new FriendSeat(shell, matches, id, showResult);
    const about = () => panels.open({ name: "presence", view: () => <PresencePanel seat={seat} /> });
    const table = play.screenOf(seat.sitting(), () => <PresenceButton seat={seat} act={about} />);
    const isAtTable = () => !seat.isStranger && Boolean(seat.match?.cards.length);
    lookout.show(id);
    seat.sitDown();
    return {
      view() {
        const { match } = seat;
        if (seat.isStranger) return <Stranger shell={shell} title="This seat is another player’s" retry={wake} />;
        if (!match) return <Arriving shell={shell} failure={seat.failure} />;
        if (match.invite) return <Invitation shell={shell} seat={seat} match={match} />;
        return isAtTable() ? table.view() : <Ended shell={shell} title={`This invitation ${ENDS[match.phase]}`} />;
      },
      keys: () => (isAtTable() && table.keys?.()) || {},
      clock: () => (isAtTable() && table.clock?.()) || null,
      menu: () => (isAtTable() && table.menu?.()) || null,
      isContested: table.isContested,
      leave() {
        table.leave?.();
        seat.leave();
        if (lookout.shownId === id) lookout.show(null);
      },
    };
  };

  /** @type {(code: string) => Screen} */
  const guestScreen = (code) => {
    const guest = new Guest(shell, matches, code);
    return { view: () => <Welcome shell={shell} guest={guest} />, leave: () => guest.leave() };
  };

  return {
    open,

    /** For a browser that has friend matches: sends the moves that were left waiting, and looks for turns. */
    async catchUp() {
      await matches.tidy(location.hash.split("/").at(-1) ?? null);
      await lookout.look();
    },

    /** @type {(route: Route) => Screen | Promise<Screen> | null} */
    screen({ path: [first, code] }) {
      if (first === "join") return code && codeIn(code) ? guestScreen(codeIn(code)) : null;
      if (first) return /^\w+$/.test(first) ? matchScreen(first) : null;
      router.replace("/");
      open();
      return null;
    },
  };
}

/** @type {Record<string, string>} */
const ENDS = { canceled: "was canceled", lapsed: "has lapsed" };
