"""The stated limits of a request, all well above real use."""

BODY_BYTES = 64 * 1024
TRANSCRIPT_BYTES = 4 * 1024 * 1024
TRANSCRIPT_HANDS = 500
TRANSCRIPT_MOVES = 10_000
JSON_CONTAINERS = 100_000
"""Arrays and objects, each of which takes some fifty times its text in memory."""
OBJECT_FIELDS = 32
REASON_LENGTH = 1000
NAME_LENGTH = 40
PAGE_SIZE = 100
ENDPOINT_LENGTH = 2000
DEVICES = 100
SECRET_LENGTH = 200
"""A token or a code, as typed."""


class TooLarge(Exception):
    def __init__(self, limit: int) -> None:
        super().__init__(f"The body of this request may be at most {limit:,} bytes.")
