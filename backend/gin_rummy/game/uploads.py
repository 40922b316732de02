"""Decides what becomes of an upload: a match's transcript, sent under its own id.

A browser uploads play that it made with no server, and matches that the server has lost.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gin_rummy.game import lines
from gin_rummy.game.errors import NoSuchMatch, RankedMatch, StaleVersion
from gin_rummy.game.importing import numbered_below_zero, rebuild
from gin_rummy.game.lines import Relation, compare, line_of
from gin_rummy.game.log import LoggedMatch
from gin_rummy.game.modes import POLICIES, Policy
from gin_rummy.game.record import MATCH_ID, Entropy, Record
from gin_rummy.game.transcripts import Transcript

MOST_FORKS = 20
"""The most that one match may have."""


class Placement(NamedTuple):
    """Where an upload goes."""

    replaced: Record | None
    """The stored match that it continues or repeats. None if it becomes a match of its own."""
    result: LoggedMatch


def offered(transcript: Transcript, match_id: str, now: int) -> LoggedMatch:
    """Replays a transcript as the match with that id. Raises unless such a match may be uploaded."""
    if not MATCH_ID.fullmatch(match_id):
        raise NoSuchMatch
    if transcript.finished_at is None:
        require_open_seed(POLICIES[transcript.mode])
    record, steps = rebuild(transcript, match_id, now)
    if not record.policy.open_seed:
        # Nothing shows that this server's clock timed it, so it is marked as an import is, and enters no Top 10.
        record = record._replace(imported_hands=record.imported_hands or 0)
    return LoggedMatch(record, steps)


def place(family: Sequence[LoggedMatch], offer: LoggedMatch, version: int | None, entropy: Entropy) -> Placement:
    """Finds an upload its place among a stored match and its forks. No move of any of them is lost.

    With a `version`, it may change the match only if that is still at that version, and it never forks.
    """
    own = next((stored for stored in family if stored.record.id == offer.record.id), None)
    if own is not None:
        _require_same_deals(own.record, offer.record)
        if version is not None:
            return _place_at_version(own, offer, version)
    line = line_of(offer)
    others = [stored for stored in family if stored is not own and _heading(stored.record) == _heading(offer.record)]
    kin = [(stored, line_of(stored)) for stored in [own, *others] if stored is not None]
    related = [(stored, compare(stored_line, line)) for stored, stored_line in kin]
    for wanted in (Relation.SAME, Relation.BEHIND, Relation.AHEAD):
        for stored, relation in related:
            if relation is wanted:
                return Placement(stored.record, _updated(stored, offer, relation))
    if len(family) > MOST_FORKS:
        raise StaleVersion(None, family[0].record.version, f"A match may have {MOST_FORKS} forks, and this one has")
    shared = max((lines.shared_hands(stored_line, line) for _, stored_line in kin), default=0)
    record = offer.record._replace(shared_hands=shared)
    if own is not None:
        record = record._replace(id=entropy(), fork_of=own.record.fork_of or own.record.id)
    return Placement(None, offer._replace(record=record))


def _place_at_version(stored: LoggedMatch, offer: LoggedMatch, version: int) -> Placement:
    stored_line, line = line_of(stored), line_of(offer)
    is_current = version == stored.record.version
    if is_current:
        # The sender has seen the stored moves, so any that it lacks were taken back.
        line = line._replace(undone=line.undone | {lines.last_move(stored_line)}, version=max(line.version, version))
    relation = compare(stored_line, line)
    if relation not in (Relation.SAME, Relation.AHEAD if is_current else Relation.BEHIND):
        cause = "The match's finished hands are not those of this transcript" if is_current else ""
        raise StaleVersion(version, stored.record.version, cause)
    return Placement(stored.record, _updated(stored, offer, relation))


def require_open_seed(policy: Policy) -> None:
    if not policy.open_seed:
        raise RankedMatch(f"{policy.title} is played on its server alone, which keeps its deals and its clock.")


def _updated(stored: LoggedMatch, offer: LoggedMatch, relation: Relation) -> LoggedMatch:
    old, new = stored.record, offer.record
    if relation is Relation.AHEAD:
        return _fast_forward(stored, offer)
    if old.finished_at is not None:
        return stored
    if relation is Relation.SAME and (new.abandoned or new.version > old.version):
        return _fast_forward(stored, offer)
    # A hint is no move and raises no version, so it is news whatever else is known.
    return stored._replace(record=_with_help_of(old, new))


def _fast_forward(stored: LoggedMatch, offer: LoggedMatch) -> LoggedMatch:
    """Gives the stored match the offer's moves. One that was abandoned meanwhile goes on."""
    old, new = stored.record, offer.record
    record = _with_help_of(old, new)._replace(
        match=new.match,
        version=max(new.version, old.version + 1),
        updated_at=new.updated_at,
        finished_at=_finished_at(old, new),
        winner=new.winner,
        abandoned=new.abandoned,
        successor_id=None,
        imported_hands=old.imported_hands if old.policy.open_seed else 0,
    )
    had, has = line_of(stored), line_of(offer)
    takes_back = has.hands[len(had.hands) - 1][: had.chosen] != had.hands[-1][: had.chosen]
    if takes_back:
        # Taking back a move is an undo, by whatever route.
        record = record._replace(assisted=True, undone=lines.with_undone(record.undone, [lines.last_move(had)]))
    # After an undo or a restart here, one version may name different positions in the two copies.
    is_numbered_alike = record.version == new.version and not old.undone and not takes_back
    return LoggedMatch(record, offer.steps if is_numbered_alike else numbered_below_zero(offer.steps))


def _with_help_of(old: Record, new: Record) -> Record:
    return old._replace(assisted=old.assisted or new.assisted, undone=lines.with_undone(old.undone, new.undone.split()))


def _finished_at(old: Record, new: Record) -> int | None:
    """Times the end by the match's length, between this server's last move and now, whatever the device's date."""
    if new.finished_at is None:
        return None
    return min(max(old.started_at + new.elapsed_ms(0), old.updated_at), max(new.updated_at, old.started_at))


def _require_same_deals(old: Record, new: Record) -> None:
    if _heading(old) != _heading(new):
        require_open_seed(old.policy)
        raise StaleVersion(None, old.version, "The match with this id has other deals, or another opponent or mode")


def _heading(record: Record) -> tuple[object, ...]:
    return record.match.seed, record.opponent, record.mode, record.number
