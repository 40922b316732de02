"""The solver beside OpenSpiel's C++ `min_deadwood`, both called from Python on the same ten-card hands."""

import random
import time

import pyspiel

from gin_rummy import DECK, CardSet, Discard, Draw, Phase, Source, apply, deadwood, new_match

HANDS = 20_000
ROUNDS = 7


def random_hands():
    rng = random.Random(1)
    return [CardSet(rng.sample(DECK, 10)) for _ in range(HANDS)]


def late_game_hands():
    """Both hands after eight turns each of taking upcards that meld and throwing the worst card."""
    hands = []
    for seed in range(HANDS // 2):
        match = new_match(f"benchmark-{seed}")
        for _ in range(32):
            view = match.view()
            if view.phase is Phase.DRAW:
                melds = deadwood(view.cards | view.upcard) <= deadwood(view.cards)
                match = apply(match, Draw(Source.UPCARD if melds else Source.STOCK))
            else:
                options = view.discard_options()
                match = apply(match, Discard(min(options, key=options.get)))
        hands += match.hand.cards
    return hands


def timed(solve, hands):
    started = time.process_time()
    answers = [solve(hand) for hand in hands]
    return (time.process_time() - started) / len(hands) * 1e6, answers


def main():
    oracle = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    print(f"{'hands':<10}{'ours, µs':>10}{'OpenSpiel, µs':>15}{'ratio':>7}")
    for name, hands in (("random", random_hands()), ("late game", late_game_hands())):
        converted = [[oracle.card_int(card.code[0] + card.code[1].lower()) for card in hand] for hand in hands]
        ours = theirs = float("inf")
        for _ in range(ROUNDS):
            our_time, our_answers = timed(deadwood, hands)
            their_time, their_answers = timed(oracle.min_deadwood, converted)
            assert our_answers == their_answers
            ours, theirs = min(ours, our_time), min(theirs, their_time)
        print(f"{name:<10}{ours:>10.2f}{theirs:>15.2f}{theirs / ours:>7.1f}")


if __name__ == "__main__":
    main()
