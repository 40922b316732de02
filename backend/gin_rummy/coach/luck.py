"""What the deal and the stock gave each seat, in expected points. Unlike the grades, luck uses the hidden cards."""

from collections.abc import Sequence
from statistics import fmean

from gin_rummy.engine.match import Match
from gin_rummy.engine.moves import Seat
from gin_rummy.evaluation import OpponentKind, Stakes, all_draw_values, average_deal, evaluate


def luck_in(dealt: Match, before_draws: Sequence[Match]) -> dict[Seat, float]:
    """Each seat's luck in a hand, given the match at its deal and before each draw from the stock.

    A deal's luck is its worth less that of the average deal, and the upcard counts only for the seat that leads.
    A draw's luck is the worth of the top of the stock, less the stock's average.
    """
    leader, follower = dealt.turn, dealt.turn.other
    # The mean over every draw is steadier than one forecast, which training seldom tests beside a good upcard.
    waiting = dealt.view(follower)._replace(turn=follower)
    first_draws, *stocks = all_draw_values(
        [waiting, *(match.view() for match in before_draws)],
        [list(waiting.unseen_cards), *(match.hand.stock for match in before_draws)],
    )
    with_upcard, without_upcard = average_deal()
    luck = {
        leader: evaluate(dealt.view(), Stakes.POINTS, OpponentKind.SOUND).best.value - with_upcard,
        follower: fmean(first_draws) - without_upcard,
    }
    for match, values in zip(before_draws, stocks, strict=True):
        luck[match.turn] += values[0] - fmean(values)
    return luck
