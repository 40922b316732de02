"""What a closed page is told of a friend match, and when. An alert names no card."""

from typing import NamedTuple

from gin_rummy.engine.moves import Phase, Seat
from gin_rummy.game import friends
from gin_rummy.game.friends import Friend
from gin_rummy.game.players import Kind
from gin_rummy.game.record import Forfeit, Record

TURN_UNSEEN_MS = 60_000
RESULT_UNSEEN_MS = 15_000
"""Long enough for a page that shows the result to say so."""
WARNING_MS = 86_400_000
"""How long before the win can be claimed."""


class Alert(NamedTuple):
    kind: str
    due_at: int


def alerts_of(record: Record, seat: Seat) -> set[Alert]:
    """Returns what a seat is to be told if the match stays as it is."""
    if record.finished_at is not None:
        is_news = record.winner is not None and record.unseen_by is seat
        return {Alert("result", record.finished_at + RESULT_UNSEEN_MS)} if is_news else set()
    if record.is_offer:
        return {Alert("offer", record.started_at)} if record.asked_by is seat.other else set()
    if (opens_at := friends.claimable_at(record, seat.other)) is None:
        return set()
    warning, history = Alert("warning", opens_at - WARNING_MS), record.match.hand.history
    has_just_moved = bool(history) and history[-1].seat is seat
    return {warning} if has_just_moved else {warning, Alert("turn", record.updated_at + TURN_UNSEEN_MS)}


def is_wanted(kind: str, record: Record, seat: Seat, seen_at: int | None, now: int) -> bool:
    """Tells whether an alert that has fallen due is still news to a player who was last at the table at `seen_at`."""
    is_seen = kind == "turn" and seen_at is not None and seen_at >= record.updated_at
    is_true = any(alert.kind == kind for alert in alerts_of(record, seat))
    return is_true and not is_seen and not friends.has_lapsed(record, now)


def wording(kind: str, record: Record, seat: Seat, friend: Friend | None) -> tuple[str, str]:
    """Returns a title and a body. A name goes only in the title, as some desktops read markup in the body."""
    name = _name_of(friend)
    score = f"{record.match.score[seat]}–{record.match.score[seat.other]}"
    if kind == "offer":
        return f"{name} asks for a {'rematch' if record.rematch_of else 'match'}", "The offer stands for two weeks."
    if kind == "warning":
        return f"{name} is waiting for you", "After one more day, the win can be claimed."
    if kind == "turn":
        call = "The hand is over." if record.match.phase is Phase.HAND_OVER else "It is your turn."
        return f"{name} is waiting", f"{call} The score is {score}."
    if record.forfeit is Forfeit.RESIGNED:
        return f"{name} resigned", "You win the match."
    if record.forfeit is Forfeit.CLAIMED:
        return f"{name} claimed the win", "The match had waited for three days."
    return f"{name} {'lost' if record.winner is seat else 'won'} the match", f"The score was {score}."


def _name_of(friend: Friend | None) -> str:
    # Isolated, so that a name written from the right doesn't turn the sentence around.
    name = f"\u2068{friend.name}\u2069" if friend and friend.name else "Your friend"
    return f"{name} (bot)" if friend and friend.kind is Kind.BOT else name
