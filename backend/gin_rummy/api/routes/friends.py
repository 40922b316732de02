from typing import Annotated

from fastapi import Query, Request, Response

from gin_rummy.api.dependencies import (
    Caller,
    Cursor,
    HandNumber,
    Limit,
    Services,
    WithFriend,
    limited,
    services_of,
    unless_hung_up,
)
from gin_rummy.api.documentation import CHANGES_MATCH, ILLEGAL_MOVE, OWN_MATCH, SIGNED_IN, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game import friends as rules
from gin_rummy.game import log
from gin_rummy.game.log import Command
from gin_rummy.play import analyses, changes, friends, history, matches, transcripts
from gin_rummy.play.matches import Address
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.coach import Analysis
from gin_rummy.wire.friends import IN_A_SENTENCE, FriendMatch, FriendMatchPage, FriendTranscript
from gin_rummy.wire.history import Comparison
from gin_rummy.wire.moves import DiscardRequest, DrawRequest, KnockRequest, Versioned
from gin_rummy.wire.problems import Code
from gin_rummy.wire.reviews import Review

router = router_for("friends", "/friend-matches")

_ANY_REQUEST = (*CHANGES_MATCH, Code.WRONG_PHASE)
_ANY_MOVE = (*_ANY_REQUEST, Code.NOT_YOUR_TURN)
_FINISHED_HAND = (*OWN_MATCH, Code.HAND_IN_PLAY)


def shown(seated: Seated) -> FriendMatch:
    return FriendMatch.of(seated.record, seated.seat, seated.friend, now_ms())


async def _submit(services: Services, match: Address, request: log.Request, body: Versioned) -> FriendMatch:
    return shown(await changes.submit(services, match, request, body.version))


@router.get(
    "/{match_id}",
    summary="Show or wait for a match",
    responses=refusals(*OWN_MATCH, Code.INVALID_REQUEST, Code.RATE_LIMITED),
)
async def watch_match(
    request: Request,
    match: WithFriend,
    after: Annotated[int | None, Query(ge=0, le=10**12, description="Wait until the `version` passes this.")] = None,
    present: Annotated[bool | None, Query(description="Stop waiting too when `opponent_present` isn't this.")] = None,
) -> FriendMatch:
    """With `after`, it waits for 25 seconds at most, and then answers anyway."""
    return shown(await unless_hung_up(request, friends.wait(services_of(request), match, after, present)))


@router.post("/{match_id}/draw", summary="Draw a card", responses=refusals(*_ANY_MOVE))
async def friend_draw(services: Services, match: WithFriend, body: DrawRequest) -> FriendMatch:
    """Starts your turn, from the stock or the upcard."""
    return await _submit(services, match, body.move(), body)


@router.post(
    "/{match_id}/discard", summary="Discard", responses=refusals(*_ANY_MOVE, Code.CARD_NOT_HELD, Code.UPCARD_RETURNED)
)
async def friend_discard(services: Services, match: WithFriend, body: DiscardRequest) -> FriendMatch:
    """Ends your turn. With two cards left in the stock, it cancels the hand."""
    return await _submit(services, match, body.move(), body)


@router.post("/{match_id}/knock", summary="Knock", responses=refusals(*_ANY_MOVE, *ILLEGAL_MOVE))
async def friend_knock(services: Services, match: WithFriend, body: KnockRequest) -> FriendMatch:
    """Ends the hand with a discard, and melds that leave 10 deadwood or less."""
    return await _submit(services, match, body.move(), body)


@router.post("/{match_id}/next-hand", summary="Ask for the next hand", responses=refusals(*_ANY_REQUEST))
async def friend_ready(services: Services, match: WithFriend, body: Versioned = Versioned()) -> FriendMatch:
    """It is dealt once both players have asked. The other's asking never makes your `version` stale."""
    return await _submit(services, match, Command.NEXT_HAND, body)


