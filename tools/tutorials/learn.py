"""Learn to play: four short hands, for someone who has never played. No word is used before it is taught."""

from collections.abc import Iterable

from gin_rummy import Card, CardSet, Seat, best_layout, match_from_cards
from tools.tutorials.script import OPPONENT, STOCK, UPCARD, Json, Script

FIRST_DEAL = match_from_cards("7C 7D 7S 4H 5H 6H AS 9C TC KD", "2C 2H 2S 8D 9D TD 5S 6C 4D JC", "QS", "3D 3S")
LAYOFF_DEAL = match_from_cards("9C TC JC 6H 6D 8S 5H AH 2C KS", "5S 6S 7S QC QD QH 2D 3D 4D KH", "6C", "4C")
UNDERCUT_DEAL = match_from_cards("9C 9D 9S 3H 4H 5H JS QS KS TD", "4C 4D 4S 5S 6S 7S 9H 2D AC AD", "KC", "8C")
GIN_DEAL = match_from_cards("2S 3S 4S 5S 8C 8D 8H JD QD 6C", "6S TC JC QC 4D 4H 4C 9H 3D 2H", "KD")


def script() -> Script:
    learn = Script()
    learn.untaught = {"melds", "piles", "deadwood", "knock"}
    for lesson in (card_values, sets_and_runs, a_turn, deadwood, knocking, layoffs, an_undercut, gin):
        lesson(learn)
    return learn


def values_of(cards: Iterable[Card]) -> dict[str, str]:
    return {card.code: str(card.points) for card in cards}


def held(learn: Script) -> CardSet:
    return learn.match.view(learn.seat).cards


def loose(learn: Script) -> CardSet:
    return best_layout(held(learn)).deadwood_cards


def pick(right: Iterable[Card], wrong: dict[Card, str]) -> Json:
    """The player is to press all these cards."""
    return {"cards": [card.code for card in right], "wrong": {card.code: why for card, why in wrong.items()}}


def draw(source: str, why_not_the_other: str) -> Json:
    return {"move": source, "wrong": {"upcard" if source == "stock" else "stock": why_not_the_other}}


def throw(learn: Script, move: str, code: str, **wrong: str) -> Json:
    """The player is to discard or knock with that card. Any other is in a meld, or counts less, unless `wrong` says."""
    right = Card(code)

    def why_not(card: Card) -> str:
        if card not in loose(learn):
            return f"{card.label} is part of a meld, and melds are what you are collecting. Choose a card in no meld."
        return f"You could, but {card.label} counts only {card.points}. A card that counts more is better let go."

    others = {card.code: why_not(card) for card in held(learn) if card != right}
    return {"move": move, "cards": [code], "wrong": others | wrong}


def card_values(learn: Script) -> None:
    learn.deal(FIRST_DEAL)
    cards, title = held(learn), "Card values"
    learn.say(
        "Welcome",
        "These ten cards are yours. You win by fitting them together, and having few points left over.",
        lesson=title,
        sound="deal",
    )
    caption = "An ace counts 1. A jack, queen or king counts 10. The rest count their number."
    learn.say(title, caption, notes=values_of(cards))
    wrong = {card: f"{card.label} counts {card.points}. Press the ten, and the card with a picture." for card in cards}
    learn.say(
        title,
        "Now you. Press both of your cards that count 10.",
        task=pick([c for c in cards if c.points == 10], wrong),
    )


def sets_and_runs(learn: Script) -> None:
    cards, sevens, hearts = held(learn), CardSet("7C 7D 7S"), CardSet("4H 5H 6H")
    wrong = {
        card: f"You have no other card like {card.label}. Look for a number that you hold three times."
        for card in cards
    }
    caption = (
        "Right. Three or four cards of the same number, or picture, make a set. Press the three cards of your set."
    )
    learn.say("Sets", caption, lesson="Sets and runs", task=pick(sevens, wrong))

    wrong = {card: f"{card.label} has no neighbours in its suit. Look at your hearts." for card in cards}
    wrong |= {card: f"{card.label} comes after 6♥, but it isn’t a heart. A run keeps to one suit." for card in sevens}
    wrong |= dict.fromkeys(CardSet("9C TC"), "Nearly: 9♣ 10♣ are only two, and a run needs three. Look at your hearts.")
    caption = "Good. Three or more in a row, all of one suit, make a run. Press the three cards of your run."
    learn.say("Runs", caption, task=pick(hearts, wrong))
    learn.untaught.remove("melds")
    learn.say(
        "Melds",
        "Sets and runs are called melds. Cards in a meld cost you nothing, so the table keeps them together.",
        sound="sort",
    )


def a_turn(learn: Script) -> None:
    learn.untaught.remove("piles")
    caption = (
        "Each turn you draw one card, from the face-down stock or the face-up upcard. Then you discard one: "
        "you let it go."
    )
    learn.say("A turn", caption, lesson="Drawing and discarding")
    task = draw("stock", "Q♠ fits none of your cards, and it would count 10. Try your luck with the stock.")
    learn.say("Draw", "The upcard, Q♠, fits nothing that you hold. Press the stock.", task=task, pressed="stock")
    learn.play(STOCK)
    nearly = "9♣ 10♣ need only one more club to be a run, so they are worth keeping. K♦ goes with nothing."
    task = throw(learn, "discard", "KD", **{"9C": nearly, "TC": nearly})
    learn.say(
        "Discard", "You drew 3♦. Your K♦ goes with nothing, and counts 10. Press it, then press Discard.", task=task
    )
    learn.discard("KD")


