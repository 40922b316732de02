"""Web Push from real servers to a stand-in service on loopback. No other address is ever called."""

import json
from base64 import urlsafe_b64decode

import pytest
from py_vapid import Vapid

from gin_rummy.play.push.sending import MOST_TRIES
from gin_rummy.store.pushes import DEVICES_TOLD
from gin_rummy.system import now_ms
from tests.support.client import ok, refusal, sensible_move
from tests.support.friends import Friend, acquainted
from tests.support.push import HANGS, PushService
from tests.support.server import Server, wait_until
from tests.support.stored import execute, pass_time

pytestmark = pytest.mark.slow

MINUTE, DAY = 60_000, 86_400_000
MARKUP = "<b>Gus</b> & co"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running
        assert running.strays == []


@pytest.fixture(scope="module")
def pushing(service, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('push') / 'game.sqlite3'}", env=service.settings) as server:
        yield server


def subscribe(player, inbox):
    assert player.http.put("/players/me/push", json=inbox.subscription).status_code == 204
    return inbox


def linked(url, player):
    device = Friend(url)
    ok(device.http.post("/players/me/merge", json={"token": player.token}))
    return device


def count(url, table, inbox):
    query = f"SELECT count(*) FROM {table} JOIN subscriptions AS own USING (token_hash) WHERE own.endpoint = :endpoint"
    return execute(url, query, endpoint=inbox.subscription["endpoint"])[0][0]


def play_turn(player, match):
    match = player.reload(match)
    for _ in range(2):
        match = ok(player.send(match, *sensible_move(match)))


def test_each_kind_of_message_arrives_once_across_two_workers_and_a_restart(database_url, service):
    with Server(database_url, workers=2, env=service.settings) as server:
        hana, gus, _ = acquainted(server.url)
        ok(gus.http.patch("/players/me", json={"name": MARKUP}))
        inbox, key = subscribe(hana, service.inbox()), hana.get("/push")["public_key"]

        def are_told(*kinds, still_queued=0):
            wait_until(lambda: count(database_url, "pushes", inbox) == still_queued, "the queue")
            assert [message["kind"] for message in inbox.messages] == list(kinds)

        offer = ok(gus.offer())
        are_told("offer")
        ok(hana.send(offer, "accept"))
        play_turn(gus, offer)
        server.stop()
        execute(database_url, "UPDATE seats SET seen_at = NULL")
        pass_time(database_url, MINUTE)
        server.start()
        are_told("offer", "turn", still_queued=1)
        pass_time(database_url, 2 * DAY)
        are_told("offer", "turn", "warning")
        pass_time(database_url, DAY)
        ok(gus.send(gus.reload(offer), "claim"))
        pass_time(database_url, MINUTE)
        are_told("offer", "turn", "warning", "result")
        assert hana.get("/push")["public_key"] == key

    for (headers, _), message in zip(inbox.received, inbox.messages, strict=True):
        assert (message["match"], MARKUP in message["title"], "<" in message["body"]) == (offer["id"], True, False)
        signature = headers["Authorization"]
        assert (Vapid.verify(signature), signature.endswith(f"k={key}")) == (True, True)
        assert json.loads(urlsafe_b64decode(signature.split(".")[1] + "=="))["aud"] == service.url


def test_a_service_that_fails_is_dropped_or_tried_again_and_no_move_waits_for_it(pushing, service):
    url, (hana, gus, _) = pushing.database_url, acquainted(pushing.url)
    answers = {404: [404], 410: [410], 429: [429], 500: [500] * 9, 302: [302], 307: [307], HANGS: [HANGS]}
    inboxes = {name: subscribe(linked(pushing.url, hana), service.inbox(*each)) for name, each in answers.items()}

    def received():
        return {name: len(inbox.received) for name, inbox in inboxes.items()}

    live = ok(gus.accept(hana.invite()["invite"]))
    ok(hana.send(live, "draw", {"source": "stock"}))
    ok(gus.offer())
    wait_until(lambda: all(received().values()), "the first tries")
    ok(hana.send(hana.reload(live), "resign"))
    assert f"{service.server_port} didn't answer" not in pushing.log, "The move waited until the service timed out."
    service.released.set()

    def queued():
        return {name for name, inbox in inboxes.items() if count(url, "pushes", inbox)}

    wait_until(lambda: queued() == {429, 500, HANGS} and "didn't answer" in pushing.log, "the answers")
    assert {name for name, inbox in inboxes.items() if not count(url, "tokens", inbox)} == {404, 410}
    far_off = "SELECT key FROM pushes WHERE kind = 'offer' AND due_at > :soon"
    wait_until(lambda: len(execute(url, far_off, soon=now_ms() + 50 * MINUTE)) == 1, "Retry-After to be heeded")
    wait_until(lambda: execute(url, "UPDATE pushes SET due_at = 0") or not queued(), "the last tries")
    assert received() == {404: 1, 410: 1, 429: 2, 500: MOST_TRIES, 302: 1, 307: 1, HANGS: 2}
    assert "token=" not in pushing.log


def test_a_turn_that_was_seen_or_played_is_not_told_and_a_new_device_is_warned(pushing, service):
    url, (hana, gus, _) = pushing.database_url, acquainted(pushing.url)
    inbox = subscribe(hana, service.inbox())
    played, seen = (ok(gus.accept(hana.invite()["invite"])) for _ in range(2))
    play_turn(hana, played)
    wait_until(lambda: hana.reload(seen) and gus.reload(seen)["opponent_present"], "Hana's presence")
    pass_time(url, MINUTE)
    wait_until(lambda: count(url, "pushes", inbox) == 1, "the queue")
    later = subscribe(linked(pushing.url, hana), service.inbox())
    pass_time(url, 2 * DAY)
    wait_until(lambda: inbox.received and later.received, "the warnings")
    for each in (inbox, later):
        assert [(message["kind"], message["match"]) for message in each.messages] == [("warning", seen["id"])]


def test_subscriptions_are_checked_limited_and_go_with_their_device(pushing, service, server):
    url, hana = pushing.database_url, Friend(pushing.url)
    good = service.inbox().subscription
    elsewhere = good | {"endpoint": "https://push.example/send/1"}
    no_key = good | {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}
    for bad in (elsewhere, no_key, good | {"endpoint": good["endpoint"] + "x" * 2000}):
        assert refusal(hana.http.put("/players/me/push", json=bad)) == (422, "invalid_request")
    with_push_off = Friend(server.url)
    assert with_push_off.get("/push") == {"public_key": None}
    assert refusal(with_push_off.http.put("/players/me/push", json=good)) == (409, "push_off")

    devices = [hana, *(linked(pushing.url, hana) for _ in range(DEVICES_TOLD))]
    inboxes = [subscribe(device, service.inbox()) for device in devices]

    def kept():
        return [place for place, inbox in enumerate(inboxes) if count(url, "tokens", inbox)]

    devices[1].http.delete("/players/me/push")
    assert kept() == list(range(2, DEVICES_TOLD + 1))
    devices[2].http.delete("/players/me/devices")
    assert kept() == [2]
    devices[2].http.delete("/players/me")
    assert kept() == []
