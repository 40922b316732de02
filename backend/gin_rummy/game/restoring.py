"""Storing a transcript under its match's own id: a save that the server has lost, or play made with no server."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from gin_rummy.engine.moves import Move
from gin_rummy.game import log, notation
from gin_rummy.game.errors import NoSuchMatch, RankedMatch, StaleVersion
from gin_rummy.game.importing import numbered_up_to, on_time, rebuild
from gin_rummy.game.log import Step
from gin_rummy.game.modes import POLICIES, Policy
from gin_rummy.game.record import Record
from gin_rummy.game.transcripts import Transcript

MATCH_ID = re.compile("[0-9a-f]{32}")


class Logged(NamedTuple):
    """A match with its whole log."""

    record: Record
    steps: Sequence[Step]

    @property
    def moves(self) -> list[Move]:
        return [move for move, _ in log.moves_of(self.steps)]


def offered(transcript: Transcript, match_id: str, version: int | None, now: int) -> Logged:
    """The match that a transcript would be, under that id."""
    if not MATCH_ID.fullmatch(match_id):
        raise NoSuchMatch
    require_open_seed(POLICIES[transcript.mode])
    rebuilt = Logged(*rebuild(on_time(transcript, now), match_id, now))
    request = (version, transcript.version, transcript.seed, transcript.abandoned, notation.write_moves(rebuilt.moves))
    return Logged(rebuilt.record._replace(restored_from=sha256(repr(request).encode()).hexdigest()[:32]), rebuilt.steps)


def brought_up(stored: Logged, offer: Logged, version: int | None) -> Logged | None:
    """A stored match brought up to an offer that was made for `version`. None if nothing is to change."""
    old, new = stored.record, offer.record
    require_open_seed(old.policy)
    if _heading(old) != _heading(new):
        raise StaleVersion(version, old.version, "The match with this id has other deals, or another opponent or mode")
    had, has = stored.moves, offer.moves
    is_current = version == old.version
    is_live, is_same_play = old.finished_at is None, (had, _stage(old)) == (has, _stage(new))
    is_repeat = not is_current and old.restored_from == new.restored_from
    if is_repeat or (is_same_play and not (is_live and is_current and new.version > old.version)):
        # A hint is no move and raises no version, so it is news whatever else is known.
        return stored._replace(record=old._replace(assisted=True)) if is_live and new.assisted > old.assisted else None
    if not is_current:
        raise StaleVersion(version, old.version)
    if not is_live:
        raise StaleVersion(version, old.version, "The match has ended, and not as this transcript has it")
    settled = len(had) - (0 if old.match.hand.result else len(old.match.hand.history))
    if has[:settled] != had[:settled]:
        raise StaleVersion(version, old.version, "The match's finished hands are not those of this transcript")

    record = new._replace(
        version=max(new.version, old.version + 1),
        # Taking back a move is an undo, by whatever route.
        assisted=new.assisted or old.assisted or has[: len(had)] != had,
        imported_hands=old.imported_hands,
        started_at=old.started_at,
        finished_at=_finished_at(old, new),
    )
    return Logged(record, numbered_up_to(record.version, list(offer.steps)))


def _finished_at(old: Record, new: Record) -> int | None:
    """Whatever the device's clock says, the end came after this server's last move, and before now."""
    if new.finished_at is None:
        return None
    return min(max(old.started_at + new.elapsed_ms(0), old.updated_at), max(new.updated_at, old.started_at))


def _heading(record: Record) -> tuple[object, ...]:
    return record.match.seed, record.opponent, record.mode, record.number


def _stage(record: Record) -> tuple[int, bool]:
    """What the moves alone don't tell."""
    return record.match.hand.number, record.abandoned


def require_open_seed(policy: Policy) -> None:
    if not policy.open_seed:
        raise RankedMatch(f"{policy.title} is played on its server alone, which keeps its deals and its clock.")
