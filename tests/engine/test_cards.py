import copy
import pickle
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from gin_rummy import DECK, Card, CardSet, InvalidCard, deadwood
from gin_rummy.engine.cards import card_list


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


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("K♠, 10♦, 8♠", "KS TD 8S"),
        ("[AS, 2S, 3S]", "AS 2S 3S"),
        ("['AS', \"2S\"]", "AS 2S"),
        ("As2s3s", "AS 2S 3S"),
        ("♥8 ♠8", "8H 8S"),
        ("h6 d6", "6H 6D"),
        ("6♥-7♥-7♦", "6H 7H 7D"),
        ("♠A23 ♥KQ", "AS 2S 3S KH QH"),
        ("♠ A 10 9 ♥ K", "AS TS 9S KH"),
        ("S: A J\r\nH: 4", "AS JS 4H"),
        ("6–7–8♦ 3♦ 3♥", "6D 7D 8D 3D 3H"),
        ("K ♠ Q ♠", "KS QS"),
        ("\ufeff10♥\ufe0fJ♥\ufe0f;\tq♡\u00a0AS ♥2.", "TH JH QH AS 2H"),
        ("Ace of Spades, 10 of hearts and two of clubs", "AS TH 2C"),
        (" ", ""),
        ("♠ K Q J 4 2\n♥ 10 9 8\n♦ —\n♣ A 2 7", "KS QS JS 4S 2S TH 9H 8H AC 2C 7C"),
        ("♠ - ♥ 10 9 ♦ void ♣ A", "TH 9H AC"),
        ("S: K 4\nH:\nD: 7\nC: none", "KS 4S 7D"),
        ("♠K4 ♥9 ♦7 ♣--", "KS 4S 9H 7D"),
        ("♠K-Q-J ♥10-9-8 ♦7-2", "KS QS JS TH 9H 8H 7D 2D"),
        ("5♥ - 9♥ - K♠", "5H 9H KS"),
        ("- 5♥\n- 9♥\n- K♥", "5H 9H KH"),
        ("Dealt: 7❤️ 8❤", "7H 8H"),
        ("My hand 2: Spades: K, Q", "KS QS"),
    ],
)
def test_several_cards_are_read_as_people_write_them(text, codes):
    assert [card.code for card in card_list(text)] == codes.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7H8", "two ways"),
        ("♥7♠", "two ways"),
        ("5♥-9♥", "two cards or a whole run"),
        ("5-9♥", "two cards or a whole run"),
        ("5♥ - 9♥", "'5♥-9♥' could be two cards or a whole run"),
        ("♠ K Q ♥ 5 – 10", "'5♥-10♥' could be two cards or a whole run"),
        ("5♥..9♥", "two cards or a whole run"),
        ("Hand: 5♥ 9♥ Upcard: K♠", "'Upcard:' starts a second list"),
        ("5♥ Upcard: K♠", "'Upcard:' starts a second list"),
        ("♠ K Q ♥", "is not a card"),
        ("♠ K Q J\n♥ 10 9\n♦ —\n♣ A 2 x", "'x' is not a card"),
        ("7♥ 8♠ 9 J♠", "'9' is not a card"),
        ("7H 1H", "'1H' is not a card"),
        ("A-A-A", "'A-A-A' is not a card"),
        ("7H 7h 7D", "7H is listed more than once"),
        (["7H", "♥7"], "7H is listed more than once"),
        ([Card("7H"), Card("7H")], "7H is listed more than once"),
        (["7H 8H"], "'7H 8H' is not a card"),
        ("7H " * 400, "too long"),
    ],
)
def test_text_that_is_unclear_or_repeats_a_card_is_refused(text, cause):
    with pytest.raises(InvalidCard, match=cause):
        deadwood(text)


def test_any_hand_is_read_as_a_book_prints_it():
    rng = random.Random(0)
    for _ in range(300):
        hand = rng.sample(DECK, 10)
        void, gap, line = rng.choice(["—", "-", "void", ""]), rng.choice([" ", "", ", "]), rng.choice("\n ")
        holdings = {suit: [card.label[:-1] for card in hand if card.label[-1] == suit] for suit in "♠♥♦♣"}
        text = line.join(f"{suit} {gap.join(ranks) or void}" for suit, ranks in holdings.items())
        assert CardSet(rng.choice(["", "Dealt: "]) + text) == CardSet(hand), text


def test_any_text_is_read_or_refused_as_a_bad_card():
    rng, pieces = random.Random(0), [*"♠♥sh:-— .…A59T10\u200b", "10", "void", "Dealt", "ace", " of "]
    for _ in range(5000):
        with suppress(InvalidCard):
            card_list("".join(rng.choices(pieces, k=rng.randrange(9))))


def test_a_set_refuses_a_repeat_in_text_but_unites_a_list():
    with pytest.raises(InvalidCard, match="more than once"):
        CardSet("7H 7H")
    assert CardSet(["7H", "8H", "8H", Card("9H")]) == CardSet("7H 8H 9H")
