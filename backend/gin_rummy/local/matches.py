"""Matches whose only store is their transcripts."""

from collections.abc import Mapping

from gin_rummy.game import computer, importing, transcripts
from gin_rummy.game.bests import NO_GAINS, Bests, after_win
from gin_rummy.game.decisions import decide, is_repeat
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.log import Command, Request
from gin_rummy.game.record import PLAYER, Record
from gin_rummy.game.restoring import Logged, require_open_seed
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.bodies import parse_transcript
from gin_rummy.wire.transcripts import Transcript

_HELD = 8


class Matches:
    def __init__(self) -> None:
        self.changed: dict[str, str] = {}
        """The transcripts that this request has changed, by id."""
        self._held: dict[str, tuple[str, Logged]] = {}
        """Each with its transcript. While the caller sends that one, there is nothing to replay."""
        self._sent: str | None = None
        self._bests: Mapping[str, Bests] = {}

    def begin_request(self, transcript: str | None, bests: Mapping[str, Bests]) -> None:
        self.changed, self._sent, self._bests = {}, transcript, bests

    def load(self, match_id: str) -> Logged:
        if self._sent is None:
            raise NoSuchMatch
        if match_id not in self._held or self._held[match_id][0] != self._sent:
            told = importing.on_time(parse_transcript(self._sent.encode()).parsed(), now_ms())
            record, steps = importing.rebuild(told, match_id, now_ms())
            self._hold(self._sent, Logged(record._replace(gains=NO_GAINS if record.winner is PLAYER else None), steps))
        return self._held[match_id][1]

    def keep(self, match: Logged) -> Record:
        require_open_seed(match.record.policy)
        text = Transcript.of(transcripts.export(*match)).model_dump_json()
        self._hold(text, match)
        self.changed[match.record.id] = text
        return match.record

    def submit(self, match_id: str, request: Request, version: int | None) -> Record:
        """The match as it then stands or, for a restart, the new one."""
        record, steps = self.load(match_id)
        if version is not None and version != record.version:
            is_repeat(record, PLAYER, request, version, [step for step in steps if step.version >= version])
        elif not (request is Command.RESTART and record.successor_id in self._held):
            change = decide(record, PLAYER, request, now_ms(), random_hex)
            assert change is not None, "Only two players can ask for one thing twice."
            changed, step, successor = computer.answered(change)
            record = self.keep(Logged(self._with_gains(changed), [*steps, step]))
            if successor:
                self.keep(Logged(successor, []))
        return self._held[record.successor_id or ""][1].record if request is Command.RESTART else record

    def _with_gains(self, record: Record) -> Record:
        if record.winner is not PLAYER or record.gains is not None:
            return record
        win = record.record_win
        return record._replace(gains=after_win(self._bests.get(record.opponent), win)[1] if win else NO_GAINS)

    def _hold(self, text: str, match: Logged) -> None:
        self._held.pop(match.record.id, None)
        self._held = dict([*self._held.items(), (match.record.id, (text, match))][-_HELD:])
