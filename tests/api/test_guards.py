"""Limits, headers and whatever else stands before the routes."""

import httpx
import pytest

from gin_rummy.api.limits import Rate, RateLimited, RateLimiter
from gin_rummy.api.static import page_folder
from gin_rummy.wire.limits import BODY_BYTES, TRANSCRIPT_BYTES
from tests.support.client import Player, connect, ok, refusal
from tests.support.server import Server, wait_until
from tests.support.stored import execute


@pytest.fixture(scope="module")
def player(server):
    return Player(server.url)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "line 1"),
        (b"[]", "JSON object"),
        (b'{"name": "\xff"}', "UTF-8"),
        (b'{"name": "\\ud800"}', "JSON"),
        (b'{"name": NaN}', "JSON"),
        (b'{"name": ' + b"9" * 5000 + b"}", "JSON"),
        (b"[" * 30_000, "nested more than 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_body_is_refused_with_its_cause(player, body, cause):
    reply = player.http.post("/players", content=body)
    assert refusal(reply) == (422, "invalid_request")
    assert cause in reply.json()["detail"]


def test_a_body_is_json_whatever_its_content_type(player):
    reply = player.http.post("/players", content='{"name": "curl"}', headers={"Content-Type": "text/plain"})
    assert ok(reply)["name"] == "curl"


@pytest.mark.parametrize(("path", "limit"), [("/players", BODY_BYTES), ("/matches/import", TRANSCRIPT_BYTES)])
def test_a_body_past_its_limit_is_refused(player, path, limit):
    assert player.http.post(path, content=b"{}".ljust(limit)).status_code in (201, 422)
    for content in (b"{}".ljust(limit + 1), iter([b"{}", b" " * limit])):
        reply = player.http.post(path, content=content)
        assert refusal(reply) == (413, "too_large")
        assert f"{limit:,}" in reply.json()["detail"]


def test_a_refusal_stays_short_however_many_the_faults(player):
    assert len(player.http.post("/players", json={"x" * 100 + str(n): n for n in range(500)}).content) < 600


def test_a_monitor_may_check_health_with_head(server):
    assert httpx.head(f"{server.url}/healthz", trust_env=False).status_code == 200


def test_head_is_a_get_with_no_body_and_allow_lists_every_method(player):
    head, get = player.http.head("/players/me"), player.http.get("/players/me")
    assert (head.status_code, head.content, head.headers["content-length"]) == (200, b"", str(len(get.content)))
    assert player.http.post("/players/me").headers["allow"] == "DELETE, GET, HEAD, PATCH, PUT"


@pytest.mark.parametrize(("accepted", "coding"), [("gzip", "gzip"), ("br, gzip", "gzip"), ("gzip;q=0", None)])
def test_a_large_reply_is_compressed_only_as_the_client_allows(server, accepted, coding):
    reply = httpx.get(f"{server.url}/openapi.json", headers={"Accept-Encoding": accepted}, trust_env=False)
    assert reply.headers.get("content-encoding") == coding


def test_routing_errors_are_problems(player):
    assert refusal(player.http.get("/nothing")) == (404, "not_found")
    reply = player.http.get("/tools/melds")
    assert (refusal(reply), reply.headers["allow"]) == ((405, "method_not_allowed"), "POST")


@pytest.mark.parametrize("path", ["/", "/docs", "/api/v1/opponents", "/api/v1/players/me", "/nothing"])
def test_the_security_headers_are_set(server, path):
    headers = httpx.get(server.url + path, trust_env=False).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")


def test_hsts_is_left_to_the_proxy_as_it_would_cover_the_hosts_other_ports(player):
    reply = player.http.get("/opponents", headers={"X-Forwarded-Proto": "https"})
    assert "strict-transport-security" not in reply.headers


def test_a_page_on_another_origin_may_use_the_api(player):
    origin = {"Origin": "https://example.org"}
    asked = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization,content-type"}
    preflight = player.http.options("/players/me", headers=origin | asked)
    assert preflight.is_success
    assert "authorization" in preflight.headers["access-control-allow-headers"].lower()
    for reply in (
        preflight,
        player.http.get("/players/me", headers=origin),
        player.http.get("/nothing", headers=origin),
    ):
        assert reply.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in reply.headers


def test_the_pages_modules_are_cached_alike_for_every_origin(server):
    script = next(page_folder().glob("assets/*.js")).name
    reply = httpx.get(f"{server.url}/assets/{script}", headers={"Origin": server.url}, trust_env=False)
    assert reply.is_success
    assert "origin" not in reply.headers.get("vary", "").lower()


def test_rates_are_counted_for_each_address_and_each_kind():
    limiter = RateLimiter(enabled=True)
    for rate in Rate:
        for _ in range(rate.value[1]):
            limiter.count(rate, "2001:db8::1")
        with pytest.raises(RateLimited, match=rate.value[0]):
            limiter.count(rate, "2001:db8::2")
        limiter.count(rate, "2001:db8:0:1::1")


def first_refusal(send, attempts):
    return next((reply for attempt in range(attempts) if (reply := send(attempt)).status_code == 429), None)


def forwarded_for(addresses):
    return {"X-Forwarded-For": addresses}


@pytest.mark.slow
def test_behind_a_trusted_proxy_each_client_has_its_own_rate(tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3", env={"GIN_RUMMY_RATE_LIMITS": "on"}) as limited:
        http = connect(limited.url)
        # The proxy adds the last address. The client can write any that it likes before that.
        reply = first_refusal(lambda n: http.post("/players", headers=forwarded_for(f"192.0.2.{n}, 203.0.113.9")), 130)
        assert refusal(reply) == (429, "rate_limited")
        assert 1 <= int(reply.headers["retry-after"]) <= 60
        assert http.post("/players", headers=forwarded_for("203.0.113.10")).status_code == 201

        for method, path, what in [
            ("POST", "/matches", "new matches"),
            ("POST", "/matches/import", "imports"),
            ("GET", "/matches/none/hands/1/analysis", "analyses"),
            ("GET", "/players/me/stats", "statistics"),
            ("GET", "/invites/7KQ2MX9D4T", "tries of a code"),
            ("POST", "/players/me/merge", "merges"),
        ]:
            assert what in first_refusal(lambda _, m=method, p=path: http.request(m, p), 700).json()["detail"]


@pytest.mark.slow
def test_a_forwarded_address_from_anyone_else_is_ignored(tmp_path):
    env = {"GIN_RUMMY_RATE_LIMITS": "on", "GIN_RUMMY_TRUSTED_PROXIES": "192.0.2.1"}
    with Server(f"sqlite:///{tmp_path}/game.sqlite3", env=env) as limited:
        http = connect(limited.url)
        assert first_refusal(lambda n: http.post("/players", headers=forwarded_for(f"203.0.113.{n}")), 130)


def test_the_rate_limits_can_be_lifted(player):
    assert first_refusal(lambda _: player.http.post("/players"), 130) is None


def test_a_crash_is_a_problem_and_logs_no_token(server):
    player = Player(server.url)
    match = player.start()
    execute(server.database_url, "UPDATE matches SET hand_moves = 'damaged' WHERE id = :id", id=match["id"])
    reply = player.http.get(f"/matches/{match['id']}", params={"token": player.token})
    assert refusal(reply) == (500, "internal_error")
    assert "content-security-policy" in reply.headers
    wait_until(lambda: "Traceback" in server.log, "the crash to be logged")
    assert player.token not in server.log
