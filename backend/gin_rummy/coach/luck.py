"""What the deal and the stock gave each seat, in expected points. Unlike the grades, luck uses the hidden cards."""

from gin_rummy.engine.match import Match
from gin_rummy.engine.moves import Draw, Phase, Play, Seat, Source
from gin_rummy.evaluation import Faced, Stakes, average_deal, evaluate, evaluate_all

_STOCK_DRAW = Draw(Source.STOCK)


def deal_luck(dealt: Match, seat: Seat) -> float:
    """The worth of the seat's cards, less that of the average deal. The upcard counts only for the seat that leads."""
    with_upcard, without_upcard = average_deal()
    evaluation = evaluate(dealt.view(seat)._replace(turn=seat), Stakes.POINTS, Faced.SOUND)
    if seat is dealt.turn:
        return float(evaluation.best.value - with_upcard)
    from_stock = next(candidate for candidate in evaluation.candidates if candidate.move == _STOCK_DRAW)
    return float(from_stock.value - without_upcard)


def draw_luck(before: Match) -> float:
    """The worth of the top of the stock to the seat about to draw it, less the average of the cards in the stock."""
    view = before.view()
    drawn = [
        view._replace(
            phase=Phase.DISCARD,
            cards=view.cards | card,
            stock_count=view.stock_count - 1,
            history=(*view.history, Play(view.seat, _STOCK_DRAW, card)),
        )
        for card in before.hand.stock
    ]
    values = [evaluation.best.value for evaluation in evaluate_all(drawn, Stakes.POINTS, Faced.SOUND)]
    return values[0] - sum(values) / len(values)
