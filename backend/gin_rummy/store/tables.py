"""The tables. A time is milliseconds since 1970 UTC, which SQLite and PostgreSQL store alike."""

from typing import TYPE_CHECKING

from pydantic import create_model
from sqlalchemy import BigInteger, ForeignKeyConstraint, Index, Integer, Table, text
from sqlmodel import Field, SQLModel

from gin_rummy.game.tallies import Counts, Streaks
from gin_rummy.store.rows import columns_of_record

# SQLite numbers rows by itself only in a column declared INTEGER.
_ROW_NUMBER = BigInteger().with_variant(Integer(), "sqlite")

if TYPE_CHECKING:
    _RecordColumns = SQLModel
    _Figures = SQLModel
else:
    _RecordColumns = columns_of_record()
    _Figures = create_model("Figures", __base__=SQLModel, **dict.fromkeys(Counts._fields + Streaks._fields, int))


def _sparse_index(name: str, *columns: str, where: str) -> Index:
    """An index of the rows in which the column `where` has a value."""
    has_value = text(f"{where} IS NOT NULL")
    return Index(name, *columns, sqlite_where=has_value, postgresql_where=has_value)


class Player(SQLModel, table=True):
    """One with no token is being erased."""

    __tablename__ = "players"

    id: str = Field(primary_key=True)
    name: str | None
    kind: str
    created_at: int = Field(sa_type=BigInteger)
    stored_bytes: int = Field(sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})


class Token(SQLModel, table=True):
    """Opens a player. Each device has its own, and a recovery code is one too."""

    __tablename__ = "tokens"

    token_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    vouches_for: str | None
    """The hashes of the tokens that this one's device takes for its player's, with spaces between."""
    is_recovery_code: bool = False
    device: str | None
    """What its browser calls itself."""
    seen_at: int | None = Field(sa_type=BigInteger)
    """When its browser last opened the page."""


class RevokedToken(SQLModel, table=True):
    """A token that was signed out, or whose player was erased. It is remembered so that its device can't claim it."""

    __tablename__ = "revoked_tokens"

    token_hash: str = Field(primary_key=True)


class LinkCode(SQLModel, table=True):
    __tablename__ = "link_codes"

    code_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    expires_at: int = Field(sa_type=BigInteger, index=True)
    used: bool


class Match(_RecordColumns, table=True):
    """A `Record`, whose fields are the other columns, with enough of its log copied in that a move reads one row."""

    __tablename__ = "matches"
    __table_args__ = (
        Index("ix_matches_id", "id", unique=True),
        Index("ix_matches_invite", "invite", unique=True),
        Index("ix_matches_fork_of", "fork_of"),
        {"sqlite_autoincrement": True},
    )

    key: int | None = Field(default=None, primary_key=True, sa_type=_ROW_NUMBER)
    """Rises with each new match, and is never reused."""
    seed: str
    earlier_results: str
    hand_moves: str
    records: str | None


class Seat(SQLModel, table=True):
    """A player's place in a match. The computer has no row, and nor has a player who was erased."""

    __tablename__ = "seats"
    __table_args__ = (
        Index("ix_seats_by_key", "player_id", "match_key"),
        Index("ix_seats_by_start", "player_id", "started_at", "match_key"),
        Index("ix_seats_by_opponent", "player_id", "opponent", "started_at", "match_key"),
        _sparse_index("ix_seats_by_friend", "friend_id", "started_at", "match_key", where="friend_id"),
        _sparse_index("ix_seats_by_offer", "player_id", "offered_at", where="offered_at"),
    )

    match_key: int = Field(primary_key=True, foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger)
    seat: int = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id")
    opponent: str
    started_at: int = Field(sa_type=BigInteger)
    """With `opponent`, a copy of the match's, for the indexes."""
    seen_at: int | None = Field(sa_type=BigInteger)
    """When the player was last at a friend match's table."""
    friend_id: str | None
    """The player's `Friendship` with the other seat. It is left behind when that friend is erased."""
    offered_at: int | None = Field(sa_type=BigInteger)
    """When the player offered this match, until the offer is answered."""


class Friendship(SQLModel, table=True):
    """What one player has of another. The figures are running totals, so they cost the same for any history."""

    __tablename__ = "friendships"
    __table_args__ = (
        Index("ix_friendships_by_pair", "other_id", "player_id", unique=True),
        Index("ix_friendships_by_time", "player_id", "removed", "played_at", "id"),
    )

    id: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    other_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    nickname: str | None
    removed: bool = False
    played_at: int = Field(sa_type=BigInteger)
    """When their latest match began."""
    won: int = 0
    lost: int = 0
    hands: int = 0
    """With the next three, the player's `Totals` in the hands that have been analysed from both seats."""
    points_lost: float = 0
    luck: float = 0
    errors: int = 0
    requested_id: str | None
    answered_id: str | None
    """The match that the player's last offer gave, which had another id than it requested if it met a standing one."""


class FriendAlias(SQLModel, table=True):
    """An id that a friend had before a merge made two friendships one."""

    __tablename__ = "friend_aliases"

    id: str = Field(primary_key=True)
    friend_id: str = Field(foreign_key="friendships.id", ondelete="CASCADE", index=True)


class Step(SQLModel, table=True):
    """One accepted request with the computer's answer. An undo is a step too."""

    __tablename__ = "steps"

    match_key: int = Field(primary_key=True, foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger)
    version: int = Field(primary_key=True, sa_type=BigInteger)
    """The version of the match that the request was made on."""
    hand_number: int
    seat: int
    request: str
    moves: str
    """See `packing.py`."""


