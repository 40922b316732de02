/**
 * @import { Match } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Hub } from "./hub.js"
 */
import { dayName } from "../../model/words/labels.js";
import { inSentence, withKind } from "../../model/words/names.js";
import { Button, classes, Form } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { inOrderOfNeed } from "./hub.js";
import { Monogram } from "./presence.jsx";
import { CodeField, NameField } from "./room.jsx";
import { isLive, spaced, tellStanding } from "./words.js";

/** @param {{shell: Shell, hub: Hub}} props */
export function HubPanel({ shell, hub }) {
  const { name, saves, online } = shell.game.snapshot;
  const matches = inOrderOfNeed(saves);
  const invite = (
    <Button type="submit" form="invite" class="primary" aria-disabled={hub.isBusy} data-home data-once>
      Invite a friend
    </Button>
  );
  return (
    <Panel title="Play a friend" buttons={invite}>
      {matches.length > 0 ? (
        <ul class="rows friends" aria-label="Your matches with friends">
          {matches.map((match) => (
            <Row key={match.id} match={match} open={() => hub.go(match.id)} />
          ))}
        </ul>
      ) : (
        <p>
          Send a link, and play in ten minutes or over a week, with no account. Afterwards, see who played better and
          who was dealt better.
        </p>
      )}
      {!online && <p class="note">No connection. Your matches with friends are shown as they last stood.</p>}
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

/** @param {{match: Match, open: () => void}} props */
function Row({ match, open }) {
  const { invite, score } = match;
  const when = isLive(match) ? `Hand ${match.hand_number}` : dayName(match.started_at);
  return (
    <li class={classes(match.needs_you && "calling")}>
      <button type="button" class="row" onClick={open}>
        <Monogram match={match} isHere={null} />
        <span class="who">
          <strong>
            {invite
              ? `Invitation ${spaced(invite)}`
              : withKind(inSentence(match.opponent_name, "Your friend"), match.opponent_kind)}
          </strong>{" "}
          <small>
            <b>{tellStanding(match)}</b>
            {` · ${when}`}
          </small>
        </span>{" "}
        {!invite && <span class="score">{`${score.you}–${score.opponent}`}</span>}
      </button>
    </li>
  );
}
