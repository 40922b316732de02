// Friends. `/#/friend/join/CODE` is an invitation's link, and `/#/friend/ID` a match, at any stage.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 */
import "./friend.css";
import { Query } from "../query.js";
import { FriendController } from "./controller.js";
import { Friendship } from "./friendship.js";
import { FriendshipPanel } from "./friendship.jsx";
import { Guest } from "./guest.js";
import { Hub } from "./hub.js";
import { HubPanel } from "./hub.jsx";
import { Invitation, Welcome } from "./invitation.jsx";
import { Offer } from "./offer.jsx";
import { PresenceButton, PresencePanel } from "./presence.jsx";
import { Push } from "./push.js";
import { Reminders } from "./reminders.js";
import { ResultPanel } from "./result.jsx";
import { Arriving, Ended, Stranger } from "./room.jsx";
import { codeIn, isOffer } from "./words.js";

const FINISHED_LOADED = 5;

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels, router } = shell;
  const reminders = new Reminders(shell, document);
  const hub = new Hub(shell);
  const push = new Push(shell, window);
  push.start();
  document.addEventListener("visibilitychange", () => reminders.update());
  shell.addCalls(() => reminders.notices());
  reminders.update();
  shell.redraw();

  const open = () => {
    game.saves.loadFinished({ opponent: "friend", mode: "friend" }, FINISHED_LOADED);
    const view = () => <HubPanel shell={shell} hub={hub} push={push} show={showFriend} />;
    panels.open({ name: "friend", view, onClose: () => hub.leave() });
    hub.arrive();
  };

  /** @param {Schemas["Friend"]} friend */
  const showFriend = (friend) => {
    const friendship = new Friendship(shell, friend, () => hub.friends?.read());
    const view = () => <FriendshipPanel shell={shell} hub={hub} friendship={friendship} />;
    panels.open({ name: "friendship", view, onClose: () => friendship.leave() });
  };

  /** @param {FriendController} seat */
  const showResult = (seat) => {
    const ask = () => game.request("GET", `/friend-matches/${seat.id}/comparison`, undefined, { patient: true });
    const comparison = new Query(ask, shell.redraw);
    const id = seat.match?.friend;
    const friend = id ? new Query(() => game.request("GET", `/players/me/friends/${id}`), shell.redraw) : null;
    const view = () =>
      seat.match && (
        <ResultPanel shell={shell} seat={seat} match={seat.match} comparison={comparison} friend={friend?.value} />
      );
    const onClose = () => {
      comparison.stop();
      friend?.stop();
    };
    panels.closeAll();
    panels.open({ name: "result", view, onClose });
  };

  /** @type {(id: string) => Promise<Screen>} */
  const matchScreen = async (id) => {
    const [play] = await Promise.all([shell.load("play"), game.saves.load(id)]);
    const seat = new FriendController(shell, id, showResult, document, navigator.wakeLock);
    const about = () => panels.open({ name: "presence", view: () => <PresencePanel seat={seat} push={push} /> });
    const dealt = () => (seat.match?.cards.length ? seat.save : null);
    const table = play.screenOf(dealt, seat.kind, () => <PresenceButton seat={seat} act={about} />);
    const retry = () => void seat.showPresence();
    const onShown = () => {
      seat.onVisibilityChange();
      if (!document.hidden) push.clear(id);
    };
    document.addEventListener("visibilitychange", onShown);
    reminders.shownId = id;
    seat.arrive().then(() => push.clear(id));
    return {
      view() {
        const { match, save } = seat;
        if (seat.isStranger) return <Stranger shell={shell} title="This seat is another player’s" retry={retry} />;
        if (!match) return <Arriving shell={shell} failure={seat.failure} />;
        if (dealt()) return table.view();
        const stands = match.phase === "inviting" && save?.state !== "lost";
        if (stands && match.invite) return <Invitation shell={shell} seat={seat} match={match} />;
        if (stands) return <Offer shell={shell} seat={seat} match={match} push={push} />;
        if (isOffer(match))
          return (
            <Ended
              shell={shell}
              title={`This offer ${ENDS[match.phase]}`}
              text="Either of you can ask again, under Friends."
            />
          );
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
