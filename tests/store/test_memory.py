"""The worst input within each limit is served or refused, by a server that stays under 512 MB."""

import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from gin_rummy.api.admission import LARGE_EACH
from gin_rummy.wire.limits import TRANSCRIPT_BYTES
from tests.support.client import Player, ok, refusal
from tests.support.server import Server, wait_until
from tests.support.transcripts import compact, heaviest, with_bad_figures

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]

CAP_MB = 512


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """With its thinking processes started, as they count towards the cap."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('memory')}/game.sqlite3") as running:
        player = Player(running.url)
        player.get(f"/matches/{player.finish_hand(player.start('master'))['id']}/hands/1/analysis")
        yield running
        assert "Traceback" not in running.log


def peak_mb(server):
    """Adds up the most that each process has ever held, which is no less than they held together."""
    parent = psutil.Process(server.process.pid)
    statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in [parent, *parent.children(recursive=True)]]
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 10**6


def filled_with(item):
    return b'{"format":1,"padding":[' + b",".join([item] * (TRANSCRIPT_BYTES // (len(item) + 1) - 20)) + b"]}"


def test_many_of_the_worst_transcripts_at_once(own_server):
    malformed = [
        compact(with_bad_figures()),
        filled_with(b"[" * 100 + b"]" * 100),
        filled_with(b'{"":0}'),
        filled_with('"ā"'.encode()),
    ]
    senders = [(Player(own_server.url), body) for body in [*malformed, compact(heaviest())] * 2]

    def send(player, body):
        def admitted():
            reply = player.http.post("/matches/import", content=body, timeout=300)
            return reply.status_code != 429 and reply.status_code

        return wait_until(admitted, "the transcript to be admitted", timeout=300)

    with ThreadPoolExecutor(len(senders)) as pool:
        assert list(pool.map(send, *zip(*senders, strict=True))) == [422, 422, 422, 422, 201] * 2
    print(f"Peak: {peak_mb(own_server):.0f} MB")
    assert peak_mb(own_server) < CAP_MB


def test_exports_that_nobody_reads_do_not_pile_up(own_server):
    player = Player(own_server.url)
    path = f"/matches/{ok(player.http.post('/matches/import', content=compact(heaviest())))['id']}/transcript"
    with ExitStack() as stack:
        for _ in range(LARGE_EACH):
            unread = stack.enter_context(socket.socket())
            unread.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            unread.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
            unread.connect(("127.0.0.1", own_server.port))
            unread.sendall(player.raw_get(path))
            assert b" 200 " in unread.recv(100)
        assert refusal(player.http.get(path, headers={"Accept-Encoding": "identity"})) == (429, "rate_limited")
        assert player.step(player.start())["version"] == 2
    assert len(player.http.get(path, headers={"Accept-Encoding": "identity"}).json()["hands"]) == 172
    print(f"Peak: {peak_mb(own_server):.0f} MB")
    assert peak_mb(own_server) < CAP_MB
