"""One Web Push request: encrypted (RFC 8291), signed (RFC 8292) and sent (RFC 8030).

Its libraries take a moment to load, so a server imports this only when somebody uses push.
"""

import time
from base64 import urlsafe_b64encode
from typing import NamedTuple

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException
from yarl import URL

from gin_rummy.store.pushes import Subscription

_TIMEOUT_SECONDS = 10
_KEPT_SECONDS = 3 * 86_400
"""How long a push service holds a message for a device that is off."""
_SIGNED_SECONDS = 12 * 3600


class Answer(NamedTuple):
    status: int | None
    """None if the service couldn't be reached, or didn't answer in time."""
    retry_after_seconds: int = 0


def public_key(private_key: str) -> str:
    point = Vapid.from_raw(private_key.encode()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def can_encrypt(subscription: Subscription) -> bool:
    try:
        _encrypted(subscription, b"test")
    except (ValueError, WebPushException):
        return False
    return True


async def send(subscription: Subscription, private_key: str, topic: str, message: bytes) -> Answer:
    """Sends a message, which replaces any of its topic that the device has yet to collect."""
    # Not by the library's own `send`, which follows redirects and reads a reply of any size.
    url = URL(subscription.endpoint, encoded=True)
    claims = {"aud": str(url.origin()), "sub": subscription.contact, "exp": int(time.time()) + _SIGNED_SECONDS}
    headers = Vapid.from_raw(private_key.encode()).sign(claims)
    headers |= {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_SECONDS), "Topic": topic}
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS)) as session,
            session.post(url, data=_encrypted(subscription, message), headers=headers, allow_redirects=False) as reply,
        ):
            wait = reply.headers.get("Retry-After", "")[:9]
            return Answer(reply.status, int(wait) if wait.isdecimal() else 0)
    except (aiohttp.ClientError, OSError):
        return Answer(None)


def _encrypted(subscription: Subscription, message: bytes) -> bytes:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    body: bytes = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(message)["body"]
    return body
