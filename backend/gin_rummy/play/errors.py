"""Refusals that are about the server's state, and not the request."""


class Busy(Exception):
    """Too much is waiting already."""


class Unavailable(Exception):
    """The work couldn't be done just now."""


class ShuttingDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("The server is restarting. Try again shortly.")
