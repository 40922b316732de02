"""A whole hand's analysis, and its luck."""

import pytest

from gin_rummy import (
    Card,
    CardNotHeld,
    CardSet,
    Choice,
    Discard,
    Draw,
    Knock,
    Phase,
    Seat,
    Source,
    apply,
    new_match,
    opponent,
)
from gin_rummy.coach import MODEL_VERSION, Grade, Position, analyse, hint, rank
from gin_rummy.coach.luck import luck_in
from gin_rummy.evaluation import weights_fingerprint
from gin_rummy.evaluation.batching import SMALL_BATCH
from tests.coach.hands import play_out
from tests.support.positions import dealt

STOCK = Draw(Source.STOCK)
ONE_FROM_GIN = "AC 2C 3C 5D 5H 5S 8H 9H TH KS"
RAGGED = "KC QD JS TC 9D 8S 7C 6D 4S 2H"


def first_hint(view):
    return hint(view)[0]


def deal_luck(match, seat):
    return luck_in(match, [])[seat]


def draw_lucks(matches):
    return [luck_in(match, [match])[match.turn] - deal_luck(match, match.turn) for match in matches]


def test_each_move_of_the_seat_is_graded_on_its_view_then():
    start = new_match("analysis")
    moves, _ = play_out(start, (first_hint, opponent("learner")))
    hinted, learner = (analyse(start, moves, seat) for seat in Seat)
    assert {decision.played.grade for decision in hinted.decisions} == {Grade.BEST}
    assert hinted.points_lost == 0 < learner.points_lost
    assert hinted.luck == learner.luck

    decisions = sorted(hinted.decisions + learner.decisions, key=lambda decision: decision.move_index)
    match = start
    for index, (move, decision) in enumerate(zip(moves, decisions, strict=True)):
        assert (decision.move_index, decision.view, decision.played.move) == (index, match.view(), move)
        match = apply(match, move)


def test_each_line_gives_the_same_options_again_however_long_the_hand():
    def swapping(view):
        """Takes the upcard for 80 turns, so that the hand outlasts a batch, and then runs the stock down."""
        if view.phase is Phase.DRAW:
            return Choice(Draw(Source.UPCARD) if len(view.history) < 160 else STOCK, None)
        return Choice(Discard(max(view.discard_options())), None)

    start = new_match("analysis")
    moves, _ = play_out(start, (swapping, swapping))
    decisions = analyse(start, moves, Seat.FIRST, "careful").decisions
    assert len(decisions) > SMALL_BATCH
    assert [rank(Position.read(each.line)) for each in decisions] == [each.options for each in decisions]


def test_a_seat_that_never_moved_has_luck_but_no_decisions():
    knock = Knock(Card("KS"), map(CardSet, ["AC 2C 3C", "5D 5H 5S", "8H 9H TH JH"]))
    analysis = analyse(dealt(ONE_FROM_GIN, RAGGED, "KD", "JH"), [STOCK, knock], Seat.SECOND)
    assert (analysis.decisions, analysis.points_lost) == ([], 0)
    assert analysis.luck[Seat.FIRST] > 20
    assert analysis.luck[Seat.SECOND] < -3


def test_an_illegal_move_is_refused():
    with pytest.raises(CardNotHeld):
        analyse(dealt(ONE_FROM_GIN, RAGGED), [STOCK, Discard(Card("KC"))], Seat.FIRST)


def test_draw_luck_averages_zero_over_the_cards_in_the_stock():
    match = dealt(ONE_FROM_GIN, RAGGED, "KD")
    stock = match.hand.stock
    hands = [match.hand._replace(stock=stock[place:] + stock[:place]) for place in range(len(stock))]
    luck = dict(zip(stock, draw_lucks([match._replace(hand=hand) for hand in hands]), strict=True))
    assert sum(luck.values()) == pytest.approx(0, abs=0.01)
    assert luck[Card("JH")] > 10
    assert luck[Card("QS")] < 0


def test_missing_a_card_that_the_other_seat_holds_is_not_bad_luck():
    outs_in_stock = dealt(ONE_FROM_GIN, RAGGED, "KD", "QS")
    outs_held = dealt(ONE_FROM_GIN, "4C 5C 7H JH 9D 8S 7C 6D 4S 2H", "KD", "QS")
    held, in_stock = draw_lucks([outs_held, outs_in_stock])
    assert held > in_stock + 1


def test_the_upcard_is_luck_only_for_the_seat_that_leads():
    useful, useless = (dealt(ONE_FROM_GIN, RAGGED, upcard) for upcard in ("JH", "QS"))
    assert deal_luck(useful, Seat.FIRST) > deal_luck(useless, Seat.FIRST) + 10
    useful, useless = (dealt(RAGGED, ONE_FROM_GIN, upcard) for upcard in ("JH", "QS"))
    assert deal_luck(useful, Seat.SECOND) <= deal_luck(useless, Seat.SECOND) + 1


def test_the_version_follows_the_weights():
    assert MODEL_VERSION.endswith(weights_fingerprint())