@router.post("/{match_id}/rematch", summary="Ask for a rematch", responses=refusals(*_ANY_REQUEST))
async def rematch(services: Services, match: WithFriend, body: Versioned = Versioned()) -> FriendMatch:
    """Once both players have asked, `rematch_id` names one new match, with the seats swapped."""
    return await _submit(services, match, Command.REMATCH, body)


@router.post("/{match_id}/resign", summary="Resign", responses=refusals(*_ANY_REQUEST))
async def resign(services: Services, match: WithFriend, body: Versioned = Versioned()) -> FriendMatch:
    """The other player wins, whoever's turn it is. An invitation that nobody has accepted is canceled."""
    return await _submit(services, match, Command.RESIGN, body)


@router.post("/{match_id}/claim", summary="Claim the win", responses=refusals(*_ANY_REQUEST, Code.TOO_SOON))
async def claim(services: Services, match: WithFriend, body: Versioned = Versioned()) -> FriendMatch:
    """From `claimable_at`, when you have waited three days. The other player can still move until you do."""
    return await _submit(services, match, Command.CLAIM, body)


@router.post("/{match_id}/cancel", summary="Cancel an invitation", responses=refusals(*_ANY_REQUEST))
async def cancel_invite(services: Services, match: WithFriend, body: Versioned = Versioned()) -> FriendMatch:
    """Its code stops working. Refused once somebody has accepted."""
    return await _submit(services, match, Command.CANCEL, body)


@router.post(
    "",
    status_code=201,
    summary="Invite a friend",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*SIGNED_IN, Code.TOO_MANY_INVITES, Code.RATE_LIMITED),
)
async def invite_friend(services: Services, caller: Caller) -> FriendMatch:
    """A match in the phase `inviting`. Give its `invite` to your friend, who has a week to accept. You lead."""
    return shown(await matches.start(services, caller, rules.invite(now_ms(), random_hex)))


@router.get(
    "", summary="List your friend matches", responses=refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED)
)
async def friend_matches(
    services: Services, caller: Caller, cursor: Cursor = None, limit: Limit = 20
) -> FriendMatchPage:
    """Invitations, live matches and finished ones, newest first."""
    found, following = await matches.page(services, caller, cursor, limit, with_friends=True)
    return FriendMatchPage(items=list(map(shown, found)), next_cursor=following)


@router.get("/{match_id}/hands/{hand_number}/review", summary="Review a hand", responses=refusals(*_FINISHED_HAND))
async def friend_review(services: Services, match: WithFriend, hand_number: HandNumber) -> Review:
    """Any finished hand, from your side: both layouts, the layoffs and the arithmetic."""
    seated = await matches.load(services, match)
    return Review.of(await matches.review(services, seated, hand_number), seated.seat, IN_A_SENTENCE)


@router.get(
    "/{match_id}/hands/{hand_number}/analysis",
    summary="Analyse a hand",
    response_model=Analysis,
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*_FINISHED_HAND, Code.RATE_LIMITED),
)
async def friend_analysis(request: Request, services: Services, match: WithFriend, hand_number: HandNumber) -> Response:
    """Grades your own moves in a finished hand, as against a sound player."""
    stored = await unless_hung_up(request, analyses.analysis(services, match, hand_number))
    return Response(stored, media_type="application/json")


@router.get(
    "/{match_id}/comparison",
    summary="Compare the two players",
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*OWN_MATCH, Code.WRONG_PHASE, Code.RATE_LIMITED),
)
async def compare_players(request: Request, services: Services, match: WithFriend) -> Comparison:
    """Both players' points lost and luck, once the match has been won. The first asking may take a few seconds."""
    return await unless_hung_up(request, history.comparison(services, match))


@router.get(
    "/{match_id}/transcript",
    summary="Export a match",
    responses=refusals(*OWN_MATCH, Code.RANKED_MATCH, Code.RATE_LIMITED),
)
async def friend_transcript(services: Services, match: WithFriend) -> FriendTranscript:
    """The seed and every move, once the match has ended."""
    seated = await matches.load(services, match)
    return await transcripts.export(
        services, seated, lambda told: FriendTranscript.of(seated.record, told, seated.seat)
    )
