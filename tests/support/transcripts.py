"""Transcripts written by hand, of play that no opponent would choose."""

import json

from gin_rummy.engine.shuffle import shuffled_deck


def transcript_of(hands, seed):
    return {
        "format": 1,
        "opponent": "learner",
        "mode": "practice",
        "seed": seed,
        "version": 1,
        "assisted": False,
        "started_at": "2026-01-01T12:00:00Z",
        "hands": hands,
    }


def canceled_hands(count, seed="0" * 32):
    """Both seats throw whatever they draw, until the stock runs down."""
    hands = []
    for number in range(1, count + 1):
        moves = []
        for turn, card in enumerate(shuffled_deck(seed, number)[21:50]):
            seat = "you" if (turn + number) % 2 else "opponent"
            moves += [
                {"seat": seat, "action": "draw", "source": "stock"},
                {"seat": seat, "action": "discard", "card": card.code},
            ]
        hands.append(moves)
    return transcript_of(hands, seed)


def heaviest(seed="0" * 32):
    """A legal transcript near the limits of both moves and bytes, whose reasons cost the most to unpack."""
    transcript = canceled_hands(172, seed)
    grounds = {"code": "c", "cards": ["AS"] * 12, "figures": {f"{n:x}": n for n in range(32)}}
    for moves in transcript["hands"]:
        for move in moves:
            move.update(reason="é" * 10, grounds=grounds)
    return transcript


def compact(transcript):
    return json.dumps(transcript, separators=(",", ":"), ensure_ascii=False).encode()


def with_bad_figures():
    """Nearly 4 MiB, with 380,000 faults in one object."""
    grounds = {"code": "c", "cards": [], "figures": {f"{n:x}": "" for n in range(380_000)}}
    return transcript_of([[{"seat": "you", "action": "draw", "source": "stock", "grounds": grounds}]], "seed")
