"""Hints during a hand, and the analysis after it."""

from gin_rummy import coach
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.moves import Phase
from gin_rummy.engine.view import View
from gin_rummy.play.changes import Submission
from gin_rummy.play.errors import StaleVersion
from gin_rummy.play.game import PLAYER
from gin_rummy.play.matches import load
from gin_rummy.play.players import Caller
from gin_rummy.play.reviews import Review, review_of
from gin_rummy.play.services import Services
from gin_rummy.store import accuracy, matches
from gin_rummy.store.tables import HandAccuracy


async def hint(services: Services, sent: Submission) -> tuple[View, list[coach.Option]]:
    """The position and its best few moves, given only once the match is marked as assisted."""
    while True:
        game = await load(services, sent.caller, sent.match_id)
        game.require_unranked("hints")
        if sent.version is not None and sent.version != game.row.version:
            raise StaleVersion(sent.version, game.row.version)
        game.require_live()
        if game.match.phase is Phase.HAND_OVER:
            raise WrongPhase("This hand is over, so there is no move to hint at.")
        view = game.match.view(PLAYER)
        options = await services.think(coach.hint, view, game.row.opponent)
        marked = game.row._replace(assisted=True)
        if game.row.assisted or await services.database.write(matches.advance, game.row, marked, None):
            return view, options


async def analyse(services: Services, caller: Caller, match_id: str, hand_number: int) -> tuple[Review, coach.Analysis]:
    """Grade a finished hand. Its accuracy is stored the first time."""
    game = await load(services, caller, match_id)
    review = await review_of(services, game, hand_number)
    moves = [played.move for played in review.positions[-1].hand.history]
    analysis = await services.study(coach.analyse, review.positions[0], moves, PLAYER, game.row.opponent)
    if analysis.accuracy is not None:
        measured = HandAccuracy(
            match_key=game.row.key,
            hand_number=hand_number,
            accuracy=analysis.accuracy,
            decisions=len(analysis.decisions),
            model_version=coach.MODEL_VERSION,
        )
        await services.database.write(accuracy.keep_first, measured)
    return review, analysis
