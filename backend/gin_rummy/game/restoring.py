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
    is_known = (had, _stage(old)) == (has, _stage(new)) and old.assisted >= new.assisted
    if is_known and not (is_current and new.version > old.version and old.finished_at is None):
        return None
    if not is_current:
        if old.restored_from == new.restored_from:
            return None
        raise StaleVersion(version, old.version)
    if old.finished_at is not None:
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
        finished_at=None if new.finished_at is None else old.started_at + new.finished_at - new.started_at,
    )
    return Logged(record, numbered_up_to(record.version, list(offer.steps)))


def _heading(record: Record) -> tuple[object, ...]:
    return record.match.seed, record.opponent, record.mode, record.number


def _stage(record: Record) -> tuple[int, bool]:
    """What the moves alone don't tell."""
    return record.match.hand.number, record.abandoned


def require_open_seed(policy: Policy) -> None:
    if not policy.open_seed:
        raise RankedMatch(f"{policy.title} is played on its server alone, which keeps its deals and its clock.")
