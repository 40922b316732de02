// Whether the friend is there, and what can be done if they stay away.

/**
 * @import { Match } from "../../model/types.js"
 * @import { FriendController } from "./controller.js"
 * @import { Push } from "./push.js"
 * @import { Named } from "./words.js"
 */
import { useContext } from "preact/hooks";
import { Button, classes, Icon } from "../../ui/controls.jsx";
import { Panel, PanelFrame } from "../../ui/panel.jsx";
import { PushSwitch } from "./push.jsx";
import { dayAndTime, isLive, object, subject } from "./words.js";

/** @param {{match: Named, isHere: boolean | null}} props Null shows no lamp. */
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

/** @param {{seat: FriendController, push: Push}} props */
export function PresencePanel({ seat, push }) {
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
          ? "Either of you may leave, and come back under Friends. The match keeps."
          : "This match is over."}
      </p>
      {match.claimable_at && (
        <p class="note">{`If ${object(match)} has done nothing by ${dayAndTime(match.claimable_at)}, you may claim the win.`}</p>
      )}
      {match.opponent_claimable_at && (
        <p class="note">{`If you have done nothing by ${dayAndTime(match.opponent_claimable_at)}, ${object(match)} may claim the win.`}</p>
      )}
      {isLive(match) && <PushSwitch push={push} id="push-table" />}
    </Panel>
  );
}
