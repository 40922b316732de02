"""The one way that a match changes: `decide` gives the next record for a seat's request, or raises."""

from collections.abc import Sequence
from functools import reduce

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.match import apply, match_after, next_hand
from gin_rummy.engine.moves import Move, Phase, Seat
from gin_rummy.engine.view import View
from gin_rummy.game import friends, lines, offers
from gin_rummy.game.errors import NotYourTurn, RankedMatch, StaleVersion
from gin_rummy.game.log import Change, Command, Lateness, Request, Step, lateness, request_name
from gin_rummy.game.notation import ExplainedMove
from gin_rummy.game.record import NO_PRESET, Entropy, Preset, Record, begin

MOST_FRIEND_HANDS = 200

_BETWEEN_FRIENDS = {
    Command.JOIN: friends.join,
    Command.ACCEPT: offers.accept,
    Command.CANCEL: friends.cancel,
    Command.REMATCH: offers.ask_for_rematch,
    Command.RESIGN: friends.resign,
    Command.CLAIM: friends.claim,
}


def decide(
    record: Record, seat: Seat, request: Request, now: int, entropy: Entropy, preset: Preset = NO_PRESET
) -> Change | None:
    """Applies a seat's request. Returns None if it was already made.

    `computer.answered` then plays the computer's turn. `preset` is for the match that a restart begins.
    """
    record = friends.without_lapsed_offer(record, now)
    if _has_asked(record, seat, request):
        return None
    advanced = record._replace(version=record.version + 1, updated_at=now)
    successor = None
    if not isinstance(request, Command):
        changed = _move(advanced, seat, request)
    elif request is Command.NEXT_HAND:
        changed = _next_hand(advanced, seat, record.updated_at)
    elif request is Command.UNDO:
        changed = _undo(advanced, seat)
    elif request is Command.RESTART:
        ended = advanced if record.finished_at is not None else advanced.ended(None)
        successor = begin(record.opponent, record.mode, record.number, now, entropy, preset)
        changed = ended._replace(successor_id=successor.id)
    else:
        changed = _BETWEEN_FRIENDS[request](advanced, seat, record.updated_at)
    changed = changed._replace(unseen_by=friends.unseen_by(record, changed, seat))
    moves = () if isinstance(request, Command) else (ExplainedMove(request),)
    return Change(
        changed, Step(record.version, changed.match.hand.number, seat, request_name(request), moves), successor
    )


def is_repeat(record: Record, seat: Seat, request: Request, version: int, since: Sequence[Step]) -> bool:
    """Judges a request sent with an old version, by the steps since. Raises unless it is a repeat or still meant."""
    if request is Command.UNDO:
        require_assistance(record, "undo")
    verdict = lateness(since, version, seat, request)
    if verdict is Lateness.STALE:
        raise StaleVersion(version, record.version)
    # If the other seat's asking dealt the hand, this one had asked before it.
    return verdict is Lateness.REPEAT or (request is Command.NEXT_HAND and record.asked_by is None)


def require_assistance(record: Record, kind: str) -> None:
    if not record.policy.assistance:
        raise RankedMatch(f"{record.policy.title} has no {kind}. Practice and Numbered matches do.")


def position_to_hint(record: Record, seat: Seat, version: int | None) -> View:
    """Returns the position that a hint is for. Whoever gives the hint must mark the match as assisted first."""
    require_assistance(record, "hints")
    if version is not None and version != record.version:
        raise StaleVersion(version, record.version)
    record.require_live()
    if record.match.phase is Phase.HAND_OVER:
        raise WrongPhase("This hand is over, so there is no move to hint at.")
    return record.match.view(seat)


def _has_asked(record: Record, seat: Seat, request: Request) -> bool:
    if request is Command.NEXT_HAND:
        return record.asked_by is seat and record.finished_at is None and not record.inviting
    if request is Command.ACCEPT:
        return not record.inviting
    if request is Command.REMATCH:
        return record.winner is not None and (record.asked_by is seat or record.successor_id is not None)
    if request is Command.RESIGN:
        return record.forfeit is not None and record.winner is seat.other
    return request is Command.CANCEL and record.abandoned


def _move(record: Record, seat: Seat, move: Move) -> Record:
    record.require_live()
    # Before the rules' own checks, whose refusals would tell what the other seat holds.
    if record.match.turn is not seat and record.match.phase is not Phase.HAND_OVER:
        raise NotYourTurn("It is the other player's turn.")
    return record.at(apply(record.match, move))


def _next_hand(record: Record, seat: Seat, idle_since: int) -> Record:
    record.require_live()
    dealt = next_hand(record.match)
    # Only two players who agree to can cancel hands for ever.
    if record.policy.two_players and dealt.hand.number > MOST_FRIEND_HANDS:
        raise WrongPhase(f"A match between friends may have {MOST_FRIEND_HANDS} hands. Resign to end this one.")
    if record.policy.two_players and record.asked_by is None:
        # The other seat's three days began when the hand ended.
        return record._replace(asked_by=seat, updated_at=idle_since)
    return record._replace(match=dealt, asked_by=None)


def _undo(record: Record, seat: Seat) -> Record:
    """Takes back the seat's last move, with the answer to it."""
    require_assistance(record, "undo")
    record.require_live()
    match = record.match
    if match.phase is Phase.HAND_OVER:
        raise WrongPhase("This hand is over, so its moves stand.")
    own_moves = [place for place, played in enumerate(match.hand.history) if played.seat is seat]
    if not own_moves:
        raise WrongPhase("You haven't moved yet in this hand, so there is nothing to undo.")
    moves = [played.move for played in match.hand.history[: own_moves[-1] + 1]]
    return record._replace(
        match=reduce(apply, moves[:-1], match_after(match.seed, match.results)),
        assisted=True,
        undone=lines.with_undone(record.undone, [lines.digest(match.hand.number, moves)]),
    )
