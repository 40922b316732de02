import json
from pathlib import Path

import pytest

from gin_rummy import DECK
from gin_rummy.wire.coach import EXAMPLE_LINE
from tests.support.client import connect, ok, refusal


@pytest.fixture(scope="module")
def http(server):
    with connect(server.url) as client:
        yield client


def score(http, knocker, melds, defender):
    body = {"knocker": knocker.split(), "melds": [meld.split() for meld in melds], "defender": defender.split()}
    return http.post("/tools/showdown", json=body)


def test_the_count_of_eleven_cards_assumes_no_discard(http):
    cards = ["AC", "2C", "3C", "5D", "5H", "5S", "8H", "9H", "TH", "2D", "KS"]
    layout = ok(http.post("/tools/melds", json={"cards": cards}))
    assert (layout["deadwood"], layout["deadwood_cards"], len(layout["melds"])) == (12, ["2D", "KS"], 3)


@pytest.mark.parametrize("card", ["10h", "10♥", " 10♥\ufe0f ", "th"])
def test_cards_come_back_canonical(http, card):
    assert ok(http.post("/tools/melds", json={"cards": [card]})) == {
        "melds": [],
        "deadwood_cards": ["TH"],
        "deadwood": 10,
    }


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (["1H"], "'1H'"),
        (["10"], "'10'"),
        ([10], "text"),
        (["TH", "10h"], "TH is listed"),
        ([], "1"),
        (["AS"] * 12, "11"),
    ],
)
def test_bad_cards_are_refused_by_name(http, cards, cause):
    reply = http.post("/tools/melds", json={"cards": cards})
    assert refusal(reply) == (422, "invalid_request")
    assert cause in reply.json()["detail"]


def test_awkward_showdowns(http):
    for line in (Path(__file__).parents[1] / "fixtures/showdowns.jsonl").read_text().splitlines():
        case = json.loads(line)
        scored = ok(score(http, case["knocker"], case["melds"], case["defender"]))
        assert (scored["outcome"], scored["points"]) == (case["outcome"], case["points"])
        defender = scored["defender"]
        placed = [card for meld in defender["melds"] for card in meld] + [laid["card"] for laid in defender["layoffs"]]
        assert (
            sorted(placed + defender["deadwood_cards"]) == sorted(defender["cards"]) == sorted(case["defender"].split())
        )


@pytest.mark.parametrize(
    ("knocker", "melds", "code"),
    [
        ("7C 7D 7H 8H 9H 2S 3S 4S KD QD", ["7C 7D 7H", "7H 8H 9H"], "invalid_meld"),
        ("QS KS AS KH AH 2H KC AC 7C 7D", ["QS KS AS"], "invalid_meld"),
        ("QS KS AS KH AH 2H KC AC 7C 7D", ["KH AH 2H"], "invalid_meld"),
        ("QS KS AS KH AH 2H KC AC 7C 7D", ["KC KH AC"], "invalid_meld"),
        ("QS KS AS KH AH 2H KC AC 7C 7D", ["KS KH KC"], "too_much_deadwood"),
        ("QS KS AS KH AH 2H KC AC 7C 7D", ["7C 7D 7H"], "card_not_held"),
        ("QS KS AS KH AH 2H KC AC 7C 5C", [], "invalid_request"),
    ],
)
def test_an_illegal_declaration_is_refused(http, knocker, melds, code):
    assert refusal(score(http, knocker, melds, "5C 5D 5H 5S 6C 6D 6H 6S JC JD")) == (422, code)


def test_text_will_do_for_cards_and_a_showdown_needs_no_melds(http):
    knocker, defender = "AC 2C 3C 5D 5H 5S 8H 9H TH 2D", "4C JH QH KC KD KS 6S 7S 8S 9D"
    listed = ok(score(http, knocker, ["AC 2C 3C", "8H 9H TH", "5D 5H 5S"], defender))
    written = {"knocker": "♣A23 ♦25 ♥58910 ♠5", "defender": f"[{defender}]"}
    assert ok(http.post("/tools/showdown", json=written)) == listed
    assert ok(http.post("/tools/showdown", json=written | {"melds": ["Ac2c3c", "8-9-10♥", "5♦-5♥-5♠"]})) == listed
    assert ok(http.post("/tools/showdown", json=written | {"melds": "♣A23, 8-9-10♥, 5♦ 5♥ 5♠"})) == listed
    assert ok(http.post("/tools/melds", json={"cards": "h6 d6, ♠6 K♠"}))["deadwood"] == 10
    assert refusal(http.post("/tools/showdown", json=written | {"melds": []})) == (422, "too_much_deadwood")


def test_pasted_cards_come_back_as_codes_in_order(http):
    assert ok(http.post("/tools/cards", json={"cards": "K♠, 10♦, ♥3A"})) == {"cards": ["KS", "TD", "3H", "AH"]}
    repeated = http.post("/tools/cards", json={"cards": "K♠ ks"})
    assert refusal(repeated) == (422, "invalid_request")
    assert "KS is listed more than once" in repeated.json()["detail"]


