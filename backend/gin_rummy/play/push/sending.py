"""Sends the alerts that have fallen due. Every worker does, apart from any request, and each alert is taken by one."""

import asyncio
import json
import logging
from contextlib import suppress
from urllib.parse import urlsplit

from cachetools.func import ttl_cache

from gin_rummy.game import alerts
from gin_rummy.play.push.subscribing import load_protocol
from gin_rummy.play.services import Services
from gin_rummy.store import pushes
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.store.pushes import Push
from gin_rummy.system import now_ms

_TICK_SECONDS = 1
_AT_ONCE = 64
MOST_TRIES = 5
_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 60_000, 6 * 3_600_000
_GONE = (404, 410)


async def send_when_due(services: Services) -> None:
    """Runs for as long as the server does."""
    sending: dict[int, asyncio.Task[None]] = {}
    while services.push.is_on:
        await asyncio.sleep(_TICK_SECONDS)
        sending = {key: task for key, task in sending.items() if not task.done()}
        with suppress(DatabaseUnavailable):
            due = await services.database.scan(pushes.due, now := now_ms(), _AT_ONCE - len(sending))
            if fresh := [key for key in due if key not in sending]:
                await load_protocol()
                for key in await services.database.write(pushes.take, fresh, now, now_ms() + _FIRST_RETRY_MS):
                    sending[key] = services.in_background(_send(services, key))


async def _send(services: Services, key: int) -> None:
    from gin_rummy.play.push import protocol

    database = services.database
    with suppress(DatabaseUnavailable):
        push = await database.scan(pushes.load, key)
        if push is None or not _is_to_be_sent(services, push):
            return await database.write(pushes.finish, key)
        to, private_key = push.subscription, await database.scan(pushes.private_key)
        status, seconds = await protocol.send(to, private_key, push.match.record.id, _message_of(push))
        if status in _GONE:
            await database.write(pushes.drop, to.token_hash, only_at=to.endpoint)
        elif status is None or status >= 300:
            _log_failure(urlsplit(to.endpoint).netloc, status)
        if status is None or status == 429 or status >= 500:
            pause = min(max(1000 * seconds, _FIRST_RETRY_MS * 4 ** (push.tries - 1)), _LONGEST_RETRY_MS)
            return await database.write(pushes.postpone, key, now_ms() + pause)
        return await database.write(pushes.finish, key)


def _is_to_be_sent(services: Services, push: Push) -> bool:
    is_news = alerts.is_wanted(push.kind, push.match.record, push.match.seat, push.seen_at, now_ms())
    # The address is checked again, as the list or the settings may have changed since it was stored.
    return is_news and push.tries <= MOST_TRIES and services.push.allows(push.subscription.endpoint)


def _message_of(push: Push) -> bytes:
    _, seat, _, record, friend = push.match
    title, body = alerts.wording(push.kind, record, seat, friend)
    return json.dumps({"kind": push.kind, "match": record.id, "title": title, "body": body}).encode()


@ttl_cache(ttl=600)
def _log_failure(host: str, status: int | None) -> None:
    """Logs a failure once in a while. The rest of the address is a secret."""
    answer = "didn't answer" if status is None else f"answered {status}"
    logging.getLogger("gin_rummy").warning("The push service at %s %s.", host, answer)
