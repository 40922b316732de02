"""The kinds of error, each with the lesson that cures it. Ids are stored, so none is ever renamed."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    lesson: str


KINDS: Mapping[str, Kind] = {
    "missed_gin": Kind(
        "Missed gin",
        "Before each draw and discard, check whether ten cards can all meld. Gin scores 25 extra, and nothing can be "
        "laid off on it or undercut it, so never wait with it.",
    ),
    "missed_knock": Kind(
        "Missed knock",
        "Knock early when little would give you gin: your opponent's deadwood falls with every turn. Near 100, a "
        "small sure win can be worth more than a big one that may not come.",
    ),
    "hasty_knock": Kind(
        "Hasty knock",
        "Being able to knock is no reason to. Play on when several live cards would give you gin, or when it is late "
        "and your opponent may be lower than you. A low hand also undercuts their knock.",
    ),
    "poor_declaration": Kind(
        "Poor declaration",
        "Look at every way to knock. Usually declare the least deadwood, but a run with open ends invites layoffs, "
        "and a set of four allows none.",
    ),
    "missed_upcard": Kind(
        "Missed upcard",
        "Take an upcard that makes a meld or lets you knock: a sure card is worth more than a hidden draw. Check it "
        "against your runs as well as your pairs.",
    ),
    "needless_upcard": Kind(
        "Needless upcard",
        "Seldom take an upcard that makes no new meld. It costs you a draw that might, and shows your opponent what "
        "you are collecting.",
    ),
    "broken_meld": Kind(
        "Broken meld",
        "Melded cards count nothing, however high they are. Lay out your melds first, trying each card that fits "
        "both a set and a run both ways, and discard from what is left.",
    ),
    "lost_outs": Kind(
        "Lost outs",
        "An out is an unseen card that would meld for you. Count them before you discard, leaving out those in the "
        "pile. Keep cards that work two ways, like 7♥ 8♥ 8♠, and throw those that work with nothing.",
    ),
    "unsafe_discard": Kind(
        "Unsafe discard",
        "A card that your opponent takes shows what they collect: hold its rank and its neighbours in suit. The "
        "safest discards are the ranks that they threw or passed, and cards whose neighbours are gone.",
    ),
    "high_cards": Kind(
        "High cards kept too long",
        "A high card with little chance of melding keeps you from knocking, and costs its points when your opponent "
        "goes out. Throw it, and keep the low ones that you will knock with.",
    ),
    "judgement": Kind(
        "Judgement",
        "No one thing decided these moves: outs, safety and deadwood each counted a little. Compare the options side "
        "by side, and weigh safety more as the stock runs down.",
    ),
}
