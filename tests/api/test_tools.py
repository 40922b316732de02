import json
from pathlib import Path

import pytest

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
