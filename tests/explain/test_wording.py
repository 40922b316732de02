import pytest

from gin_rummy import CardSet
from gin_rummy.explain.wording import counted, listed, meld_name, percent


def test_cards_are_listed_as_players_write_them():
    assert listed(CardSet("TH")) == "10♥"
    assert listed(CardSet("KC QD")) == "K♣ and Q♦"
    assert listed(CardSet("KC QD AS"), "or") == "K♣, Q♦ or A♠"


def test_a_meld_is_named_by_its_kind():
    assert meld_name(CardSet("9H TH JH")) == "the run 9♥ 10♥ J♥"
    assert meld_name(CardSet("9C 9H 9S")) == "the set 9♣ 9♥ 9♠"


def test_only_one_is_singular():
    assert [counted(number, "point") for number in (0, 1, 2)] == ["0 points", "1 point", "2 points"]


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.002, "under 1%"), (0.347, "35%"), (0.998, "over 99%"), (1, "100%")]
)
def test_a_chance_is_not_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text
