"""Refusals that aren't the rules' own. Each message tells the caller what to do."""


class Refusal(Exception):
    pass


class UnknownPlayer(Refusal):
    def __init__(self) -> None:
        super().__init__("This server doesn't know that token. POST /api/v1/players gives a new one.")


class NotFound(Refusal):
    pass


class StaleVersion(Refusal):
    def __init__(self, sent: int, current: int) -> None:
        super().__init__(f"This was sent for version {sent}, but the match is at version {current}. Fetch it again.")


class HandInPlay(Refusal):
    pass


class RankedMatch(Refusal):
    pass


class InvalidTranscript(Refusal):
    pass
