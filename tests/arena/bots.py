"""Bots with odd habits, entered as `tests.arena.bots:NAME`."""

import os
import random
import sys
import time
from pathlib import Path

from gin_rummy import Discard, Draw, Knock, Phase, Source
from gin_rummy.arena.sparring import baseline

STOCK = Draw(Source.STOCK)
not_a_factory = 3


def discarding(answer):
    return lambda view: STOCK if view.phase is Phase.DRAW else answer(view)


def never_knocks():
    return discarding(lambda view: Discard(max(view.cards)))


def throws_the_upcard():
    return discarding(lambda view: Discard(view.upcard))


def knocks_with_nothing():
    return discarding(lambda view: Knock(min(view.cards), []))


def answers_with_a_card():
    return discarding(lambda view: min(view.cards))


def answers_nothing():
    return lambda view: None


def divides_by_zero():
    return lambda view: 1 / 0


def exits():
    return lambda view: sys.exit(0)


def crashes():
    return lambda view: os._exit(1)


def broken_factory():
    raise OSError("no weights\nfound")


def returns_no_bot():
    return 42


def chatters():
    print("ready")
    return baseline


def hangs():
    def hang(view):
        Path(f"thinking-{os.getpid()}").touch()
        time.sleep(600)

    return hang


def needs_one_blas_thread():
    assert os.environ["OPENBLAS_NUM_THREADS"] == os.environ["OMP_NUM_THREADS"] == "1"
    return baseline


def burns_a_millisecond_a_move():
    def think(view):
        until = time.process_time() + 0.001
        while time.process_time() < until:
            pass
        return baseline(view)

    return think


class Moody:
    """Depends on the shared random stream, and on how many moves it has made."""

    def __init__(self):
        self.moves = 0

    def __call__(self, view):
        self.moves += 1
        if self.moves % 5 == 0 and random.random() < 0.5:
            return random.choice(view.legal_moves())
        return baseline(view)
