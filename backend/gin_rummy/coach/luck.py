"""What the deal and the stock gave each seat, in expected points. Unlike the grades, luck uses the hidden cards."""

from gin_rummy.engine.match import Match
from gin_rummy.engine.moves import Draw, Phase, Play, Seat, Source
from gin_rummy.opponents.master.judgement import judge, judge_all
from gin_rummy.opponents.master.model import coach_model

_STOCK_DRAW = Draw(Source.STOCK)


def deal_luck(dealt: Match, seat: Seat) -> float:
    """The worth of the seat's cards, less that of the average deal. The upcard counts only for the seat that leads."""
    with_upcard, without_upcard = coach_model().average_deal.tolist()
    judgement = judge(dealt.view(seat)._replace(turn=seat), to_the_score=False)
    if seat is dealt.turn:
        return float(judgement.best.value - with_upcard)
    from_stock = next(candidate for candidate in judgement.candidates if candidate.move == _STOCK_DRAW)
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
    values = [judgement.best.value for judgement in judge_all(drawn, to_the_score=False)]
    return values[0] - sum(values) / len(values)
