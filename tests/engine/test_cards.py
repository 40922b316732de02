import copy
import pickle
import subprocess
import sys

import pytest

from gin_rummy import DECK, Card, CardSet, InvalidCard


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10H", "10♥", "T♥", "10♥\ufe0f", "10♡", "  10h\t"])
def test_every_spelling_is_the_same_card(text):
    assert Card(text) is Card("TH")


@pytest.mark.parametrize("text", ["1H", "10", "", "H", "11H", "TH TH", "HT", "T H", "A\u017f", "100H"])
def test_other_text_is_refused_by_name(text):
    with pytest.raises(InvalidCard, match=repr(text)):
        Card(text)


def test_a_long_text_is_not_quoted_whole():
    with pytest.raises(InvalidCard) as refusal:
        Card("x" * 10_000)
    assert len(str(refusal.value)) < 200


def test_points_and_labels():
    assert [card.points for card in DECK[:13]] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    assert [Card(code).label for code in ("AC", "TS", "KD")] == ["A♣", "10♠", "K♦"]


def test_sets_of_cards():
    run = CardSet("9H 7H 8H")
    assert str(run) == "7H 8H 9H"
    assert run | Card("TH") == CardSet("7H 8H 9H TH")
    assert run - Card("8H") == CardSet("7H 9H")
    assert run & CardSet("7H 7C") == CardSet(["7H"])
    assert (len(run), len(~run), run.points) == (3, 49, 24)
    assert Card("7H") in run
    assert Card("7C") not in run
    assert CardSet("7H") <= run
    assert not CardSet()


@pytest.mark.parametrize("value", [Card("7H"), CardSet("7H 8H")])
def test_cards_can_be_copied_but_not_changed(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    with pytest.raises(AttributeError):
        value.mask = 0


def test_the_library_imports_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import gin_rummy\n"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["gin_rummy"]
