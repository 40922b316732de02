"""The worker's Python against the server's. Its indices have 32 bits, so only real Pyodide shows some faults."""

import json

import httpx
import pytest

from gin_rummy import Card, Discard, Draw, Knock, Source, apply, new_match
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate
from gin_rummy.local import Device
from tests.browser.offline import ask_worker
from tests.browser.policy import next_move

pytestmark = pytest.mark.slow

POSITIONS = 2000
NEAR_TIE_POINTS = 0.05
DIFFER_BY_NATURE = {"id", "path", "started_at", "finished_at", "elapsed_ms"}


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/licenses.txt")
        yield page


def assert_alike(ours, theirs, where):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), where
        for key in theirs.keys() - DIFFER_BY_NATURE:
            assert_alike(ours[key], theirs[key], f"{where}.{key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), where
        for place, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_alike(*pair, f"{where}[{place}]")
    else:
        # A figure may be rounded the other way.
        assert ours == (pytest.approx(theirs, abs=0.11) if isinstance(theirs, float) else theirs), where


def test_the_same_requests_get_the_same_replies_and_errors(page, server):
    http = httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60)
    http.headers["Authorization"] = f"Bearer {http.post('/players').json()['token']}"
    ids, transcripts, statuses = ["", ""], {}, set()

    def ask(method, path, body=None):
        remote = http.request(method, path.format(ids[0]), json=body)
        request = {"method": method, "path": path.format(ids[1]), "transcript": transcripts.get(ids[1])}
        [local] = ask_worker(page, [request | {"body": None if body is None else json.dumps(body)}])
        transcripts.update(local["transcripts"])
        replies = remote.json(), json.loads(local["body"])
        assert local["status"] == remote.status_code, (path, replies)
        assert_alike(*reversed(replies), path)
        if isinstance(replies[0], dict) and "id" in replies[0]:
            ids[:] = (reply["id"] for reply in replies)
        statuses.add(remote.status_code)
        return replies[0]

    ask("GET", "/opponents")
    ask("POST", "/matches", {"opponent": "nobody"})
    ask("POST", "/matches", {"opponent": "careful", "mode": "numbered"})
    match = ask("POST", "/matches", {"opponent": "careful", "mode": "numbered", "number": 7})
    ask("POST", "/matches/{}/undo", {})
    ask("POST", "/matches/{}/discard", {"card": match["cards"][0]})
    ask("POST", "/matches/{}/draw", {"source": "sleeve"})
    for _ in range(2):
        ask("POST", "/matches/{}/draw", {"source": "upcard", "version": 1})
    ask("POST", "/matches/{}/draw", {"source": "stock", "version": 1})
    ask("POST", "/matches/{}/discard", {"card": match["upcard"]})
    ask("POST", "/matches/{}/knock", {"discard": match["cards"][0], "melds": []})
    ask("POST", "/matches/{}/hint", {})
    ask("GET", "/matches/{}/hands/1/review")
    match = ask("POST", "/matches/{}/undo", {})
    while match["phase"] != "hand_over":
        route, body = next_move(match)
        match = ask("POST", f"/matches/{{}}/{route}", body)
    analysis = ask("GET", "/matches/{}/hands/1/analysis")
    ask("POST", "/tools/analysis", {"position": analysis["decisions"][0]["line"]})
    deal = ask("GET", "/matches/{}/hands/1/review")["deal"]
    ask("POST", "/tools/play-on", {"deal": deal, "leader": "opponent", "opponent": "careful"})
    for path in ("/hands/9/review", "/transcript", ""):
        ask("GET", "/matches/{}" + path)
    ask("POST", "/matches/{}/next-hand", {})
    ask("POST", "/matches/{}/restart", {})
    assert statuses == {200, 201, 404, 409, 422}


def native_turns():
    """Each request that Master answers in the first hands of Numbered matches, with the moves before and after it."""
    device = Device()
    for number in range(1, 1000):
        body = {"opponent": "master", "mode": "numbered", "number": number}
        request, before = {"method": "POST", "path": "/matches", "body": json.dumps(body)}, 0
        while True:
            reply = json.loads(device.answer(json.dumps(request)))
            [(match_id, transcript)] = reply["transcripts"].items()
            [moves] = json.loads(transcript)["hands"]
            if len(moves) > before + 1:
                yield number, request, moves, before + 1
            match = json.loads(reply["body"])
            if match["phase"] != "draw" and match["phase"] != "discard":
                break
            route, body = next_move(match)
            path = f"/matches/{match_id}/{route}"
            request = {"method": "POST", "path": path, "body": json.dumps(body), "transcript": transcript}
            before = len(moves)


def move_of(told):
    if told["action"] == "draw":
        return Draw(Source(told["source"]))
    card = Card(told["card"])
    return Discard(card) if told["action"] == "discard" else Knock(card, [map(Card, meld) for meld in told["melds"]])


def test_master_picks_its_native_move_or_one_as_good(page):
    turns, positions = [], 0
    for turn in native_turns():
        turns.append(turn)
        if (positions := positions + 2) >= POSITIONS:
            break

    differences = 0
    replies = ask_worker(page, [request for _, request, _, _ in turns])
    for (number, _, native, first), reply in zip(turns, replies, strict=True):
        [transcript] = reply["transcripts"].values()
        ours, theirs = list(map(move_of, json.loads(transcript)["hands"][0])), list(map(move_of, native))
        if ours != theirs:
            place = next(place for place in range(first, len(theirs)) if ours[place] != theirs[place])
            # A different draw leaves the discard after it uncompared.
            differences += len(theirs) - place
            match = new_match(f"match-{number}")
            for move in theirs[:place]:
                match = apply(match, move)
            evaluation = evaluate(match.view(match.turn), Stakes.MATCH, OpponentKind.UNKNOWN)
            values = {candidate.move: candidate.value for candidate in evaluation.candidates}
            assert values[theirs[place]] - values[ours[place]] < NEAR_TIE_POINTS, (number, place)
    print(f"{differences} of {positions} moves differ")
    assert differences <= positions / 100
