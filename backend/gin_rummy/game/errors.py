"""Refusals that aren't the rules' own. Each message tells the caller what to do."""


class Refusal(Exception):
    pass


class UnknownPlayer(Refusal):
    def __init__(self) -> None:
        super().__init__("This server doesn't know that token. POST /api/v1/players gives a new one.")


class SignedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("That token was signed out, or its player was erased. It can't be used again.")


class NotFound(Refusal):
    pass


class NoSuchMatch(NotFound):
    def __init__(self, listed_at: str = "matches") -> None:
        super().__init__(f"You have no match with that id. GET /api/v1/{listed_at} lists yours.")


class StaleVersion(Refusal):
    def __init__(self, sent: int | None, current: int, cause: str = "") -> None:
        asked = "This was sent with no version" if sent is None else f"This was sent for version {sent}"
        super().__init__(f"{cause or f'{asked}, but the match is at version {current}'}. Fetch it again.")


class HandInPlay(Refusal):
    pass


class RankedMatch(Refusal):
    pass


class InvalidTranscript(Refusal):
    pass


class CannotMerge(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


class InviteTaken(Refusal):
    pass


class TooManyInvites(Refusal):
    pass


class QuotaReached(Refusal):
    def __init__(self, megabytes: int) -> None:
        super().__init__(
            f"Your matches fill the {megabytes:,} MB that this server keeps for one player. They are all kept, and "
            "those in play can be finished. The server's host can raise the quota."
        )


class NoSuchFriend(NotFound):
    def __init__(self) -> None:
        super().__init__("You have no friend with that id. GET /api/v1/players/me/friends lists yours.")


class NotFriends(Refusal):
    pass


class PushOff(Refusal):
    pass


class TooSoon(Refusal):
    pass
