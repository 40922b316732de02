// An offer, as each of the two friends sees it.

/**
 * @import { Match } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { FriendController } from "./controller.js"
 * @import { Push } from "./push.js"
 */
import { dayName } from "../../model/words/labels.js";
import { Button } from "../../ui/controls.jsx";
import { PushSwitch } from "./push.jsx";
import { Room } from "./room.jsx";
import { object, subject, whatIsAsked } from "./words.js";

/** @param {{shell: Shell, seat: FriendController, match: Match, push: Push}} props */
export function Offer({ shell, seat, match, push }) {
  const room = { shell, cards: [null, null], notices: shell.notices(seat.save) };
  const stands = `The offer stands until ${dayName(match.lapses_at ?? "")}.`;
  if (match.asked_by === "opponent") {
    const buttons = (
      <>
        <Button act={() => seat.cancel("You have declined.")}>Decline</Button>
        <Button class="primary" act={() => seat.accept()} data-home>
          Accept
        </Button>
      </>
    );
    return (
      <Room {...room} title={`${subject(match)} asks for ${whatIsAsked(match)}`} buttons={buttons}>
        <p class="note">{stands}</p>
      </Room>
    );
  }
  const buttons = (
    <>
      <Button act={() => seat.cancel("Your offer is withdrawn.")}>Withdraw offer</Button>
      <Button act={() => void shell.open("lobby")}>Play the computer</Button>
    </>
  );
  const title = `You have asked ${object(match)} for ${whatIsAsked(match)}`;
  return (
    <Room {...room} title={title} line="Waiting for them to accept…" buttons={buttons}>
      <p class="note">{`${stands} You may leave, and you’ll be told when they answer.`}</p>
      <div class="room-text">
        <PushSwitch push={push} id="push-offer" />
      </div>
    </Room>
  );
}
