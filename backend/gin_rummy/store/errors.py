class DatabaseUnusable(Exception):
    """The database can't be opened or brought up to date. The message is one line for the operator."""


class DatabaseUnavailable(Exception):
    """The database is down, locked or full for now."""


class TryAgain(Exception):
    """A query met another transaction's lock or row. It is rolled back, and run again."""


class IdTaken(Exception):
    """A match with that id is stored already."""


class BackupFailed(Exception):
    """A backup or a restore wasn't made. The message is one line for the operator."""


class DatabaseDamaged(BackupFailed):
    """The file to copy isn't a whole database of the game's."""
