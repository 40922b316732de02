"""Watch how to play: one short hand, and the ends of two others."""

from gin_rummy import Card, Seat, best_layout, new_match
from tools.tutorials.learn import GIN_DEAL, UNDERCUT_DEAL, values_of
from tools.tutorials.script import OPPONENT, STOCK, UPCARD, Script, labels

# The upcard makes a meld at once, and the second turn can knock with a choice of layouts and meet a layoff.
SEED = "match-38608"


def script() -> Script:
    watch = Script()
    for part in (first_turns, last_turn, other_endings):
        part(watch)
    return watch


def best_discard(watch: Script) -> Card:
    options = watch.match.view().discard_options()
    return min(options, key=options.__getitem__)


def first_turns(watch: Script) -> None:
    watch.deal(new_match(SEED))
    upcard = watch.match.hand.discard_pile[-1]
    watch.say("The deal", "You each get ten cards. Build them into melds: sets and runs.", sound="deal")
    watch.say("Draw", f"A turn begins with a draw. The upcard, {upcard.label}, fits your hand.", pressed="upcard")
    watch.play(UPCARD)
    layout = best_layout(watch.match.view().cards)
    meld = next(meld for meld in layout.melds if upcard in meld)
    watch.say("Meld", f"{labels(meld)} make a meld. Cards in no meld are your deadwood.", sound="draw")
    values = values_of(layout.deadwood_cards)
    watch.say("Card values", "Deadwood counts against you: aces 1, pictures 10, the rest their number.", notes=values)

    card = best_discard(watch)
    watch.say(
        "Discard",
        f"Select a card you don’t need, {card.label}, and press Discard.",
        selected=card.code,
        pressed="discard",
    )
    watch.discard(card.code)
    watch.play(STOCK)
    watch.say("Their turn", f"{OPPONENT} could take it, but draws from the stock…", sound="discard")
    watch.discard(best_discard(watch).code)
    watch.say("Their turn", "…and discards. No use to you, so try the stock.", sound="discard", pressed="stock")


def last_turn(watch: Script) -> None:
    watch.play(STOCK)
    knock = watch.match.view().knock_options()[0]
    selected = knock.discard.code
    caption = f"A third meld! Without {knock.discard.label} you count {knock.layout.deadwood}. At 10 or less, knock."
    watch.say("Knock", caption, sound="draw", selected=selected, pressed="knock")
    watch.say("Declare", "Choose how to show your cards.", selected=selected, panel="declaration")
    watch.play(knock.move)
    laid_off = labels(layoff.card for layoff in watch.showdown.layoffs)
    watch.say(
        "Layoff", f"{OPPONENT} lays off {laid_off} on your meld, to cut their deadwood.", sound="knock", panel="layoff"
    )
    caption = f"You have less deadwood, so you score the difference: {watch.showdown.points}."
    watch.say("Score", caption, sound="win", panel="score")


def other_endings(watch: Script) -> None:
    watch.deal(UNDERCUT_DEAL, Seat.SECOND)
    watch.play(STOCK)
    watch.knock("TD")
    watch.say("Undercut", "Tie or beat the knocker’s count, and you score instead, with 25 more.", panel="score")
    watch.deal(GIN_DEAL)
    watch.play(UPCARD)
    watch.knock("6C")
    watch.say("Gin", "No deadwood at all is gin: 25 more, and no layoffs.", sound="win", panel="score")
    watch.say("Your turn", "The first to 100 wins the match. That is all you need to begin.")
