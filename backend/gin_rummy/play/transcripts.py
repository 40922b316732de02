"""A whole match as data that replays with no opponent code, and the way back in."""

from itertools import groupby
from typing import NamedTuple

from gin_rummy.engine.errors import IllegalMove
from gin_rummy.engine.match import Match, apply, new_match, next_hand
from gin_rummy.engine.moves import Move, Play
from gin_rummy.engine.shuffle import numbered_seed
from gin_rummy.opponents.choice import Reason
from gin_rummy.play import log, records
from gin_rummy.play.errors import InvalidTranscript, RankedMatch
from gin_rummy.play.game import PLAYER, Game, Mode, Table, answer, new_game
from gin_rummy.play.log import Command
from gin_rummy.play.matches import load, store_new
from gin_rummy.play.notation import ExplainedMove
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services, now_ms
from gin_rummy.store import matches
from gin_rummy.store.matches import StepRow

# The exporting server's clock may have run ahead of this one's.
_CLOCK_SLACK_MS = 3_600_000


class Entry(NamedTuple):
    play: Play
    reason: Reason | None


class Transcript(NamedTuple):
    opponent: str
    mode: Mode
    number: int | None
    seed: str
    version: int
    assisted: bool
    abandoned: bool
    started_at: int
    finished_at: int | None
    hands: list[list[Entry]]


async def export(services: Services, caller: Caller, match_id: str) -> Transcript:
    row = (await load(services, caller, match_id)).row
    if row.mode == Mode.RANKED and row.finished_at is None:
        raise RankedMatch(
            "A Ranked match's transcript holds its secret seed, so it comes only once the match has ended."
        )
    hands = await services.study(_entries, row.seed, await services.database.read(matches.steps, row))
    return Transcript(
        opponent=row.opponent,
        mode=Mode(row.mode),
        number=row.number,
        seed=row.seed,
        version=row.version,
        assisted=row.assisted,
        abandoned=row.abandoned,
        started_at=row.started_at,
        finished_at=row.finished_at,
        hands=hands,
    )


def _entries(seed: str, steps: list[StepRow]) -> list[list[Entry]]:
    match = new_match(seed)
    hands: list[list[Entry]] = [[]]
    for number, hand_steps in groupby(steps, key=lambda step: step.hand_number):
        if number > match.hand.number:
            match = next_hand(match)
            hands.append([])
        for move, reason in log.moves_of(hand_steps):
            match = apply(match, move)
            hands[-1].append(Entry(match.hand.history[-1], reason))
    return hands


async def restore(services: Services, caller: Caller, transcript: Transcript) -> Table:
    """Import a transcript as a new match of the caller's."""
    player = await identify(services, caller)
    game, steps = await services.study(_rebuild, player.id, transcript)
    await services.database.write(store_new, game.row, steps)
    return game.table()


def _rebuild(player_id: str, transcript: Transcript) -> tuple[Game, list[StepRow]]:
    _check_heading(transcript)
    match, requests = _replay(transcript)
    _check_ending(transcript, match)
    if transcript.finished_at is None:
        # A transcript cut short on the opponent's turn goes on from there.
        match, moves = answer(match, transcript.opponent)
        if moves:
            requests[-1].moves.extend(moves)

    dealt = new_game(player_id, transcript.opponent, transcript.mode, transcript.number, transcript.seed)
    row = dealt.advanced_to(match).row
    row = row._replace(
        version=transcript.version,
        assisted=transcript.assisted,
        abandoned=transcript.abandoned,
        imported_hands=len(match.results),
        started_at=transcript.started_at,
        finished_at=row.finished_at if transcript.finished_at is None else transcript.finished_at,
        records=records.write_gains(records.NO_GAINS) if match.winner is PLAYER else None,
    )
    # Numbered back from the kept version, so that resending the last move is recognised as a repeat.
    numbered = enumerate(requests, start=transcript.version - len(requests))
    return Game(row, match), [log.step(version, *request) for version, request in numbered]


class _Request(NamedTuple):
    hand_number: int
    request: Move | Command
    moves: list[ExplainedMove]


def _replay(transcript: Transcript) -> tuple[Match, list[_Request]]:
    """Check every move, and group them as the player's requests would have."""
    match = new_match(transcript.seed)
    requests: list[_Request] = []
    for number, entries in enumerate(transcript.hands, start=1):
        if number > 1:
            try:
                match = next_hand(match)
            except IllegalMove:
                cause = f"hand {number - 1} isn't finished" if match.winner is None else "the match is already won"
                raise InvalidTranscript(f"There can be no hand {number}: {cause}.") from None
            requests.append(_Request(number, Command.NEXT_HAND, []))
        for place, (claimed, reason) in enumerate(entries, start=1):
            match = _checked(match, claimed, f"Hand {number}, move {place}")
            if claimed.seat is PLAYER:
                requests.append(_Request(number, claimed.move, []))
            requests[-1].moves.append(ExplainedMove(claimed.move, reason))
    return match, requests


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


def _check_heading(transcript: Transcript) -> None:
    if transcript.number is not None and transcript.seed != numbered_seed(transcript.number):
        raise InvalidTranscript(f"The seed of number {transcript.number} is {numbered_seed(transcript.number)}.")
    if max(transcript.started_at, transcript.finished_at or 0) > now_ms() + _CLOCK_SLACK_MS:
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
    if not has_ended and transcript.mode is Mode.RANKED:
        raise InvalidTranscript("A Ranked match can be imported only once it has ended.")
