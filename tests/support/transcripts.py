"""Transcripts written by hand, of play that no opponent would choose."""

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