def deadwood(learn: Script) -> None:
    wrong = {
        card: f"{card.label} is in a meld, so it costs nothing. Look for the cards in no meld." for card in held(learn)
    }
    caption = "Cards that are in no meld are called deadwood. Press all four of yours."
    learn.say("Deadwood", caption, lesson="Deadwood", task=pick(loose(learn), wrong))
    learn.untaught.remove("deadwood")
    points = sorted(card.points for card in loose(learn))
    caption = (
        f"Together they count {' + '.join(map(str, points))} = {sum(points)}. The table adds it up for you. "
        "Your aim is to bring it down."
    )
    learn.say("Deadwood", caption, notes=values_of(loose(learn)))

    learn.play(STOCK)
    learn.say("Their turn", f"Your opponent, {OPPONENT}, draws a card…", sound="draw", isBrief=True)
    learn.discard("JC")
    task = draw("upcard", "Look again at J♣: with your 9♣ 10♣ it makes a run. Press the upcard.")
    learn.say(
        "Your turn",
        f"{OPPONENT} discarded J♣. Would it make a meld? Draw from the pile that helps you.",
        sound="discard",
        task=task,
    )
    learn.play(UPCARD)


def knocking(learn: Script) -> None:
    learn.untaught.remove("knock")
    caption = "A third meld! With 10 deadwood or less you may end the hand. That is called knocking."
    learn.say("Knocking", caption, lesson="Knocking")
    task = throw(learn, "knock", "3D", discard="A discard would play on. To end the hand, press Knock instead.")
    learn.say("Knocking", "You still let one card go. Press 3♦, which counts most, then press Knock.", task=task)
    learn.knock("3D")
    own, theirs, points = learn.showdown.knocker.deadwood, learn.showdown.defender.deadwood, learn.showdown.points
    caption = (
        f"Both hands turn up. You have {own} deadwood and {OPPONENT} has {theirs}. You score the difference: {points}."
    )
    learn.say("The score", caption, beat="score", sound="win")


def lay_off(learn: Script) -> Json:
    wrong = {card: f"{card.label} is safe in a meld of your own. Look at your deadwood." for card in held(learn)}
    wrong |= {card: f"{card.label} would make none of their melds longer. Try another." for card in loose(learn)}
    return pick([layoff.card for layoff in learn.showdown.layoffs], wrong)


def layoffs(learn: Script) -> None:
    learn.deal(LAYOFF_DEAL)
    task = draw("upcard", "Look again at 6♣: you hold two sixes already. Press the upcard.")
    learn.say("A new hand", "Play this turn yourself. First, draw.", lesson="Layoffs", sound="deal", task=task)
    learn.play(UPCARD)
    learn.say(
        "A new hand", "A set of sixes. Now discard the deadwood that counts most.", task=throw(learn, "discard", "KS")
    )
    learn.discard("KS")
    learn.play(STOCK)
    learn.say("Their turn", f"{OPPONENT} draws…", sound="draw", isBrief=True)
    learn.knock("KH")
    caption = f"{OPPONENT} knocks. You may now lay off: add your deadwood to their melds. Press the card that fits one."
    learn.say("Layoffs", caption, beat="reveal", sound="knock", task=lay_off(learn))
    before, after = best_layout(held(learn)).deadwood, learn.showdown.defender.deadwood
    caption = (
        f"Your deadwood falls from {before} to {after}, so {OPPONENT} scores only {learn.showdown.points}. "
        "In a match, layoffs are made for you."
    )
    learn.say("Layoffs", caption, beat="score", sound="layoff")


def an_undercut(learn: Script) -> None:
    learn.deal(UNDERCUT_DEAL, Seat.SECOND)
    learn.say(
        "A new hand",
        f"A knock doesn’t always win. This time {OPPONENT} plays first.",
        lesson="An undercut",
        sound="deal",
    )
    learn.play(STOCK)
    learn.say("Their turn", f"{OPPONENT} draws…", sound="draw", isBrief=True)
    learn.knock("TD")
    theirs, own, points = learn.showdown.knocker.deadwood, learn.showdown.defender.deadwood, learn.showdown.points
    caption = (
        f"{OPPONENT} knocks with {theirs}, and you have {best_layout(held(learn)).deadwood}. "
        "Is there a card to lay off?"
    )
    learn.say("They knock", caption, beat="reveal", sound="knock", task=lay_off(learn))
    caption = (
        f"Now you have {own}. To tie or beat the knocker is an undercut: "
        f"you score the difference and 25 more, {points} in all."
    )
    learn.say("An undercut", caption, beat="score", sound="win")


def gin(learn: Script) -> None:
    learn.deal(GIN_DEAL)
    task = draw("upcard", "Look again at K♦: it follows your J♦ Q♦. Press the upcard.")
    caption = "The best end of all is no deadwood. That is called gin, and you are one card away. Draw."
    learn.say("Gin", caption, lesson="Gin", sound="deal", task=task)
    learn.play(UPCARD)
    task = throw(learn, "knock", "6C", discard="A discard would play on. Press Gin to win the hand.")
    learn.say("Gin", "Only one card is left over. Press it, then press Gin.", task=task)
    learn.knock("6C")
    theirs, points = learn.showdown.defender.deadwood, learn.showdown.points
    caption = f"Gin scores 25 and all their {theirs} deadwood, which makes {points}. Nothing can be laid off on it."
    learn.say("Gin", caption, beat="score", sound="win")
    caption = "The first to 100 points wins the match. In Practice, the bulb gives a hint whenever you want one."
    learn.say("You are ready", caption, beat="score")
