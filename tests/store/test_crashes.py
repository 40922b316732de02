import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.client import Player, ok, sensible_move, timeless
from tests.support.server import Server

KILLS = 20
PLAYERS = 6


class Session:
    """One player, who remembers the last state of every match that the server acknowledged."""

    def __init__(self, url):
        self.player = Player(url)
        self.match = self.player.start()
        self.finished = []

    def play_until_cut_off(self, acknowledged):
        with suppress(httpx.TransportError):
            while True:
                if self.match["winner"]:
                    self.finished.append(self.match)
                    self.match = self.player.start()
                else:
                    self.match = self.player.step(self.match)
                acknowledged.release()

    def check_nothing_was_lost(self):
        stored = self.player.reload(self.match)
        if stored["version"] == self.match["version"]:
            assert timeless(stored) == timeless(self.match)
        else:
            # The kill came between the commit and the reply: sending that move again must not play it twice.
            assert stored["version"] == self.match["version"] + 1
            assert timeless(ok(self.player.send(self.match, *sensible_move(self.match)))) == timeless(stored)
        self.match = stored


@pytest.mark.slow
def test_kill_9_under_load_loses_no_acknowledged_move(database_url):
    rng = random.Random(9)
    with Server(database_url) as server, ThreadPoolExecutor(PLAYERS) as pool:
        sessions = [Session(server.url) for _ in range(PLAYERS)]
        for _ in range(KILLS):
            acknowledged = threading.Semaphore(0)
            playing = [pool.submit(session.play_until_cut_off, acknowledged) for session in sessions]
            under_load = all(acknowledged.acquire(timeout=30) for _ in range(rng.randrange(20, 100)))
            server.kill()
            for session in playing:
                session.result()
            assert under_load
            server.start()
            for session in sessions:
                session.check_nothing_was_lost()

        for session in sessions:
            for match in [*session.finished, session.match]:
                # The log is stored apart from the position, so this shows that the two were written as one.
                replayed = ok(session.player.send_transcript(session.player.transcript(match)))
                unlike = ("id", "path", "imported", "imported_hands", "records")
                assert timeless(replayed, *unlike) == timeless(match, *unlike)
