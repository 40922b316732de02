// Playing a friend. `/#/friend/join/CODE` is an invitation's link, and `/#/friend/ID` a match, at any stage.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./friend.css";
import { Query } from "../query.js";
import { FriendController } from "./controller.js";
import { Guest } from "./guest.js";
import { Hub } from "./hub.js";
import { HubPanel } from "./hub.jsx";
import { Invitation, Welcome } from "./invitation.jsx";
import { PresenceButton, PresencePanel } from "./presence.jsx";
import { Reminders } from "./reminders.js";
import { ResultPanel } from "./result.jsx";
import { Arriving, Ended, Stranger } from "./room.jsx";
import { codeIn } from "./words.js";

const FINISHED_LOADED = 5;

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels, router } = shell;
  const reminders = new Reminders(shell, document);
  const hub = new Hub(shell);
  document.addEventListener("visibilitychange", () => reminders.update());
  shell.addCalls(() => reminders.notices());
  reminders.update();
  shell.redraw();

  const open = () => {
    game.saves.loadFinished({ opponent: "friend", mode: "friend" }, FINISHED_LOADED);
    panels.open({ name: "friend", view: () => <HubPanel shell={shell} hub={hub} /> });
  };

  /** @param {FriendController} seat */
  const showResult = (seat) => {
    const ask = () => game.request("GET", `/friend-matches/${seat.id}/comparison`, undefined, { patient: true });
    const comparison = new Query(ask, shell.redraw);
    const view = () =>
      seat.match && <ResultPanel shell={shell} seat={seat} match={seat.match} comparison={comparison} />;
    panels.closeAll();
    panels.open({ name: "result", view, onClose: () => comparison.stop() });
  };

  /** @type {(id: string) => Promise<Screen>} */
  const matchScreen = async (id) => {
    const [play] = await Promise.all([shell.load("play"), game.saves.load(id)]);
    const seat = new FriendController(shell, id, showResult, document);
    const about = () => panels.open({ name: "presence", view: () => <PresencePanel seat={seat} /> });
    const dealt = () => (seat.match?.cards.length ? seat.save : null);
    const table = play.screenOf(dealt, seat.kind, () => <PresenceButton seat={seat} act={about} />);
    const retry = () => void seat.showPresence();
    const onShown = () => document.hidden || retry();
    document.addEventListener("visibilitychange", onShown);
    reminders.shownId = id;
    seat.arrive();
    return {
      view() {
        const { match, save } = seat;
        if (seat.isStranger) return <Stranger shell={shell} title="This seat is another player’s" retry={retry} />;
        if (!match) return <Arriving shell={shell} failure={seat.failure} />;
        if (dealt()) return table.view();
        if (match.invite && save?.state !== "lost") return <Invitation shell={shell} seat={seat} match={match} />;
        return <Ended shell={shell} title={`This invitation ${ENDS[match.phase]}`} />;
      },
      keys: () => (dealt() && table.keys?.()) || {},
      clock: () => (dealt() && table.clock?.()) || null,
      menu: () => (dealt() && table.menu?.()) || null,
      isContested: table.isContested,
      leave() {
        table.leave?.();
        seat.leave();
        document.removeEventListener("visibilitychange", onShown);
        if (reminders.shownId === id) reminders.shownId = null;
      },
    };
  };

  /** @type {(code: string) => Screen} */
  const guestScreen = (code) => {
    const guest = new Guest(shell, code);
    return { view: () => <Welcome shell={shell} guest={guest} />, leave: () => guest.leave() };
  };

  return {
    open,
    waiting: () => reminders.waiting(),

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
const ENDS = { canceled: "was canceled", lapsed: "has lapsed", inviting: "was lost by the server" };
