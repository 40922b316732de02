"""Transcripts, from the library."""

import json
from pathlib import Path

import pytest

from gin_rummy import Draw, InvalidTranscript, Transcript, WrongPhase, new_match, next_hand, opponent
from tests.coach.hands import play_out

RELEASED = Path(__file__).parents[1] / "fixtures/release-1/transcript.json"


def test_a_released_transcript_is_saved_as_it_was_loaded(tmp_path):
    Transcript.load(RELEASED).save(tmp_path / "copy.json")
    assert json.loads((tmp_path / "copy.json").read_bytes()).items() >= json.loads(RELEASED.read_bytes()).items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_match(encoding):
    text = RELEASED.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert Transcript.loads(text.encode(encoding)).match == Transcript.load(RELEASED).match


def test_a_whole_match_of_ones_own_replays_and_is_graded():
    match, moves = new_match("library"), []
    while not match.winner:
        played, match = play_out(next_hand(match) if moves else match, [opponent("learner")] * 2)
        moves += played
    transcript = Transcript.loads(Transcript.of("library", moves, "learner").dumps())
    assert (transcript.match, transcript.hands[-1].moves) == (match, played)
    last = transcript.analyse(len(transcript.hands))
    assert last.decisions[0].line.startswith("1-learner-{}-{}-".format(*transcript.hands[-1].dealt.score))


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Transcript.loads("{"), InvalidTranscript, "can't be read as JSON"),
        (
            lambda: Transcript.loads(RELEASED.read_bytes().replace(b'"you"', b'"opponent"', 1)),
            InvalidTranscript,
            "move 1",
        ),
        (lambda: Transcript.of("two words", [], "learner"), InvalidTranscript, "seed"),
        (lambda: Transcript.of("seed", [], "nobody"), ValueError, "no opponent 'nobody'"),
        (lambda: Transcript.of("seed", [Draw("stock")] * 2, "learner"), WrongPhase, "drawn already"),
        (lambda: Transcript.of("seed", [], "learner").analyse(0), ValueError, "hands 1 to 1"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
