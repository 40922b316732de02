/**
 * @import { Match, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Hub } from "./hub.js"
 * @import { Push } from "./push.js"
 */
import { dayName } from "../../model/words/labels.js";
import { Button, classes, Form } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Monogram } from "./presence.jsx";
import { PushSwitch } from "./push.jsx";
import { CodeField, NameField } from "./room.jsx";
import { fullName, isLive, isOffer, named, spaced, tellStanding, tellTally } from "./words.js";

/** @param {{shell: Shell, hub: Hub, push: Push, show: (friend: Schemas["Friend"]) => void}} props */
export function HubPanel({ shell, hub, push, show }) {
  const { name, online } = shell.game.snapshot;
  const [friends, matches] = [hub.friends?.value, hub.otherMatches];
  const hasRows = matches.length > 0 || Boolean(friends?.items.length);
  const invite = (
    <Button type="submit" form="invite" class="primary" aria-disabled={hub.isBusy} data-home>
      Invite a friend
    </Button>
  );
  return (
    <Panel title="Friends" buttons={invite}>
      {hasRows ? (
        <ul class="rows friends" aria-label="Your friends">
          {friends?.items.map((friend) => (
            <FriendRow key={friend.id} hub={hub} friend={friend} open={() => show(friend)} />
          ))}
          {matches.map((match) => (
            <MatchRow key={match.id} match={match} open={() => hub.go(match.id)} />
          ))}
        </ul>
      ) : (
        <p class={classes(!friends && "late")}>
          Send a link, and play in ten minutes or over a week, with no account. After that, one press here asks for
          another match, and the game keeps your tally.
        </p>
      )}
      {friends?.hasMore && <Button act={() => hub.showMore()}>Show more friends</Button>}
      {!online && <p class="note">No connection. Your matches with friends are shown as they last stood.</p>}
      {hasRows && <PushSwitch push={push} id="push-friends" />}
      <Form id="invite" class="invite-form" submit={(fields) => hub.invite(String(fields.get("name") ?? ""))}>
        {!name && <NameField name={null} />}
      </Form>
      <Form class="field" submit={(fields) => hub.enter(String(fields.get("code")), typedName())}>
        <CodeField id="friend-code" label="Been given a code?" />
        <Button type="submit">Open</Button>
      </Form>
    </Panel>
  );
}

function typedName() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("friend-name"))?.value;
}

/** @param {{hub: Hub, friend: Schemas["Friend"], open: () => void}} props */
function FriendRow({ hub, friend, open }) {
  const [waiting] = hub.openWith(friend);
  const { label, act } = hub.stepWith(friend);
  const name = fullName(named(friend));
  return (
    <li class={classes(waiting?.needs_you && "calling")} data-friend>
      <button type="button" class="row" onClick={open}>
        <Monogram match={named(friend)} isHere={null} />
        <span class="who">
          <strong>{name}</strong>{" "}
          <small>
            {waiting ? `${tellTally(friend)} · ` : tellTally(friend)}
            {waiting && <b>{tellStanding(waiting)}</b>}
          </small>
        </span>
      </button>
      <Button act={act} aria-label={`${label}: ${name}`}>
        {label}
      </Button>
    </li>
  );
}

/** @param {{match: Match, open: () => void}} props */
export function MatchRow({ match, open }) {
  const { invite, score } = match;
  const when = isLive(match) ? `Hand ${match.hand_number}` : dayName(match.started_at);
  return (
    <li class={classes(match.needs_you && "calling")}>
      <button type="button" class="row" onClick={open}>
        <Monogram match={match} isHere={null} />
        <span class="who">
          <strong>{invite ? `Invitation ${spaced(invite)}` : fullName(match)}</strong>{" "}
          <small>
            <b>{tellStanding(match)}</b>
            {` · ${when}`}
          </small>
        </span>{" "}
        {!invite && !isOffer(match) && <span class="score">{`${score.you}–${score.opponent}`}</span>}
      </button>
    </li>
  );
}