def test_a_position_is_ranked_and_its_line_gives_the_same_answer(http):
    asked = {
        "cards": "A♣ A♥ A♠ 3♦ 4♦ 5♦ 5♥ 6♥ 7♥ 2♥ 3♣",
        "discard_pile": ["KD", "qs", "♣9"],
        "opponent_pickups": "JH",
        "locked_card": "2♥",
        "stock_count": 20,
        "score": {"you": 98, "opponent": 99},
        "opponent": "learner",
    }
    answer = ok(http.post("/tools/analysis", json=asked))
    table, options = answer["table"], answer["options"]
    assert (answer["score"], answer["opponent"]) == (asked["score"], "learner")
    assert (table["known_cards"], table["locked_card"], table["stock_count"]) == (["JH"], "2H", 20)
    assert table["discard_pile"][-3:] == ["KD", "QS", "9C"]
    assert any("8 more cards" in sentence for sentence in answer["assumptions"])
    assert len(options) == len(table["discard_options"]) + len(table["knock_options"])
    for option in options:
        is_knock = option["move"]["action"] == "knock"
        assert (option["undercut_chance"] is not None, option["danger"] is None) == (is_knock, is_knock)
    [waiting] = [option for option in options if option["move"]["card"] == "3C" and option["danger"] is not None]
    assert waiting["gin_cards"] == ["AD", "2D", "6D", "4H", "8H"]
    assert ok(http.post("/tools/analysis", json={"position": answer["position"]})) == answer | {"assumptions": []}


def test_a_position_comes_with_its_play_beliefs_and_endings(http):
    answer = ok(http.post("/tools/analysis", json={"position": EXAMPLE_LINE}))
    table, beliefs = answer["table"], answer["beliefs"]
    assert [(move["seat"], move["card"]) for move in answer["moves"]] == [
        ("you", None),
        ("you", "7S"),
        ("opponent", "7S"),
        ("opponent", "QC"),
        ("you", "2D"),
    ]
    assert sorted([*beliefs, *table["cards"], *table["discard_pile"], "7S"]) == sorted(card.code for card in DECK)
    assert sum(beliefs.values()) == pytest.approx(9, abs=0.02)
    assert answer["belief_reasons"][0].startswith("They took 7♠")
    assert all(sum(option["endings"].values()) == pytest.approx(1, abs=0.002) for option in answer["options"])


def test_an_order_of_play_gives_the_position_of_its_line(http):
    play = [{"card": "KD"}, {"card": "7♠", "taken": True}, {"card": "QC"}]
    asked = {"cards": "♣A23 ♦25 ♥589T ♠5K", "play": play, "drawn_card": "2D", "opponent": "careful"}
    answer = ok(http.post("/tools/analysis", json=asked | {"score": {"you": 12, "opponent": 40}}))
    assert (answer["position"], answer["assumptions"]) == (EXAMPLE_LINE, [])
    guessed = ok(http.post("/tools/analysis", json=asked | {"play": [{"card": None}, *play[1:]]}))
    assert "left blank" in guessed["assumptions"][0]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "either cards or a position"),
        ({"position": EXAMPLE_LINE, "stock_count": 9}, "leave out stock_count"),
        ({"position": EXAMPLE_LINE[:-9]}, "cut short"),
        ({"cards": "♣A23456789T", "play": [{"card": "KD"}], "stock_count": 9}, "leave out stock_count"),
        ({"cards": "♣A23456789T", "play": [{"card": "KD"}, {"card": "KD"}]}, "K♦ can't be in both"),
        ({"cards": "♣A23456789T", "play": [{"card": "AC", "taken": True}]}, "you would hold 11"),
        ({"cards": "♣A23456789T", "play": [{"card": None, "taken": True}, {"card": "KD"}]}, "must be named"),
        ({"cards": "♣A23456789T", "play": [{"card": None}] * 43}, "enough cards"),
        ({"cards": "♣A23456789T", "play": [{"card": "KD"}], "drawn_card": "AC"}, "no draw from the stock"),
        ({"cards": "♣A23456789TJ", "drawn_card": "AC"}, "goes with play"),
        ({"cards": "♣A23"}, "this one has 3"),
        ({"cards": "7H 7H"}, "7H is listed more than once"),
        ({"cards": "5♥-9♥"}, "cards: '5♥-9♥' could be two cards or a whole run"),
        ({"cards": 7}, "cards"),
        ({"cards": "♣A23456789T", "discard_pile": "2C"}, "2♣ can't be in both"),
        ({"cards": "♣A23456789T", "discard_pile": "KD", "score": {"you": 100}}, "match is over"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(http, body, cause):
    reply = http.post("/tools/analysis", json=body)
    assert refusal(reply) == (422, "invalid_request")
    assert cause in reply.json()["detail"]
