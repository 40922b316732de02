class DatabaseUnusable(Exception):
    """The database can't be opened or brought up to date. The message is one line for the operator."""


class DatabaseUnavailable(Exception):
    """The database is down, locked or full for now."""


class IdTaken(Exception):
    """A match with that id is stored already."""
