from concurrent.futures import ThreadPoolExecutor

import pytest

from gin_rummy import DECK
from tests.support.client import ok, refusal, sensible_move, timeless


def can_knock(match):
    return bool(match["knock_options"])


@pytest.fixture
def knockable(player):
    return player.play_until(player.start(number=1), can_knock)


def test_a_discard_returns_with_the_opponents_answer(player):
    match = player.step(player.step(player.start(number=1)))
    assert [(move["seat"], move["action"]) for move in match["moves"]] == [
        ("you", "draw"),
        ("you", "discard"),
        ("opponent", "draw"),
        ("opponent", "discard"),
    ]
    assert (match["phase"], match["version"], match["upcard"]) == ("draw", 3, match["moves"][-1]["card"])


def test_the_opponent_leads_the_even_hands(player):
    match = player.step(player.finish_hand(player.start(number=1)))
    assert (match["hand_number"], match["moves"][0]["seat"], len(match["hands"])) == (2, "opponent", 1)


def test_each_of_the_eleven_cards_can_be_discarded(player):
    for place in range(11):
        match = ok(player.send(player.start(number=1), "draw", {"source": "stock"}))
        card = match["cards"][place]
        assert card not in ok(player.send(match, "discard", {"card": card}))["cards"]


def test_a_refused_move_changes_nothing(player):
    match = ok(player.send(player.start(number=1), "draw", {"source": "upcard"}))
    locked = match["locked_card"]
    free = [option["card"] for option in match["discard_options"]]
    absent = next(card.code for card in DECK if card.code not in match["cards"])
    for action, body, expected in [
        ("draw", {"source": "stock"}, (409, "wrong_phase")),
        ("next-hand", {}, (409, "wrong_phase")),
        ("discard", {"card": absent}, (422, "card_not_held")),
        ("discard", {"card": locked}, (422, "upcard_returned")),
        ("discard", {"card": "1H"}, (422, "invalid_request")),
        ("knock", {"discard": locked, "melds": [[absent]]}, (422, "card_not_held")),
        ("knock", {"discard": locked, "melds": [free[:2]]}, (422, "upcard_returned")),
        ("knock", {"discard": free[0], "melds": [free[1:3]]}, (422, "invalid_meld")),
        ("knock", {"discard": free[0], "melds": []}, (422, "too_much_deadwood")),
    ]:
        assert refusal(player.send(match, action, body)) == expected
        assert timeless(player.reload(match)) == timeless(match)


def test_a_declaration_refused_for_its_last_meld_is_not_half_applied(player, knockable):
    option = knockable["knock_options"][0]
    doubled = {"discard": option["discard"], "melds": [*option["melds"], option["melds"][0]]}
    assert refusal(player.send(knockable, "knock", doubled)) == (422, "invalid_meld")
    assert timeless(player.reload(knockable)) == timeless(knockable)


def test_the_declared_layout_is_the_one_scored(player):
    match = player.start(number=1)
    while len({option["deadwood"] for option in match["knock_options"]}) < 2:
        action, body = sensible_move(match)
        match = (
            ok(player.send(match, "discard", {"card": body["discard"]})) if action == "knock" else player.step(match)
        )
        match = player.start(number=match["number"] + 1) if match["winner"] else match
    largest = match["knock_options"][-1]
    ended = ok(player.send(match, "knock", {"discard": largest["discard"], "melds": largest["melds"]}))
    scored = player.get(f"/matches/{match['id']}/hands/{match['hand_number']}/review")["you"]
    assert (scored["melds"], scored["deadwood"]) == (largest["melds"], largest["deadwood"])
    assert ended["upcard"] == largest["discard"]


def test_a_move_sent_again_is_played_once(player):
    dealt = player.start(number=1)
    drawn = ok(player.send(dealt, "draw", {"source": "stock"}))
    assert timeless(ok(player.send(dealt, "draw", {"source": "stock"}))) == timeless(drawn)
    later = player.step(player.finish_hand(drawn))
    assert timeless(ok(player.send(dealt, "draw", {"source": "stock"}))) == timeless(later)


def test_a_knock_sent_again_may_list_its_melds_in_another_order(player, knockable):
    _, body = sensible_move(knockable)
    ended = ok(player.send(knockable, "knock", body))
    reordered = {**body, "melds": [meld[::-1] for meld in body["melds"][::-1]]}
    assert timeless(ok(player.send(knockable, "knock", reordered))) == timeless(ended)


@pytest.mark.parametrize("version", [0, 1, 3, 2**39])
def test_any_other_version_is_stale(player, version):
    match = ok(player.send(player.start(), "draw", {"source": "stock"}))
    assert refusal(player.send(match, "draw", {"source": "upcard", "version": version})) == (409, "stale_version")


@pytest.mark.parametrize("versioned", [True, False])
def test_identical_requests_at_once_play_one_move(player, versioned):
    match = player.start(number=1)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(6):
            action, body = sensible_move(match)
            body = body if versioned else {**body, "version": None}
            sent = [pool.submit(player.send, match, action, body) for _ in range(4)]
            statuses = {reply.result().status_code for reply in sent}
            assert statuses == {200} if versioned else 200 in statuses and statuses <= {200, 409}
            before, match = match, player.reload(match)
            assert match["version"] == before["version"] + 1
