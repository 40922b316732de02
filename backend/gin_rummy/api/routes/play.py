"""The routes of play, which every kind of match has. Each is served under both collections of matches."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Query, Request, Response

from gin_rummy.api.dependencies import HandNumber, OwnMatch, Services, limited, unless_hung_up
from gin_rummy.api.documentation import CHANGES_MATCH, ILLEGAL_MOVE, OWN_MATCH, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game.log import Command
from gin_rummy.game.reviews import opponent_in_a_sentence
from gin_rummy.play import analyses, changes, friends, matches, transcripts
from gin_rummy.play.matches import shown
from gin_rummy.wire.coach import Analysis
from gin_rummy.wire.matches import Match
from gin_rummy.wire.moves import DiscardRequest, DrawRequest, KnockRequest, Versioned
from gin_rummy.wire.problems import Code
from gin_rummy.wire.reviews import Review
from gin_rummy.wire.transcripts import Transcript

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])

against_computer = {tag: router_for(tag, "/matches/{match_id}") for tag in ("moves", "matches", "coach", "transcripts")}
against_friend = router_for("friends", "/friend-matches/{match_id}")

_ANY_MOVE = (*CHANGES_MATCH, Code.WRONG_PHASE, Code.NOT_YOUR_TURN, Code.RATE_LIMITED)
_FINISHED_HAND = (*OWN_MATCH, Code.HAND_IN_PLAY)


def _route(method: str, path: str, tag: str, friend_name: str, **options: Any) -> Callable[[Endpoint], Endpoint]:  # noqa: ANN401
    """Serves an endpoint under both collections. Each operation needs a name of its own."""

    def add(endpoint: Endpoint) -> Endpoint:
        against_computer[tag].add_api_route(path, endpoint, methods=[method], **options)
        against_friend.add_api_route(path, endpoint, methods=[method], name=friend_name, **options)
        return endpoint

    return add


@_route("POST", "/draw", "moves", "friend_draw", summary="Draw a card", responses=refusals(*_ANY_MOVE))
async def draw(services: Services, match: OwnMatch, body: DrawRequest) -> Match:
    """Starts your turn, from the stock or the upcard. An upcard can't be discarded on the turn that takes it."""
    return shown(await changes.submit(services, match, body.move(), body.version))


@_route(
    *("POST", "/discard", "moves", "friend_discard"),
    summary="Discard",
    responses=refusals(*_ANY_MOVE, Code.CARD_NOT_HELD, Code.UPCARD_RETURNED),
)
async def discard(services: Services, match: OwnMatch, body: DiscardRequest) -> Match:
    """Ends your turn, and the computer takes its own. With two cards left in the stock, it cancels the hand."""
    return shown(await changes.submit(services, match, body.move(), body.version))


@_route("POST", "/knock", "moves", "friend_knock", summary="Knock", responses=refusals(*_ANY_MOVE, *ILLEGAL_MOVE))
async def knock(services: Services, match: OwnMatch, body: KnockRequest) -> Match:
    """Ends the hand with a discard, and melds that leave 10 deadwood or less. With none left, it is gin.

    Any legal layout is accepted, and the declared one is scored. The checks run in this order: the phase, the
    cards held, the upcard, the melds, the deadwood.
    """
    return shown(await changes.submit(services, match, body.move(), body.version))


@_route("POST", "/next-hand", "moves", "friend_ready", summary="Deal the next hand", responses=refusals(*_ANY_MOVE))
async def next_hand(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """Goes on from `hand_over`. The computer leads the even hands, so its first turn is then already played.

    Between friends, the hand is dealt once both have asked. The other's asking never makes your `version` stale.
    """
    return shown(await changes.submit(services, match, Command.NEXT_HAND, body.version))


@_route(
    *("GET", "", "matches", "watch_match"),
    summary="Show or wait for a match",
    responses=refusals(*OWN_MATCH, Code.INVALID_REQUEST, Code.RATE_LIMITED),
)
async def get_match(
    request: Request,
    services: Services,
    match: OwnMatch,
    after: Annotated[int | None, Query(ge=0, le=10**12, description="Wait until the `version` passes this.")] = None,
    present: Annotated[bool | None, Query(description="Stop waiting too when `opponent_present` isn't this.")] = None,
) -> Match:
    """The match as it stands. With `after`, it waits for 25 seconds at most, and then answers anyway."""
    return shown(await unless_hung_up(request, friends.wait(services, match, after, present)))


@_route(
    *("GET", "/hands/{hand_number}/review", "matches", "friend_review"),
    summary="Review a hand",
    responses=refusals(*_FINISHED_HAND),
)
async def review_hand(services: Services, match: OwnMatch, hand_number: HandNumber) -> Review:
    """Any finished hand: both layouts, the layoffs, the arithmetic, and the computer's reason for each move."""
    found = await matches.load(services, match)
    review = await matches.review(services, found, hand_number)
    return Review.of(review, found.seat, opponent_in_a_sentence(found.record))


@_route(
    *("GET", "/hands/{hand_number}/analysis", "coach", "friend_analysis"),
    summary="Analyse a hand",
    response_model=Analysis,
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*_FINISHED_HAND, Code.RATE_LIMITED),
)
async def analyse_hand(request: Request, services: Services, match: OwnMatch, hand_number: HandNumber) -> Response:
    """Grades each of your moves in a finished hand, on what you could see then, and measures both sides' luck.

    It works in every mode, and takes a friend for a sound player. The hand then counts in your statistics, weaknesses
    and drills.
    """
    stored = await unless_hung_up(request, analyses.analysis(services, match, hand_number))
    return Response(stored, media_type="application/json")


@_route(
    *("GET", "/transcript", "transcripts", "friend_transcript"),
    summary="Export a match",
    response_model=Transcript,
    responses=refusals(*OWN_MATCH, Code.RANKED_MATCH, Code.RATE_LIMITED),
)
async def export_match(request: Request, services: Services, match: OwnMatch) -> Response:
    """The seed and every move, with the computer's reasons. A Ranked or friend match has one only once it has ended."""
    written = await unless_hung_up(request, transcripts.export(services, await matches.load(services, match)))
    return Response(written, media_type="application/json")
