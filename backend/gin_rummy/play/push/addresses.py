"""Where the server may send. A subscription's address is a user's input, so only known push services pass."""

import re
from typing import NamedTuple

# Chrome and Chromium, Firefox, Safari, and Edge.
_HOSTS = (
    r"fcm\.googleapis\.com|jmt17\.google\.com|"
    r"(?:[a-z0-9-]{1,63}\.){1,3}(?:push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
# The whole address is matched, and never parsed, so no library can read another host in it.
_PATH = r"/[A-Za-z0-9._~:/?=&%+-]*"


class PushPolicy(NamedTuple):
    is_on: bool = True
    test_port: int = 0
    """That of a stand-in service on loopback, which is then the only one."""

    def allows(self, endpoint: str) -> bool:
        origin = rf"http://127\.0\.0\.1:{self.test_port}" if self.test_port else f"https://(?:{_HOSTS})"
        return self.is_on and re.fullmatch(origin + _PATH, endpoint) is not None