class Change(SQLModel, table=True):
    """A row of the change log. It has no foreign keys, as it also tells of a player or a match that is gone."""

    __tablename__ = "changes"
    __table_args__ = (Index("ix_changes_by_player", "player_id", "key"), {"sqlite_autoincrement": True})

    key: int | None = Field(default=None, primary_key=True, sa_type=_ROW_NUMBER)
    at: int = Field(sa_type=BigInteger)
    player_id: str
    match_key: int | None = Field(sa_type=BigInteger)
    """None if it was the player who changed."""
    client: str | None
    """The client that made the change, and so needn't be woken for it."""


class PushKey(SQLModel, table=True):
    """The one key that this server signs its Web Push messages with. A migration makes it, so every worker has it."""

    __tablename__ = "push_key"

    private_key: str = Field(primary_key=True)
    """32 bytes, in base64url."""


class Subscription(SQLModel, table=True):
    """Where a device takes Web Push. It goes with its token, and so follows a merge and ends with a sign-out."""

    __tablename__ = "subscriptions"

    token_hash: str = Field(primary_key=True, foreign_key="tokens.token_hash", ondelete="CASCADE")
    endpoint: str = Field(index=True)
    p256dh: str
    auth: str
    contact: str
    """How the push service may reach this server's host."""
    renewed_at: int = Field(sa_type=BigInteger)


class Push(SQLModel, table=True):
    """An alert that has yet to reach one device's push service."""

    __tablename__ = "pushes"
    __table_args__ = ({"sqlite_autoincrement": True},)

    key: int | None = Field(default=None, primary_key=True, sa_type=_ROW_NUMBER)
    token_hash: str = Field(foreign_key="subscriptions.token_hash", ondelete="CASCADE", index=True)
    match_key: int = Field(foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger, index=True)
    seat: int
    kind: str
    due_at: int = Field(sa_type=BigInteger, index=True)
    tries: int = 0


class Tally(_Figures, table=True):
    """A player's `Counts` and `Streaks`, kept up as hands end, so that statistics cost the same for any history."""

    __tablename__ = "tallies"

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    opponent: str = Field(primary_key=True)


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


class Hand(SQLModel, table=True):
    """A finished hand from one seat, and its marks once it has been analysed."""

    __tablename__ = "hands"
    __table_args__ = (
        Index("ix_hands_by_model", "player_id", "model_version", "played_at", "match_key", "number", "seat"),
        Index("ix_hands_by_opponent", "player_id", "opponent", "played_at"),
        Index("ix_hands_by_time", "player_id", "played_at"),
    )

    match_key: int = Field(primary_key=True, foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger)
    seat: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    player_id: str | None
    """None for a hand that counts for nobody: one that was imported, or an erased friend's."""
    opponent: str
    played_at: int = Field(sa_type=BigInteger)
    model_version: str
    """Empty until the hand is analysed."""
    points_lost: float | None
    luck: float | None
    errors: str | None
    """A JSON list of `[move_index, kind, grade, loss]`."""


class Analysis(SQLModel, table=True):
    """A hand's whole analysis, for as long as it is among the latest."""

    __tablename__ = "analyses"
    __table_args__ = (
        ForeignKeyConstraint(
            ["match_key", "seat", "number"], ["hands.match_key", "hands.seat", "hands.number"], ondelete="CASCADE"
        ),
        Index("ix_analyses_by_hand", "match_key", "seat", "number", unique=True),
        {"sqlite_autoincrement": True},
    )

    key: int | None = Field(default=None, primary_key=True, sa_type=_ROW_NUMBER)
    match_key: int = Field(sa_type=BigInteger)
    seat: int
    number: int
    reply: bytes
    """JSON under zlib."""


class Drill(SQLModel, table=True):
    """A position in which the player went wrong."""

    __tablename__ = "drills"
    __table_args__ = (
        Index("ix_drills_by_due", "player_id", "due_at"),
        Index("ix_drills_by_kind", "player_id", "kind", "due_at"),
    )

    id: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    match_key: int = Field(foreign_key="matches.key", ondelete="CASCADE", sa_type=BigInteger, index=True)
    hand_number: int
    kind: str
    position: str
    solves: int
    """How many times running it has been solved when due."""
    due_at: int = Field(sa_type=BigInteger)
    answers: str = Field(sa_column_kwargs={"server_default": ""})


class Lessons(SQLModel, table=True):
    """The chapters and the days' positions that a player has finished, each with spaces between."""

    __tablename__ = "lessons"

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    chapters: str
    positions: str


def _table(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


PLAYERS, TOKENS, LINK_CODES = _table(Player), _table(Token), _table(LinkCode)
MATCHES, SEATS, STEPS, TALLIES = _table(Match), _table(Seat), _table(Step), _table(Tally)
BESTS, BOARD_ROWS = _table(PersonalBest), _table(BoardRow)
HANDS, ANALYSES, DRILLS = _table(Hand), _table(Analysis), _table(Drill)
LESSONS = _table(Lessons)
FRIENDSHIPS, FRIEND_ALIASES = _table(Friendship), _table(FriendAlias)
PUSH_KEY, SUBSCRIPTIONS, PUSHES = _table(PushKey), _table(Subscription), _table(Push)
CHANGES, REVOKED_TOKENS = _table(Change), _table(RevokedToken)
