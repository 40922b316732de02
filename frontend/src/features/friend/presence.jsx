// Whether the friend is there, and what can be done if they stay away.

/**
 * @import { Match } from "../../model/types.js"
 * @import { FriendController } from "./controller.js"
 */
import { useContext } from "preact/hooks";
import { Button, classes, Icon } from "../../ui/controls.jsx";
import { Panel, PanelFrame } from "../../ui/panel.jsx";
import { dayAndTime, isLive, object, subject } from "./words.js";

/** @param {{match: Match, isHere: boolean | null}} props Null shows no lamp. */
export function Monogram({ match, isHere }) {
  const [initial] = /^\p{L}\p{M}*/u.exec(match.opponent_name ?? "") ?? [];
  return (
    <span class={classes("monogram", isHere !== null && (isHere ? "here" : "away"))} aria-hidden="true">
      {initial ? <span translate={false} data-initial={initial.toUpperCase()} /> : <Icon name="friend" />}
    </span>
  );
}

/** @param {FriendController} seat */
function presenceAt(seat) {
  const match = /** @type {Match} */ (seat.match);
  const isHere = seat.isFriendHere;
  if (isHere === null) return { match, isHere, label: subject(match) };
  return { match, isHere, label: `${subject(match)} is ${isHere ? "here" : "away"}` };
}

/** @param {{seat: FriendController, act: () => void}} props */
export function PresenceButton({ seat, act }) {
  const { match, isHere, label } = presenceAt(seat);
  return (
    <button type="button" class="button round presence" aria-label={label} title={label} onClick={act}>
      <Monogram match={match} isHere={isHere} />
    </button>
  );
}

/** @param {{seat: FriendController}} props */
export function PresencePanel({ seat }) {
  const { close } = useContext(PanelFrame);
  if (!seat.match) return null;
  const { match, label } = presenceAt(seat);
  const isClaimable = match.allows.includes("claim");
  const buttons = (
    <>
      {isLive(match) && !isClaimable && <Button act={() => seat.askToResign()}>Resign</Button>}
      <Button act={close} class={!isClaimable && "primary"} data-home>
        Back
      </Button>
      {isClaimable && (
        <Button act={() => seat.claim()} class="primary">
          Claim the win
        </Button>
      )}
    </>
  );
  return (
    <Panel title={label} size="narrow" describedBy="presence-text" buttons={buttons}>
      <p id="presence-text">
        {isLive(match)
          ? "Either of you may leave, and come back under Play a friend. The match keeps."
          : "This match is over."}
      </p>
      {isLive(match) && (
        <p class="note">
          {match.claimable_at
            ? `If ${object(match)} has done nothing by ${dayAndTime(match.claimable_at)}, you may claim the win.`
            : "A player who has waited three days for the other may claim the win."}
        </p>
      )}
    </Panel>
  );
}
