"""The rates for each client address, all well above real use."""

import math
import time
from enum import Enum
from ipaddress import IPv6Address, IPv6Network, ip_address

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter


class RateLimited(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Rate(Enum):
    """What is counted, and how many of them one address may ask for in a minute."""

    PLAYERS = ("new players", 60)
    MATCHES = ("new matches", 300)
    IMPORTS = ("imports", 60)
    UPLOADED_KB = ("kB of imports", 10_000)
    ANALYSES = ("analyses", 240)
    HINTS = ("hints", 600)
    STATISTICS = ("statistics", 120)
    STUDY = ("pages of study", 240)
    CATCH_UPS = ("rounds of analyses", 240)
    PUSH = ("keys and subscriptions for push", 120)
    CODES = ("tries of a code", 60)
    MERGES = ("merges and link codes", 60)


class RateLimiter:
    """Counts in this process's memory, so each worker allows the full rate."""

    def __init__(self, *, enabled: bool) -> None:
        self._counter = FixedWindowRateLimiter(MemoryStorage()) if enabled else None

    def count(self, rate: Rate, address: str, cost: int = 1) -> None:
        if self._counter is None:
            return
        what, per_minute = rate.value
        limit, client = RateLimitItemPerMinute(per_minute, namespace=rate.name), client_of(address)
        if not self._counter.hit(limit, client, cost=cost):
            wait = max(1, math.ceil(self._counter.get_window_stats(limit, client).reset_time - time.time()))
            raise RateLimited(f"One address may ask for {per_minute:,} {what} a minute. Try again in {wait} s.", wait)


def client_of(address: str) -> str:
    """One IPv6 subscriber holds a whole /64, so that counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
