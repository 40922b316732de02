"""The quota on what one player stores. It stops new matches and uploads, and never a match in play."""

from gin_rummy.game.errors import QuotaReached
from gin_rummy.play.services import Services
from gin_rummy.store import usage


async def require_room(services: Services, player_id: str) -> None:
    if await services.database.read(usage.of_player, player_id) >= services.quota_mb * 10**6:
        raise QuotaReached(services.quota_mb)
