// An invitation, as its host and its guest see it.

/**
 * @import { Match } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Guest } from "./guest.js"
 * @import { FriendController } from "./controller.js"
 */
import { dayName } from "../../model/words/labels.js";
import { inSentence, withKind } from "../../model/words/names.js";
import { Button, Form } from "../../ui/controls.jsx";
import { QrCode } from "../../ui/qr.jsx";
import { ShareField } from "../../ui/share.jsx";
import { useSharedAddress } from "../home-network.jsx";
import { Arriving, Ended, NameField, Room, Stranger } from "./room.jsx";
import { inviteLink, spaced } from "./words.js";

/** @param {{shell: Shell, seat: FriendController, match: Match}} props */
export function Invitation({ shell, seat, match }) {
  const { address, isReachable, help } = useSharedAddress();
  const code = match.invite ?? "";
  const url = inviteLink(address, code);
  const text = `${inSentence(shell.game.snapshot.name, "A friend")} invites you to a match of gin rummy.`;
  const buttons = (
    <>
      <Button act={() => seat.askToCancel()}>Withdraw invitation</Button>
      <Button act={() => void shell.open("lobby")}>Play the computer</Button>
    </>
  );
  return (
    <Room
      shell={shell}
      look="inviting"
      title="Invite a friend"
      line="Waiting for them to join…"
      notices={shell.notices(seat.save)}
      buttons={buttons}
    >
      {help}
      <div class="invitation">
        <ShareField id="invite-link" label="Send this link" text={url} share={{ title: "Gin Rummy", text, url }} />
        {isReachable && <QrCode text={url} label="The link, as a QR code to scan" />}
        <p class="invite-code">
          <small>{`Or they can ${isReachable ? "scan the square, or " : ""}type this code under Friends`}</small>{" "}
          <strong translate={false} aria-hidden="true" data-invite={code}>
            {spaced(code)}
          </strong>
          <span class="spoken">{[...code].join(" ")}</span>
        </p>
      </div>
      <p class="note">{`The seat is kept until ${dayName(match.lapses_at ?? "")}. Play the computer meanwhile, and you’ll be told when they join.`}</p>
    </Room>
  );
}

/** @param {{shell: Shell, guest: Guest}} props */
export function Welcome({ shell, guest }) {
  const { value: invite, failure } = guest.invite;
  if (guest.isTaken) return <Stranger shell={shell} title="That seat is taken" retry={() => guest.lookAgain()} />;
  if (failure && failure.retryAfterMs === undefined)
    return <Ended shell={shell} title="This invitation isn’t open" text={failure.message} />;
  if (!invite?.open) return <Arriving shell={shell} failure={failure} />;
  const buttons = (
    <>
      <Button type="submit" form="join" class="primary" aria-disabled={guest.isJoining} data-home>
        Join
      </Button>
      <Button class="quiet" icon="rules" act={() => void shell.open("rules")}>
        Rules
      </Button>
    </>
  );
  return (
    <Room
      shell={shell}
      look="welcome"
      cards={["7C", "7D", "7H", null, null]}
      title={
        <>
          <small>{`${withKind(inSentence(invite.host_name, "A friend"), invite.host_kind)} invites you to`}</small> Gin
          Rummy
        </>
      }
      line="Ten cards each. First to a hundred."
      buttons={buttons}
    >
      <Form id="join" submit={(fields) => guest.join(String(fields.get("name")))}>
        <NameField name={shell.game.snapshot.name} />
        <p class="room-problem" role="status">
          {guest.problem}
        </p>
      </Form>
    </Room>
  );
}
