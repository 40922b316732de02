"""A plain player for tests: take an upcard that melds, throw the worst card, and knock at the first chance."""

from gin_rummy import Card, CardSet, best_layout

# Numbered matches whose first turn allows something rare, against any opponent.
GIN_AT_ONCE = 2443
"""Take the upcard and discard 9D."""
KNOCK_AT_ONCE = 3061
"""Take the upcard and discard 5C, with layouts of 3 and 9. On the first, 4D and 5D are laid off: 28 points."""

SOUND = ("best", "good")
"""The grades that are no errors."""


def next_move(match):
    """The API route and body of the player's next move."""
    if match["phase"] == "hand_over":
        return "next-hand", {}
    if match["phase"] == "draw":
        upcard = Card(match["upcard"])
        melds = upcard not in best_layout(CardSet(match["cards"]) | upcard).deadwood_cards
        return "draw", {"source": "upcard" if melds else "stock"}
    if match["knock_options"]:
        option = min(match["knock_options"], key=lambda option: option["deadwood"])
        return "knock", {"discard": option["discard"], "melds": option["melds"]}
    return "discard", {"card": min(match["discard_options"], key=lambda option: option["deadwood"])["card"]}


def has_a_choice(match, discard):
    """Whether a knock with that discard opens the declaration."""
    counts = [option["deadwood"] for option in match["knock_options"] if option["discard"] == discard]
    return len(counts) > 1 and 0 not in counts
