"""The requests that change a match: a move, the next hand, an undo and a restart."""

from functools import reduce

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.match import Match, apply, match_after, next_hand
from gin_rummy.engine.moves import Move, Phase
from gin_rummy.play import log
from gin_rummy.play.changes import Change, Submission, change_once
from gin_rummy.play.errors import NotFound
from gin_rummy.play.game import PLAYER, Game, Mode, Table, answer, awaits_opponent, new_game
from gin_rummy.play.log import Command
from gin_rummy.play.matches import load, show
from gin_rummy.play.notation import ExplainedMove
from gin_rummy.play.services import Services

# These answer in less time than it takes to hand the work to a thread.
_INSTANT_OPPONENTS = {"learner"}


async def move(services: Services, sent: Submission, played: Move) -> Table:
    async def decide(game: Game) -> Change:
        game.require_live()
        return await _answered(services, game, played, apply(game.match, played))

    return (await change_once(services, sent, played, decide)).table()


async def deal_next_hand(services: Services, sent: Submission) -> Table:
    async def decide(game: Game) -> Change:
        game.require_live()
        return await _answered(services, game, Command.NEXT_HAND, next_hand(game.match))

    return (await change_once(services, sent, Command.NEXT_HAND, decide)).table()


async def _answered(services: Services, game: Game, request: Move | Command, match: Match) -> Change:
    opponent = game.row.opponent
    if awaits_opponent(match) and opponent not in _INSTANT_OPPONENTS:
        match, moves = await services.think(answer, match, opponent)
    else:
        match, moves = answer(match, opponent)
    if not isinstance(request, Command):
        moves.insert(0, ExplainedMove(request))
    return Change(game.advanced_to(match), log.step(game.row.version, match.hand.number, request, moves))


async def undo(services: Services, sent: Submission) -> Table:
    """Take back the player's last move, with the opponent's answer to it."""
    (await load(services, sent.caller, sent.match_id)).require_unranked("undo")

    async def decide(game: Game) -> Change:
        game.require_live()
        earlier = game.advanced_to(_before_last_move(game.match))
        marked = earlier._replace(row=earlier.row._replace(assisted=True))
        return Change(marked, log.step(game.row.version, game.match.hand.number, Command.UNDO))

    return (await change_once(services, sent, Command.UNDO, decide)).table()


def _before_last_move(match: Match) -> Match:
    if match.phase is Phase.HAND_OVER:
        raise WrongPhase("This hand is over, so its moves stand.")
    history = match.hand.history
    own_moves = [place for place, played in enumerate(history) if played.seat is PLAYER]
    if not own_moves:
        raise WrongPhase("You haven't moved yet in this hand, so there is nothing to undo.")
    return reduce(apply, (played.move for played in history[: own_moves[-1]]), match_after(match.seed, match.results))


async def restart(services: Services, sent: Submission) -> Table:
    """Abandon a match, unless it is over, and start another of its kind. Asking again gives that same one."""

    async def decide(game: Game) -> Change:
        row = game.row
        successor = new_game(row.player_id, row.opponent, Mode(row.mode), row.number).row
        closed = row._replace(version=row.version + 1, updated_at=successor.started_at, successor_id=successor.id)
        if row.finished_at is None:
            closed = closed._replace(abandoned=True, finished_at=max(successor.started_at, row.started_at))
        return Change(
            Game(closed, game.match), log.step(row.version, game.match.hand.number, Command.RESTART), successor
        )

    row = (await load(services, sent.caller, sent.match_id)).row
    if row.successor_id is None or sent.version not in (None, row.version):
        pinned = sent._replace(version=row.version) if sent.version is None else sent
        row = (await change_once(services, pinned, Command.RESTART, decide)).row
    try:
        return await show(services, sent.caller, row.successor_id or "")
    except NotFound:
        # The new match has been pruned since, so another takes its place.
        row = (await change_once(services, sent._replace(version=row.version), Command.RESTART, decide)).row
        return await show(services, sent.caller, row.successor_id or "")
