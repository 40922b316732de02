"""Why a contest can't start or go on."""


class ArenaError(Exception):
    """A fault that the user can act on. The message says it all, so no traceback is needed."""


def describe(error: BaseException) -> str:
    """An exception from someone's bot, in one line."""
    message = " ".join(str(error).split())
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
