"""What the deal and the stock gave each seat, in expected points. Unlike the grades, luck uses the hidden cards."""

from collections.abc import Sequence
from statistics import fmean

from gin_rummy.engine.match import Match
from gin_rummy.engine.moves import Seat
from gin_rummy.evaluation import OpponentKind, Stakes, all_draw_values, average_deal, draw_values, evaluate


def deal_luck(dealt: Match, seat: Seat) -> float:
    """The worth of the seat's cards, less that of the average deal. The upcard counts only for the seat that leads."""
    with_upcard, without_upcard = average_deal()
    view = dealt.view(seat)._replace(turn=seat)
    if seat is dealt.turn:
        return float(evaluate(view, Stakes.POINTS, OpponentKind.SOUND).best.value - with_upcard)
    # The mean over every draw is steadier than one forecast, which training seldom tests beside a good upcard.
    return fmean(draw_values(view, list(view.unseen_cards))) - without_upcard


def draw_lucks(befores: Sequence[Match]) -> list[float]:
    """For each match, the worth of the top of the stock to the seat about to draw it, less the stock's average."""
    stocks = all_draw_values([match.view() for match in befores], [match.hand.stock for match in befores])
    return [values[0] - fmean(values) for values in stocks]
