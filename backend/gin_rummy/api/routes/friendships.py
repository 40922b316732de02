from typing import Annotated

from fastapi import Path, Query, Request

from gin_rummy.api.dependencies import Caller, Limit, Services, limited, unless_hung_up
from gin_rummy.api.documentation import SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.play import friendships
from gin_rummy.wire.friends import FRIEND_ID, Friend, FriendPage, RenameFriend
from gin_rummy.wire.history import FriendComparison
from gin_rummy.wire.limits import PAGE_SIZE
from gin_rummy.wire.problems import Code

router = router_for("friends", "/players/me/friends")

FriendId = Annotated[str, Path(pattern=FRIEND_ID, description="The friend's `id`.")]
_OWN_FRIEND = (*SIGNED_IN, Code.NOT_FOUND, Code.INVALID_REQUEST)


@router.get("", summary="List your friends", responses=refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED))
async def list_friends(
    services: Services,
    caller: Caller,
    cursor: Annotated[
        str | None, Query(pattern="^[0-9]{1,18}-[0-9a-f]{1,64}$", description="The `next_cursor` of the page before.")
    ] = None,
    limit: Limit = PAGE_SIZE,
) -> FriendPage:
    """Everyone whom you have played, with the tally. `GET /players/me/history?friend=ID` lists the matches."""
    return await friendships.page(services, caller, cursor, limit)


@router.get("/{friend_id}", summary="Show a friend", responses=refusals(*_OWN_FRIEND))
async def get_friend(services: Services, caller: Caller, friend_id: FriendId) -> Friend:
    """By any `id` that they have had."""
    return Friend.of(await friendships.load(services, caller, friend_id))


@router.patch("/{friend_id}", summary="Rename a friend", responses=refusals(*_OWN_FRIEND, *WITH_BODY))
async def rename_friend(services: Services, caller: Caller, friend_id: FriendId, body: RenameFriend) -> Friend:
    """The name takes the place of their own, in all that you are shown."""
    return Friend.of(await friendships.rename(services, caller, friend_id, body.name))


@router.delete("/{friend_id}", status_code=204, summary="Remove a friend", responses=refusals(*_OWN_FRIEND))
async def remove_friend(services: Services, caller: Caller, friend_id: FriendId) -> None:
    """Cancels the offers between you, and refuses more. Live matches go on. A new match by a link undoes it."""
    await friendships.remove(services, caller, friend_id)


@router.get(
    "/{friend_id}/comparison",
    summary="Compare yourself with a friend",
    dependencies=limited(Rate.CATCH_UPS),
    responses=refusals(*_OWN_FRIEND, Code.RATE_LIMITED),
)
async def compare_friend(request: Request, services: Services, caller: Caller, friend_id: FriendId) -> FriendComparison:
    """Points lost and luck, over all your matches together. Each asking analyses a few of the hands that wait."""
    return await unless_hung_up(request, friendships.comparison(services, caller, friend_id))
