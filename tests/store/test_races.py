"""Two server processes on one database."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from tests.support.client import Player, ok, refusal, sensible_move
from tests.support.friends import Friend, acquainted, play_until
from tests.support.numbers import number_won_in
from tests.support.server import Server, wait_until
from tests.support.stored import execute, ranked_with_deals_of

pytestmark = pytest.mark.slow


@pytest.fixture
def twins(database_url):
    """One player at each of two servers, which were started together on the empty database."""
    servers = [Server(database_url), Server(database_url)]
    for server in servers:
        server.launch()
    try:
        for server in servers:
            server.wait_until_ready()
        first = Player(servers[0].url)
        yield first, Player(servers[1].url, token=first.token)
    finally:
        for server in servers:
            server.stop()


def at_once(*calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def race(twins, match, requests):
    return at_once(*(partial(player.send, match, *request) for player, request in zip(twins, requests, strict=True)))


def test_racing_processes_play_each_move_once_and_set_one_record(database_url, twins):
    match = ranked_with_deals_of(database_url, twins[0], number_won_in(2))
    while not match["winner"]:
        one, other = map(ok, race(twins, match, [sensible_move(match)] * 2))
        assert one["version"] == other["version"] == match["version"] + 1
        assert (one["moves"], one["records"]) == (other["moves"], other["records"])
        match = one
    assert match["records"]["fastest"] == {"improved": True, "rank": 1}
    assert execute(database_url, "SELECT count(*) FROM steps") == [(match["version"] - 1,)]
    assert [len(rows) for rows in twins[1].get("/leaderboards/learner").values()] == [1, 1]

    for _ in range(10):
        match = twins[0].start()
        replies = race(twins, match, [("draw", {"source": "stock"}), ("draw", {"source": "upcard"})])
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        match = twins[0].reload(match)
        assert len(match["moves"]) == 1
        assert len({ok(reply)["id"] for reply in race(twins, match, [("restart", {})] * 2)}) == 1


def test_what_one_process_remembers_of_a_match_never_overrides_the_database(database_url, twins):
    here, there = twins
    drawn = here.step(here.start(number=1))
    ok(there.send(drawn, "hint"))
    answered = here.step(drawn)
    assert answered["assisted"]

    there.step(answered)
    assert refusal(here.send(answered, "discard", {"card": answered["cards"][0]})) == (409, "stale_version")

    latest = here.step(here.reload(answered))
    execute(database_url, "DELETE FROM tokens")
    assert refusal(here.send(latest, *sensible_move(latest))) == (401, "unauthorized")


def test_friends_at_two_processes_race_for_the_seat_the_next_hand_and_the_rematch(twins):
    here, there = (str(player.http.base_url).removesuffix("/api/v1/") for player in twins)
    host = Friend(here)
    for _ in range(5):
        code, guests = host.invite()["invite"], [Friend(here), Friend(there)]
        replies = at_once(*(partial(guest.accept, code) for guest in guests))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        guest, match = next(
            (guest, ok(reply)) for guest, reply in zip(guests, replies, strict=True) if reply.is_success
        )
        guest = Friend(there, token=guest.token)

        draw = partial(host.send, match, "draw", {"source": "stock"})
        heard, _ = at_once(partial(guest.reload, match, after=match["version"]), draw)
        assert len(heard["moves"]) == 1

        match = play_until(host, guest, match, ["hand_over"])
        assert all(
            reply.is_success for reply in at_once(*(partial(p.send, match, "next-hand") for p in (host, guest) * 2))
        )
        match = host.reload(match)
        assert (match["hand_number"], match["phase"], match["asked_by"]) == (2, "draw", None)

        resigned = at_once(*(partial(player.send, match, "resign") for player in (host, guest)))
        assert sorted(reply.status_code for reply in resigned) == [200, 409]
        match = host.reload(match)
        assert all(
            reply.is_success for reply in at_once(*(partial(p.send, match, "rematch") for p in (host, guest) * 2))
        )
        assert [each["id"] for each in guest.get("/friend-matches")["items"]] == [
            host.reload(match)["rematch_id"],
            match["id"],
        ]

    canceled, accepted = at_once(
        partial(host.send, invited := host.invite(), "cancel"), partial(guest.accept, invited["invite"])
    )
    assert canceled.is_success != accepted.is_success


def test_two_processes_restore_a_match_once_and_merge_both_ways_at_once(twins):
    here, there = (str(player.http.base_url).removesuffix("/api/v1/") for player in twins)
    elsewhere = Player(here)
    transcript = elsewhere.transcript(elsewhere.finish_hand(elsewhere.start(number=1)))
    for round_ in range(5):
        path = f"/matches/{round_:032x}/transcript"
        replies = at_once(*(partial(player.http.put, path, json=transcript) for player in twins))
        assert sorted(reply.status_code for reply in replies) == [200, 201]

        other = Player(there)
        pairs = ((twins[0], other), (other, twins[0]))
        merged = at_once(
            *(partial(one.http.post, "/players/me/merge", json={"token": two.token}) for one, two in pairs)
        )
        assert ok(merged[0]) == ok(merged[1])
    assert other.get("/players/me/stats")["learner"]["hands_played"] == 5


def test_offers_at_two_processes_make_one_match_whatever_they_race(twins):
    here, there = (str(player.http.base_url).removesuffix("/api/v1/") for player in twins)
    host, guest, over = acquainted(here, there)

    def live():
        return [match for match in host.get("/friend-matches")["items"] if match["phase"] in ("draw", "inviting")]

    for _ in range(3):
        [gus], [hana] = host.friends(), guest.friends()
        for asking in (partial(guest.offer, hana), partial(guest.send, over, "rematch")):
            assert all(reply.is_success for reply in at_once(partial(host.offer, gus), asking))
            [crossed] = live()
            assert crossed["phase"] == "draw"
            over = ok(host.send(crossed, "resign"))

        offer = ok(host.offer(gus))
        withdrawn, accepted = at_once(partial(host.send, offer, "cancel"), partial(guest.send, offer, "accept"))
        assert withdrawn.is_success != accepted.is_success == bool(live())
        match = ok(accepted if accepted.is_success else guest.send(ok(host.offer(gus)), "accept"))

        # The tally moves while its friend is being merged with another of the host's.
        tablet = Friend(there)
        ok(tablet.send(ok(tablet.accept(host.invite()["invite"])), "resign"))
        merge = partial(tablet.http.post, "/players/me/merge", json={"token": guest.token})
        assert all(reply.is_success for reply in at_once(merge, partial(host.send, match, "resign")))
        results = [match["result"] for match in host.get("/players/me/history", limit=100)["items"]]
        assert [(each["won"], each["lost"]) for each in host.friends()] == [
            (results.count("won"), results.count("lost"))
        ]

    at_once(partial(host.http.delete, f"/players/me/friends/{gus['id']}"), partial(guest.offer, hana))
    assert live() == []

    host, guest, _ = acquainted(here, there)
    offered, _ = at_once(partial(host.offer, host.friends()[0]), partial(guest.http.delete, "/players/me"))
    wait_until(lambda: not live(), "the erasure")
    assert (offered.status_code in (201, 404), host.friends()) == (True, [])
