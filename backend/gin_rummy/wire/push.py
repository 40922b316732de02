"""Web Push."""

from pydantic import Field

from gin_rummy.wire.base import Reply, Request, example
from gin_rummy.wire.limits import ENDPOINT_LENGTH


class PushKey(Reply):
    public_key: str | None
    """The `applicationServerKey` to subscribe with, in base64url. Null if the host has turned push off."""


class SubscriptionKeys(Request):
    p256dh: str = Field(pattern="^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")


class Subscription(Request):
    """The `endpoint` and `keys` of a browser's `PushSubscription`."""

    model_config = example(
        {
            "endpoint": "https://updates.push.services.mozilla.com/wpush/v2/example",
            "keys": {
                "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
                "auth": "AAAAAAAAAAAAAAAAAAAAAA",
            },
        }
    )

    endpoint: str = Field(max_length=ENDPOINT_LENGTH)
    """At the push service of Chrome, Edge, Firefox or Safari. Any other is refused."""
    keys: SubscriptionKeys
