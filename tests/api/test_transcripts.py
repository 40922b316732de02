import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.client import Player, ok, refusal, sensible_move, timeless
from tests.support.transcripts import canceled_hands


@pytest.fixture
def transcript(player):
    """Into the second hand of a Numbered match."""
    return player.transcript(player.step(player.step(player.finish_hand(player.start(number=5)))))


@settings(max_examples=5)
@given(st.integers(1, 999_999), st.integers(0, 90), st.sampled_from(["learner", "careful"]))
def test_a_transcript_replays_to_the_same_match(api, number, moves, opponent):
    player, other = Player(api.url), Player(api.url)
    match = player.play_until(player.start(opponent, number=number), lambda m: m["version"] > moves or m["winner"])
    exported = player.transcript(match)
    created = other.send_transcript(exported)
    copy = created.json()

    assert (created.status_code, copy["imported"], copy["id"] != match["id"]) == (201, True, True)
    own = ("id", "path", "imported", "imported_hands", "records")
    assert timeless(copy, *own) == timeless(match, *own)
    assert other.transcript(copy) == exported
    for hand in match["hands"]:
        path = f"/hands/{hand['number']}/review"
        assert other.get(f"/matches/{copy['id']}{path}") == player.get(f"/matches/{match['id']}{path}")
    if not match["winner"]:
        assert timeless(other.step(copy), *own[:-1]) == timeless(player.step(match), *own[:-1])


def test_the_last_move_before_an_export_is_still_a_repeat(player):
    dealt = player.start()
    copy = ok(player.send_transcript(player.transcript(player.step(dealt))))
    repeated = ok(player.send({**copy, "version": dealt["version"]}, *sensible_move(dealt)))
    assert timeless(repeated) == timeless(copy)


def test_a_ranked_match_has_a_transcript_only_once_it_has_ended(player):
    match = player.step(player.start(mode="ranked"))
    assert refusal(player.http.get(f"/matches/{match['id']}/transcript")) == (409, "ranked_match")
    player.send(match, "restart")
    exported = player.transcript(match)
    assert ok(player.send_transcript(exported))["phase"] == "abandoned"
    revived = {**exported, "abandoned": False, "finished_at": None}
    assert refusal(player.send_transcript(revived)) == (422, "invalid_transcript")


def test_a_transcript_cut_on_the_opponents_turn_plays_on(player):
    match = player.step(player.step(player.start(number=5)))
    exported = player.transcript(match)
    del exported["hands"][0][2:]
    assert ok(player.send_transcript(exported))["moves"] == match["moves"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 1"),
        ({"format": "1"}, 'not "1"'),
        ({"kind": "gin-rummy-saves"}, "a save file of the page"),
        ({"opponent": "wizard"}, "wizard"),
        ({"seed": "match-6"}, "seed of number 5"),
        ({"seed": "a\x00"}, "seed"),
        ({"number": None}, "needs its number"),
        ({"hands": []}, "hands"),
        ({"hands": [[], []]}, "hand 1 isn't finished"),
        ({"hands": [[{"seat": "you", "action": "draw"}]]}, "needs its source"),
        ({"hands": [[{"seat": "opponent", "action": "draw", "source": "stock"}]]}, "other seat's turn"),
        ({"hands": [[{"seat": "you", "action": "discard", "card": "AS"}]]}, "Hand 1, move 1"),
        ({"hands": [[]] * 501}, "500 hands"),
        ({"hands": [[{}] * 10_001]}, "10,000 moves"),
        ({"started_at": "2999-01-01T00:00:00Z"}, "future"),
        ({"started_at": "0001-01-01T00:00:00+23:00"}, "1970"),
        ({"finished_at": "2001-01-01T00:00:00Z"}, "before started_at"),
        ({"started_at": "2001-01-01T00:00:00Z", "finished_at": "2002-01-01T00:00:00Z"}, "moves are missing"),
        ({"version": 2**70}, "version"),
    ],
)
def test_a_bad_transcript_is_refused_with_its_cause(player, transcript, change, cause):
    reply = player.send_transcript(transcript | change)
    assert refusal(reply) == (422, "invalid_transcript")
    assert cause in reply.json()["detail"]
    assert len(player.get("/matches")["items"]) == 1


def test_reading_stops_at_the_first_bad_move(player, transcript):
    detail = player.send_transcript(transcript | {"hands": [[{"seat": "you"}] * 20] * 500}).json()["detail"]
    assert detail == "hands[0][0].action is required."


def test_a_strangers_transcript_is_not_read(anyone):
    reply = anyone.post("/matches/import", content="{", headers={"Authorization": "Bearer unknown"})
    assert refusal(reply) == (401, "unauthorized")


def test_a_draw_that_the_seed_doesnt_give_is_refused(player):
    forged = canceled_hands(1)
    forged["hands"][0][0]["card"] = forged["hands"][0][3]["card"]
    assert "the card drawn is" in player.send_transcript(forged).json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_transcript_saved_by_an_editor_imports(player, transcript, encoding):
    resaved = json.dumps(transcript, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    copy = ok(player.http.post("/matches/import", content=resaved.encode(encoding)))
    assert player.transcript(copy) == transcript


def test_an_imported_reason_stays_text(player, transcript):
    transcript["hands"][0][2] |= {"reason": "<b>\x00' OR 1=1", "grounds": None}
    assert player.transcript(ok(player.send_transcript(transcript))) == transcript
