"""The routes that need no server."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from gin_rummy import answers
from gin_rummy.game import reviews, study, transcripts
from gin_rummy.game.decisions import position_to_hint
from gin_rummy.game.log import Command, LoggedMatch
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import PLAYER, Record, begin
from gin_rummy.local.matches import SentMatch
from gin_rummy.system import random_hex
from gin_rummy.wire.coach import Analysis, Hint
from gin_rummy.wire.drills import Attempt, AttemptRequest, PuzzleRequest
from gin_rummy.wire.matches import Match
from gin_rummy.wire.moves import DiscardRequest, DrawRequest, KnockRequest, Versioned
from gin_rummy.wire.players import Opponent
from gin_rummy.wire.playing_on import PlayOnRequest
from gin_rummy.wire.problems import InvalidRequest
from gin_rummy.wire.reviews import Review
from gin_rummy.wire.starting import NewMatch, Restart
from gin_rummy.wire.tools import AnalysisRequest, CardsRequest, MeldsRequest, ShowdownRequest
from gin_rummy.wire.transcripts import Transcript

Body = TypeVar("Body", bound=BaseModel)

_MOVES: dict[str, type[DrawRequest | DiscardRequest | KnockRequest]] = {
    "draw": DrawRequest,
    "discard": DiscardRequest,
    "knock": KnockRequest,
}


class Call(NamedTuple):
    match: SentMatch
    json: object

    def body(self, shape: type[Body]) -> Body:
        if self.json is None and shape not in (Versioned, Restart):
            raise InvalidRequest("The body is required.")
        return shape.model_validate({} if self.json is None else self.json)


def _shown(call: Call, record: Record) -> Match:
    return Match.of(record, PLAYER, None, call.match.now)


def _start(call: Call) -> Match:
    body = call.body(NewMatch)
    record = begin(body.opponent, Mode(body.mode), body.number, call.match.now, random_hex, body.preset())
    return _shown(call, call.match.keep(LoggedMatch(record, [])))


def _restart(call: Call, match_id: str) -> Match:
    body = call.body(Restart)
    return _shown(call, call.match.submit(match_id, Command.RESTART, body.version, body.preset()))


def _move(call: Call, match_id: str, action: str) -> Match:
    body = call.body(_MOVES[action])
    return _shown(call, call.match.submit(match_id, body.move(), body.version))


def _command(call: Call, match_id: str, name: str) -> Match:
    return _shown(call, call.match.submit(match_id, Command(name), call.body(Versioned).version))


def _hint(call: Call, match_id: str) -> Hint:
    version = call.body(Versioned).version
    record, steps = call.match.load(match_id)
    found = answers.hint(position_to_hint(record, PLAYER, version), record.computer)
    call.match.keep(LoggedMatch(record._replace(assisted=True), steps))
    return found


def _finished_hand(call: Call, match_id: str, number: str, shape: str) -> Review | Analysis:
    record, steps = call.match.load(match_id)
    review = reviews.review(record, int(number), steps)
    if shape == "review":
        return Review.of(review, PLAYER, reviews.opponent_in_a_sentence(record))
    return Analysis.of(review, study.analyse(record, PLAYER, review), PLAYER)


def _attempt(call: Call) -> Attempt:
    body = call.body(AttemptRequest)
    return answers.attempt(body.position, body.move)


_MATCH = "/matches/([^/]+)"
ROUTES: list[tuple[str, str, int, Callable[..., object]]] = [
    ("POST", f"{_MATCH}/(draw|discard|knock)", 200, _move),
    ("POST", f"{_MATCH}/(next-hand|undo)", 200, _command),
    ("POST", f"{_MATCH}/restart", 200, _restart),
    ("POST", f"{_MATCH}/hint", 200, _hint),
    ("POST", "/matches", 201, _start),
    ("GET", _MATCH, 200, lambda call, id_: _shown(call, call.match.load(id_).record)),
    ("GET", _MATCH + r"/hands/(-?\d{1,9})/(review|analysis)", 200, _finished_hand),
    ("GET", f"{_MATCH}/transcript", 200, lambda call, id_: Transcript.of(transcripts.export(*call.match.load(id_)))),
    ("GET", "/opponents", 200, lambda _: Opponent.every()),
    ("GET", r"/positions/([1-9]\d{0,5})", 200, lambda _, number: answers.daily_position(int(number))),
    ("POST", "/tools/cards", 200, lambda call: answers.read_cards(call.body(CardsRequest))),
    ("POST", "/tools/melds", 200, lambda call: answers.find_melds(call.body(MeldsRequest))),
    ("POST", "/tools/showdown", 200, lambda call: answers.score_showdown(call.body(ShowdownRequest))),
    ("POST", "/tools/analysis", 200, lambda call: answers.analyse_position(call.body(AnalysisRequest))),
    ("POST", "/tools/play-on", 200, lambda call: answers.play_on(call.body(PlayOnRequest))),
    ("POST", "/tools/puzzle", 200, lambda call: answers.find_puzzle(call.body(PuzzleRequest))),
    ("POST", "/tools/attempt", 200, _attempt),
]
