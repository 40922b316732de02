"""What is said of the opponent's hand is true of the play, and of the chances beside it."""

import re
from statistics import fmean

from gin_rummy import Card, Discard, Draw, Position, examine
from gin_rummy.explain.wording import percent
from tests.explain.claims import CARD, are_related, named
from tests.opponents.games import decisions


def refused(view):
    """The cards that the opponent threw, and those of this seat's that it left on the pile."""
    theirs = [(place, played) for place, played in enumerate(view.history) if played.seat is not view.seat]
    thrown = {played.card.code for _, played in theirs if isinstance(played.move, Discard)}
    passed = {view.history[place - 1].card.code for place, played in theirs if place and played.move == Draw("stock")}
    return thrown, passed


def test_every_clue_happened_and_every_chance_is_the_one_stated():
    kinds = set()
    for view, _ in decisions("careful", 4):
        _, beliefs, (*clues, baseline) = examine(Position.of(view))
        even = fmean(beliefs.values())
        assert f"{10 - len(view.known_cards)} card" in baseline
        assert f"of the {len(beliefs)} that" in baseline
        assert abs(int(re.search(r"(\d+)%", baseline)[1]) - 100 * even) < 0.6
        for clue in clues:
            kinds.add(clue.split()[1])
            deeds = dict(re.findall(r"(took|threw|passed) (.*?)(?=, and passed|, so|, which)", clue))
            seen = {"took": {card.code for card in view.known_cards}} | dict(
                zip(("threw", "passed"), refused(view), strict=True)
            )
            assert all(named(cards) <= seen[verb] for verb, cards in deeds.items()), clue
            for label, chance in re.findall(rf"({CARD}) \((.*?)\)", clue):
                assert chance == percent(beliefs[Card(label)])
                assert (beliefs[Card(label)] > even) == ("took" in deeds)
                assert any(are_related(Card(label).code, each) for each in named(" ".join(deeds.values())))
    assert kinds >= {"took", "threw", "keep"}


def test_two_kings_taken_point_to_a_third():
    position = Position.set_up("♣678 ♦A23 ♥9TJ ♠4", "5S 9D 2H 8S QS", opponent_pickups="KC KD")
    assert re.match(r"They took K♣ and K♦, which points to .*K[♥♠] \(\d+%\)", examine(position).belief_reasons[0])
