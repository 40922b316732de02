"""Matches whose only store is their transcripts."""

from collections.abc import Mapping

from gin_rummy.game import computer, importing, transcripts
from gin_rummy.game.bests import NO_GAINS, Bests, after_win
from gin_rummy.game.decisions import decide, is_repeat
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.log import LoggedMatch, Request
from gin_rummy.game.players import Kind
from gin_rummy.game.record import NO_PRESET, PLAYER, Preset, Record
from gin_rummy.game.uploads import require_open_seed
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.base import milliseconds_of
from gin_rummy.wire.bodies import parse_transcript
from gin_rummy.wire.transcripts import Transcript, Upload


class SentMatch:
    """The match whose transcript came with a request, on that transcript's own clock."""

    def __init__(self, text: str | None, bests: Mapping[str, Bests]) -> None:
        self._upload = None if text is None else parse_transcript(text.encode(), Upload)
        self._bests = bests
        sent_at = self._upload and self._upload.sent_at
        self.now = milliseconds_of(sent_at) if sent_at else now_ms()
        self.changed: dict[str, str] = {}
        """The transcripts that this request has changed, by id."""

    def load(self, match_id: str) -> LoggedMatch:
        if self._upload is None:
            raise NoSuchMatch
        record, steps = importing.rebuild(self._upload.on_time(self.now), match_id, self.now)
        return LoggedMatch(record._replace(gains=NO_GAINS if record.winner is PLAYER else None), steps)

    def keep(self, match: LoggedMatch) -> Record:
        require_open_seed(match.record.policy)
        self.changed[match.record.id] = Transcript.of(transcripts.export(*match)).model_dump_json()
        return match.record

    def submit(self, match_id: str, request: Request, version: int | None, preset: Preset = NO_PRESET) -> Record:
        """Carries out a request. Returns the match as it then stands or, for a restart, the new one."""
        record, steps = self.load(match_id)
        if version is not None and version != record.version:
            is_repeat(record, PLAYER, request, version, [step for step in steps if step.version >= version])
            return record
        change = decide(record, PLAYER, request, self.now, random_hex, preset)
        assert change is not None, "Only two players can ask for one thing twice."
        changed, step, successor = computer.answered(change)
        record = self.keep(LoggedMatch(self._with_gains(changed), [*steps, step]))
        return self.keep(LoggedMatch(successor, [])) if successor else record

    def _with_gains(self, record: Record) -> Record:
        if record.winner is not PLAYER or record.gains is not None:
            return record
        win = record.record_win(Kind.PERSON)
        return record._replace(gains=after_win(self._bests.get(record.opponent), win)[1] if win else NO_GAINS)
