"""What a match asks of a seat, and what it lets the seat ask. Clients show these, and work out neither."""

from gin_rummy.engine.moves import Phase, Seat
from gin_rummy.game import friends
from gin_rummy.game.record import Record


def need_of(record: Record, seat: Seat, now: int) -> str | None:
    """Names what a friend match needs the player for. The computer is never kept waiting, so its matches have none."""
    if not record.policy.two_players:
        return None
    if record.finished_at is not None:
        return ("declined" if record.inviting else "result") if record.unseen_by is seat else None
    if record.inviting:
        return "offer" if _may_accept(record, seat, now) else None
    if friends.is_awaited(record, seat):
        return "ready" if record.match.phase is Phase.HAND_OVER else "turn"
    if _may_claim(record, seat, now):
        return "claim"
    return "start" if record.unseen_by is seat else None


def allowed(record: Record, seat: Seat, now: int) -> list[str]:
    """Lists what the seat may ask for, besides the moves of the game."""
    policy, is_live = record.policy, record.finished_at is None
    is_allowed = {
        "hint": policy.assistance,
        "undo": policy.assistance,
        "restart": not policy.two_players,
        "upload": record.may_be_uploaded,
        "accept": _may_accept(record, seat, now),
        "cancel": record.inviting and is_live,
        "resign": policy.two_players and is_live and not record.inviting,
        "claim": _may_claim(record, seat, now),
        "rematch": policy.two_players and record.winner is not None,
    }
    return [name for name, is_so in is_allowed.items() if is_so]


def changes_at(record: Record, seat: Seat, now: int) -> int | None:
    """Returns when time alone will next change the match: an invitation or an offer lapses, or a claim opens."""
    has_offer = record.finished_at is not None and record.asked_by is not None
    offer_lapses_at = record.updated_at + friends.OFFER_MS if has_offer else None
    deadline = friends.lapses_at(record) or friends.claimable_at(record, seat) or offer_lapses_at
    return deadline if deadline is not None and deadline > now else None


def _may_accept(record: Record, seat: Seat, now: int) -> bool:
    return record.is_offer and record.asked_by is seat.other and not friends.has_lapsed(record, now)


def _may_claim(record: Record, seat: Seat, now: int) -> bool:
    return (opens_at := friends.claimable_at(record, seat)) is not None and now >= opens_at
