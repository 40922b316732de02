"""From a transcript back to a match, with every move checked."""

from collections.abc import Sequence

from gin_rummy.engine.errors import IllegalMove
from gin_rummy.engine.match import Match, apply, new_match, next_hand
from gin_rummy.engine.moves import Play
from gin_rummy.engine.shuffle import numbered_seed
from gin_rummy.game import computer, lines
from gin_rummy.game.bests import NO_GAINS
from gin_rummy.game.errors import InvalidTranscript
from gin_rummy.game.log import Change, Command, LoggedMatch, Step, request_name
from gin_rummy.game.modes import POLICIES
from gin_rummy.game.notation import ExplainedMove
from gin_rummy.game.record import PLAYER, Record
from gin_rummy.game.transcripts import RECORD_FIELDS, Transcript

# The exporting server's clock may have run ahead of this one's.
_CLOCK_SLACK_MS = 3_600_000


def imported(transcript: Transcript, match_id: str, now: int) -> LoggedMatch:
    """Makes a copy of a match. What was played before it came counts for nothing."""
    record, steps = rebuild(transcript, match_id, now)
    gains = NO_GAINS if record.winner is PLAYER else None
    return LoggedMatch(record._replace(imported_hands=len(record.match.results), fork_of=None, gains=gains), steps)


def rebuild(transcript: Transcript, match_id: str, now: int) -> LoggedMatch:
    """Replays the transcript of a match against the computer. Raises `InvalidTranscript`."""
    _check_heading(transcript, now)
    match, steps = _replay(transcript)
    _check_ending(transcript, match)
    told = {name: getattr(transcript, name) for name in RECORD_FIELDS}
    record = Record(match, match_id, updated_at=now, **told)._replace(winner=match.winner, forfeit=None)
    if steps:
        # A transcript cut short on the computer's turn goes on from there.
        record, steps[-1], _ = computer.answered(Change(record, steps[-1]))
    return LoggedMatch(record, _numbered(record, steps))


def check_moves(transcript: Transcript) -> None:
    """Replays a match between any two players. Raises `InvalidTranscript` unless it could have been played so."""
    match, _ = _replay(transcript)
    if transcript.forfeit is None and transcript.winner is not match.winner:
        raise InvalidTranscript("The winner isn't the one that the moves give: some may be missing.")


def on_time(transcript: Transcript, now: int, sent_at: int | None = None) -> Transcript:
    """Moves a transcript's times onto this clock, keeping its length.

    `sent_at` is the present by the transcript's own clock. Without it, the times are only moved out of the future.
    """
    latest = max(transcript.started_at, transcript.finished_at or 0)
    ahead = max(0 if sent_at is None else sent_at - now, latest - now)
    finished_at = None if transcript.finished_at is None else max(0, transcript.finished_at - ahead)
    return transcript._replace(started_at=max(0, transcript.started_at - ahead), finished_at=finished_at)


def numbered_below_zero(steps: Sequence[Step]) -> list[Step]:
    """Keeps steps in order when their versions are unknown, so that no late request is taken for a repeat of one."""
    return _numbered_up_to(0, steps)


def _numbered(record: Record, steps: Sequence[Step]) -> list[Step]:
    """Gives each step the version that it was made on, where that is certain. A transcript leaves out the undos."""
    if record.version == len(steps) + 1:
        return _numbered_up_to(record.version, steps)
    if not record.undone or record.abandoned or lines.was_undone_to(record):
        return numbered_below_zero(steps)
    return [*numbered_below_zero(steps[:-1]), *_numbered_up_to(record.version, steps[-1:])]


def _numbered_up_to(version: int, steps: Sequence[Step]) -> list[Step]:
    return [step._replace(version=number) for number, step in enumerate(steps, start=version - len(steps))]


def _replay(transcript: Transcript) -> tuple[Match, list[Step]]:
    """Checks every move, and groups them as the player's requests would have."""
    match = new_match(transcript.seed)
    steps: list[Step] = []
    for number, entries in enumerate(transcript.hands, start=1):
        if number > 1:
            try:
                match = next_hand(match)
            except IllegalMove:
                cause = f"hand {number - 1} isn't finished" if match.winner is None else "the match is already won"
                raise InvalidTranscript(f"There can be no hand {number}: {cause}.") from None
            steps.append(Step(0, number, PLAYER, request_name(Command.NEXT_HAND)))
        for place, (claimed, reason) in enumerate(entries, start=1):
            match = _checked(match, claimed, f"Hand {number}, move {place}")
            if claimed.seat is PLAYER:
                steps.append(Step(0, number, PLAYER, request_name(claimed.move)))
            steps[-1] = steps[-1]._replace(moves=(*steps[-1].moves, ExplainedMove(claimed.move, reason)))
    return match, steps


def _checked(match: Match, claimed: Play, where: str) -> Match:
    try:
        match = apply(match, claimed.move)
    except IllegalMove as error:
        raise InvalidTranscript(f"{where}: {error}") from None
    played = match.hand.history[-1]
    if claimed.seat is not played.seat:
        raise InvalidTranscript(f"{where}: it was the other seat's turn.")
    if claimed.card not in (None, played.card):
        raise InvalidTranscript(f"{where}: with this seed the card drawn is {played.card}, not {claimed.card}.")
    return match


def _check_heading(transcript: Transcript, now: int) -> None:
    if POLICIES[transcript.mode].two_players:
        raise InvalidTranscript("A friend match belongs to two players, and can't be imported.")
    if transcript.number is not None and transcript.seed != numbered_seed(transcript.number):
        raise InvalidTranscript(f"The seed of number {transcript.number} is {numbered_seed(transcript.number)}.")
    if max(transcript.started_at, transcript.finished_at or 0) > now + _CLOCK_SLACK_MS:
        raise InvalidTranscript("started_at and finished_at can't be in the future.")
    if transcript.finished_at is not None and transcript.finished_at < transcript.started_at:
        raise InvalidTranscript("finished_at comes before started_at.")


def _check_ending(transcript: Transcript, match: Match) -> None:
    has_ended = match.winner is not None or transcript.abandoned
    if match.winner is not None and transcript.abandoned:
        raise InvalidTranscript("The moves reach 100 points, so the match wasn't abandoned.")
    if has_ended and transcript.finished_at is None:
        raise InvalidTranscript("The match has ended, but finished_at is null.")
    if not has_ended and transcript.finished_at is not None:
        raise InvalidTranscript("finished_at is set, but nobody reaches 100 points: moves are missing.")
    if not has_ended and not POLICIES[transcript.mode].open_seed:
        raise InvalidTranscript("A Ranked match can be imported only once it has ended.")
