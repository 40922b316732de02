"""The clock and the secure source of chance. `game/` is handed both, and so stays pure."""

import secrets
import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def random_hex() -> str:
    """128 bits: a match's id, or its seed."""
    return secrets.token_hex(16)
