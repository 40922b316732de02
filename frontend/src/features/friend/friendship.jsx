/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { Friendship } from "./friendship.js"
 * @import { Hub } from "./hub.js"
 */
import { counted } from "../../model/words/labels.js";
import { inSentence } from "../../model/words/names.js";
import { momentName, resultName } from "../../model/words/study.js";
import { Button, Form } from "../../ui/controls.jsx";
import { Figure } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { MatchRow } from "./hub.jsx";
import { accept, offer } from "./offers.js";
import { SideBySide } from "./side-by-side.jsx";
import { fullName, named, shortName, tellTally } from "./words.js";

/** @param {{shell: Shell, hub: Hub, friendship: Friendship}} props */
export function FriendshipPanel({ shell, hub, friendship }) {
  const { friend, matches, comparison } = friendship;
  const offers = hub.openWith(friend).filter(({ phase }) => phase === "inviting");
  const theirs = offers.find(({ needs_you }) => needs_you === "offer");
  const past = matches.value?.[1];
  const hands = comparison.value?.hands;
  const buttons = (
    <>
      <Button act={() => friendship.askToRemove()}>Remove</Button>
      <Button class="primary" act={() => (theirs ? accept(shell, theirs) : offer(shell, friend.id))}>
        {theirs ? "Accept" : "Play"}
      </Button>
    </>
  );
  return (
    <Panel eyebrow={tellTally(friend)} title={fullName(named(friend))} isReading buttons={buttons}>
      <div class="final">
        <Figure value={friend.won} label="You" />
        <span class="sign">–</span>
        <Figure value={friend.lost} label={shortName(named(friend))} />
      </div>
      {hands !== 0 && (
        <SideBySide friend={named(friend)} comparison={comparison} over={hands ? counted(hands, "hand") : undefined} />
      )}
      <ul class="rows friends" aria-label="Your matches together">
        {offers.map((match) => (
          <MatchRow key={match.id} match={match} open={() => hub.go(match.id)} />
        ))}
        {past?.items.map((match) => (
          <PastRow key={match.id} match={match} open={() => hub.go(match.id)} />
        ))}
      </ul>
      {matches.failure && <p class="note">{matches.failure.message}</p>}
      {past?.hasMore && <Button act={() => friendship.showOlder()}>Show older matches</Button>}
      <Form class="field" submit={(fields) => friendship.rename(String(fields.get("name")))}>
        <label class="field-label" for="nickname">
          Your own name for them, which only you see
        </label>
        <input
          class="field-input"
          id="nickname"
          name="name"
          autocomplete="off"
          defaultValue={friend.name === friend.own_name ? "" : (friend.name ?? "")}
          placeholder={inSentence(friend.own_name, "")}
        />
        <Button type="submit">Save</Button>
      </Form>
    </Panel>
  );
}

/** @param {{match: Schemas["PastMatch"], open: () => void}} props */
function PastRow({ match, open }) {
  return (
    <li>
      <button type="button" class="row past" onClick={open}>
        <span class="who">
          <strong>{resultName(match)}</strong> <small>{momentName(match.started_at)}</small>
        </span>{" "}
        <span class="score">{`${match.score.you}–${match.score.opponent}`}</span>
      </button>
    </li>
  );
}
