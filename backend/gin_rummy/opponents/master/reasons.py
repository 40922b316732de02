"""Master's reasons, from the figures that decided: what it kept, what it feared, and what came second by how much."""

from collections.abc import Iterable

from gin_rummy.engine.cards import Card
from gin_rummy.engine.melds import deadwood
from gin_rummy.engine.moves import Discard, Phase
from gin_rummy.evaluation import Candidate, Evaluation, kept_cards, meld_with
from gin_rummy.explain.wording import REAL_RISK, listed, meld_name, percent
from gin_rummy.opponents.choice import Reason

_NAMED_OUTS = 3
_FEARED = 0.1
"""How much more dangerous than the discard a kept card of as many points must be, to be worth a word."""
_SCORE_SWAY = 0.5
"""How many expected points Master must give up for the score before it says so."""


def points(amount: float) -> str:
    return "less than 0.1 points" if amount < 0.1 else f"{amount:.1f} points"


class _Account:
    """A reason being put together, with each card and figure that it uses."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.best = evaluation.best
        self.sentences: list[str] = []
        self.cards: list[Card] = []
        self.figures = {"expected_points": self.best.expected_points, "deadwood": float(self.best.deadwood)}

    def say(self, sentence: str, cards: Iterable[Card] = (), **figures: float) -> None:
        self.sentences.append(sentence)
        self.cards += cards
        self.figures |= figures

    def say_second(self, name: str, second: Candidate, cards: Iterable[Card] = ()) -> None:
        margin = self.best.value - second.value
        if second.expected_points - self.best.expected_points > _SCORE_SWAY:
            self.say(f"{name} promised more points, but at this score came second by {points(margin)}.", cards)
        else:
            self.say(f"{name} came second by {points(margin)}.", cards)
        self.figures["margin"] = margin

    def reason(self, code: str) -> Reason:
        figures = {name: round(figure, 4) for name, figure in self.figures.items()}
        return Reason(" ".join(self.sentences), code, tuple(dict.fromkeys(self.cards)), figures)


def explain(evaluation: Evaluation) -> Reason:
    best = evaluation.best
    if evaluation.view.phase is Phase.DRAW:
        return _leave_upcard(evaluation) if best.discard is None else _take_upcard(evaluation)
    assert best.discard is not None
    if best.knock is not None:
        return _knock(evaluation, best.discard)
    return _cancel(evaluation, best.discard) if evaluation.view.is_last_turn else _discard(evaluation, best.discard)


def _leave_upcard(evaluation: Evaluation) -> Reason:
    account, upcard, take = _Account(evaluation), evaluation.view.discard_pile[-1], evaluation.candidates[1]
    if take.deadwood < evaluation.best.deadwood:
        cut = f"from {evaluation.best.deadwood} to {take.deadwood}"
        sentence = f"Left {upcard.label} and drew from the stock, though it could have cut my deadwood {cut}."
        account.say(sentence, [upcard], deadwood_with_upcard=take.deadwood)
    else:
        account.say(f"Left {upcard.label} and drew from the stock.", [upcard])
    account.say_second("Taking it", take)
    return account.reason("stock_worth_more")


def _take_upcard(evaluation: Evaluation) -> Reason:
    view, best, account = evaluation.view, evaluation.best, _Account(evaluation)
    upcard, before = view.discard_pile[-1], deadwood(view.cards)
    meld = meld_with(upcard, kept_cards(view, best))
    if meld is not None:
        code, gin = "upcard_melds", ", which gave me gin" if best.is_gin else ""
        account.say(f"Took {upcard.label} for {meld_name(meld)}{gin}.", [upcard, *meld])
    elif best.deadwood < before:
        code, knock = "upcard_lowers", "" if best.knock is None else " and knock"
        sentence = f"Took {upcard.label} to cut my deadwood from {before} to {best.deadwood}{knock}."
        account.say(sentence, [upcard], deadwood_before=before)
    else:
        code = "upcard_worth_more"
        account.say(f"Took {upcard.label}, though it did not cut my deadwood yet.", [upcard])
    account.say_second("The stock", evaluation.candidates[1])
    return account.reason(code)


def _discard(evaluation: Evaluation, card: Card) -> Reason:
    best, account = evaluation.best, _Account(evaluation)
    outs = evaluation.outs(card)
    named = outs[:_NAMED_OUTS]
    hope = f" and hoping {'most ' if outs != named else ''}for {listed(named, 'or')}" if outs else ""
    account.say(f"Threw {card.label}, keeping {best.deadwood} deadwood{hope}.", [card, *named], outs=len(outs))

    danger = evaluation.danger(card)
    odds = f"I put the chance that it would meld for you at {percent(danger)}"
    as_heavy = [other.discard for other in evaluation.candidates if other.discard and other.deadwood <= best.deadwood]
    feared = max(as_heavy, key=evaluation.danger)
    if evaluation.danger(feared) >= danger + _FEARED:
        sentence = f"{odds}, against {percent(evaluation.danger(feared))} for {feared.label}, which I kept."
        account.say(sentence, [feared], danger=danger, danger_kept=evaluation.danger(feared))
    else:
        account.say(f"{odds}.", danger=danger)

    knock = next((candidate for candidate in evaluation.candidates if candidate.knock is not None), None)
    if knock is None:
        second = evaluation.candidates[1]
        assert second.discard is not None
        account.say_second(f"Throwing {second.discard.label}", second, [second.discard])
        return account.reason("best_discard")
    aim = "gin" if evaluation.gin_cards(card) else "a bigger win"
    _say_knock_declined(account, knock, _undercut_fear(knock) if knock.risk >= REAL_RISK else f"played on for {aim}")
    return account.reason("knock_declined")


def _cancel(evaluation: Evaluation, card: Card) -> Reason:
    account = _Account(evaluation)
    knock = next((candidate for candidate in evaluation.candidates if candidate.knock is not None), None)
    if knock is None:
        account.say(f"Threw {card.label} on the last turn, with too much deadwood to knock.", [card])
    else:
        account.say(f"Threw {card.label} and let the hand be canceled.", [card])
        _say_knock_declined(account, knock, _undercut_fear(knock))
    return account.reason("hand_canceled")


def _undercut_fear(knock: Candidate) -> str:
    return f"put the risk of an undercut at {percent(knock.risk)}"


def _say_knock_declined(account: _Account, knock: Candidate, why: str) -> None:
    margin = account.best.value - knock.value
    account.say(
        f"I could have knocked with {knock.deadwood}, but I {why}, and rated the knock {points(margin)} lower.",
        knock_deadwood=knock.deadwood,
        undercut_chance=knock.risk,
        margin=margin,
    )


def _knock(evaluation: Evaluation, card: Card) -> Reason:
    best, account = evaluation.best, _Account(evaluation)
    if best.is_gin:
        account.say(f"Threw {card.label} and went gin: the other ten cards all melded.", [card])
        return account.reason("gin")
    account.say(
        f"Threw {card.label} and knocked with {best.deadwood}: I {_undercut_fear(best)}.",
        [card],
        undercut_chance=best.risk,
    )
    knocks = [candidate.knock for candidate in evaluation.candidates if candidate.knock is not None]
    smallest = min(knocks, key=lambda knock: knock.layout.deadwood)
    least, exposed = smallest.layout.deadwood, list(smallest.layoff_cards - knocks[0].layoff_cards)
    if least < best.deadwood and exposed:
        sentence = f"I could have declared {least}, but feared that you would lay off {listed(exposed, 'or')}."
        account.say(sentence, exposed, least_deadwood=least)
    plain = next(candidate for candidate in evaluation.candidates if isinstance(candidate.move, Discard))
    account.say_second("Letting the hand be canceled" if evaluation.view.is_last_turn else "Playing on", plain)
    return account.reason("knock")
