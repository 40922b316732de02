"""What only a match between two players has. `play` has the rest of its routes."""

from fastapi import Request

from gin_rummy.api.dependencies import Caller, Cursor, Limit, OwnMatch, Services, limited, unless_hung_up
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game import friends as rules
from gin_rummy.game.log import Command
from gin_rummy.play import changes, history, matches, offers
from gin_rummy.play.matches import shown
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.friends import NewFriendMatch
from gin_rummy.wire.history import Comparison
from gin_rummy.wire.matches import Match, MatchPage
from gin_rummy.wire.moves import Versioned
from gin_rummy.wire.problems import Code

router = router_for("friends", "/friend-matches")

_ANY_REQUEST = (*CHANGES_MATCH, Code.WRONG_PHASE)
_OFFERING = (Code.TOO_MANY_INVITES, Code.NOT_FRIENDS, Code.QUOTA_REACHED, Code.RATE_LIMITED)


@router.post(
    "",
    status_code=201,
    summary="Invite a friend, or offer one a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*OWN_MATCH, *WITH_BODY, *_OFFERING),
)
async def invite_friend(services: Services, caller: Caller, body: NewFriendMatch = NewFriendMatch()) -> Match:
    """A match in the phase `inviting`, which you lead. Give its `invite` to your friend, who has a week to accept.

    With `friend` it is an offer, which has no code and stands for two weeks. If you have made them one already, you get
    that. If they have made you one, this accepts it.
    """
    if body.friend is not None:
        return shown(await offers.make(services, caller, body.friend, body.id))
    return shown(await matches.start(services, caller, rules.invite(now_ms(), random_hex, body.preset())))


@router.get(
    "", summary="List your friend matches", responses=refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED)
)
async def friend_matches(services: Services, caller: Caller, cursor: Cursor = None, limit: Limit = 20) -> MatchPage:
    """Invitations, offers, live matches and finished ones, newest first."""
    return await matches.page(services, caller, cursor, limit, with_friends=True)


@router.post("/{match_id}/accept", summary="Accept an offer", responses=refusals(*_ANY_REQUEST))
async def accept_offer(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """Begins the match that a friend has offered you. A repeat gets the match as it stands."""
    return shown(await changes.submit(services, match, Command.ACCEPT, body.version))


@router.post(
    "/{match_id}/rematch",
    summary="Ask for a rematch",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*_ANY_REQUEST, *_OFFERING),
)
async def rematch(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """Offers a match with the seats swapped. Once the other player accepts it or asks too, `rematch_id` names it."""
    return shown(await offers.rematch(services, match, body.version))


@router.post("/{match_id}/resign", summary="Resign", responses=refusals(*_ANY_REQUEST))
async def resign(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """The other player wins, whoever's turn it is. An invitation or an offer is canceled."""
    return shown(await changes.submit(services, match, Command.RESIGN, body.version))


@router.post("/{match_id}/claim", summary="Claim the win", responses=refusals(*_ANY_REQUEST, Code.TOO_SOON))
async def claim(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """From `claimable_at`, when you have waited three days. The other player can still move until you do."""
    return shown(await changes.submit(services, match, Command.CLAIM, body.version))


@router.post("/{match_id}/cancel", summary="Cancel an invitation or an offer", responses=refusals(*_ANY_REQUEST))
async def cancel_invite(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """A code stops working. Either friend may cancel an offer, to withdraw or decline it. Refused once accepted."""
    return shown(await changes.submit(services, match, Command.CANCEL, body.version))


@router.post("/{match_id}/seen", summary="Mark news as seen", responses=refusals(*OWN_MATCH))
async def mark_seen(services: Services, match: OwnMatch) -> Match:
    """Clears a `needs_you` of `start`, `result` or `declined`, on all your devices. The `version` stays as it is."""
    return shown(await changes.mark_seen(services, match))


@router.get(
    "/{match_id}/comparison",
    summary="Compare the two players",
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*OWN_MATCH, Code.WRONG_PHASE, Code.RATE_LIMITED),
)
async def compare_players(request: Request, services: Services, match: OwnMatch) -> Comparison:
    """Both players' points lost and luck, once the match has been won. The first asking may take a few seconds."""
    return await unless_hung_up(request, history.comparison(services, match))
