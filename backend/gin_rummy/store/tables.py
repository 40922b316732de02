"""The tables. A time is milliseconds since 1970 UTC, which SQLite and PostgreSQL store alike."""

from sqlalchemy import BigInteger, Index, Integer
from sqlmodel import Field, SQLModel

# SQLite numbers rows by itself only in a column declared INTEGER.
_ROW_NUMBER = BigInteger().with_variant(Integer(), "sqlite")


class Player(SQLModel, table=True):
    __tablename__ = "players"

    id: str = Field(primary_key=True)
    token_hash: str = Field(unique=True, index=True)
    name: str | None
    kind: str
    created_at: int = Field(sa_type=BigInteger)


class Match(SQLModel, table=True):
    """A match, with enough of its log copied in that a move reads this one row."""

    __tablename__ = "matches"
    __table_args__ = (Index("ix_matches_by_player", "player_id", "key"), {"sqlite_autoincrement": True})

    key: int | None = Field(default=None, primary_key=True, sa_type=_ROW_NUMBER)
    """Rises with each new match, and is never reused."""
    id: str = Field(unique=True, index=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    opponent: str
    mode: str
    number: int | None
    seed: str
    version: int = Field(sa_type=BigInteger)
    assisted: bool
    imported_hands: int | None
    """How many hands were finished elsewhere. None unless the match was imported."""
    started_at: int = Field(sa_type=BigInteger)
    updated_at: int = Field(sa_type=BigInteger)
    finished_at: int | None = Field(sa_type=BigInteger)
    abandoned: bool
    successor_id: str | None
    """The match that a restart began."""
    earlier_results: str
    hand_moves: str
    records: str | None


class Step(SQLModel, table=True):
    """One accepted request with the opponent's answer. The log only grows: an undo is a step too."""

    __tablename__ = "steps"

    match_key: int = Field(primary_key=True, foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger)
    version: int = Field(primary_key=True, sa_type=BigInteger)
    """The version of the match that the request was made on."""
    hand_number: int
    request: str
    moves: str


class PersonalBest(SQLModel, table=True):
    __tablename__ = "personal_bests"

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    opponent: str = Field(primary_key=True)
    fastest_ms: int = Field(sa_type=BigInteger)
    fewest_hands: int


class BoardRow(SQLModel, table=True):
    """A player's best Ranked win by one measure. Every player keeps a row, so removing one promotes the next."""

    __tablename__ = "board_rows"
    __table_args__ = (
        Index("ix_board_rows_fastest", "opponent", "kind", "board", "elapsed_ms", "hands", "finished_at", "player_id"),
        Index("ix_board_rows_fewest", "opponent", "kind", "board", "hands", "elapsed_ms", "finished_at", "player_id"),
    )

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    opponent: str = Field(primary_key=True)
    board: str = Field(primary_key=True)
    kind: str
    elapsed_ms: int = Field(sa_type=BigInteger)
    hands: int
    finished_at: int = Field(sa_type=BigInteger)


class HandAccuracy(SQLModel, table=True):
    __tablename__ = "hand_accuracies"

    match_key: int = Field(primary_key=True, foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger)
    hand_number: int = Field(primary_key=True)
    accuracy: float
    decisions: int
    model_version: str
