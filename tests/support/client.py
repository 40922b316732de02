"""A player of the REST API, for tests."""

import httpx

from gin_rummy import CardSet, deadwood

LIVE = ("draw", "discard")


def connect(url, **options):
    # Loading certificates is slow, and plain HTTP needs none.
    return httpx.Client(base_url=f"{url}/api/v1", trust_env=False, verify=False, timeout=60, **options)


def ok(reply):
    assert reply.is_success, f"{reply.request.method} {reply.request.url}: {reply.status_code} {reply.text}"
    return reply.json()


def refusal(reply):
    """The status and code of a reply, which must be a well-formed problem."""
    assert reply.headers["content-type"] == "application/problem+json", reply.text
    problem = reply.json()
    assert (problem["status"], bool(problem["title"]), bool(problem["detail"])) == (reply.status_code, True, True)
    return reply.status_code, problem["code"]


def timeless(match, *also):
    return {name: value for name, value in match.items() if name not in ("elapsed_ms", *also)}


def sensible_move(match):
    """The route and body of a plain move: take what melds, knock when possible, and else throw the worst card."""
    if match["phase"] == "hand_over":
        return "next-hand", {}
    if match["phase"] == "draw":
        melds = deadwood(CardSet([*match["cards"], match["upcard"]])) <= match["deadwood"]
        return "draw", {"source": "upcard" if melds else "stock"}
    if match["knock_options"]:
        option = match["knock_options"][0]
        return "knock", {"discard": option["discard"], "melds": option["melds"]}
    return "discard", {"card": min(match["discard_options"], key=lambda option: option["deadwood"])["card"]}


def blunder_through_a_hand(player, number=1):
    """Throws the card that leaves the most deadwood."""
    match = player.start(number=number)
    while match["phase"] in LIVE:
        worst = max(match["discard_options"], key=lambda option: option["deadwood"], default=None)
        match = ok(player.send(match, *(("discard", {"card": worst["card"]}) if worst else sensible_move(match))))
    return match


class Player:
    def __init__(self, url, token=None, **profile):
        self.http = connect(url)
        self.token = token or ok(self.http.post("/players", json=profile))["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def get(self, path, **query):
        return ok(self.http.get(path, params=query))

    def raw_get(self, path):
        """The bytes of a request, for a client that must hang up or be left waiting."""
        return f"GET /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n\r\n".encode()

    def start(self, opponent="learner", mode="practice", number=None):
        body = {"opponent": opponent, "mode": "numbered" if number else mode, "number": number}
        return ok(self.http.post("/matches", json=body))

    def send(self, match, action, body=None):
        return self.http.post(f"/matches/{match['id']}/{action}", json={"version": match["version"], **(body or {})})

    def step(self, match):
        return ok(self.send(match, *sensible_move(match)))

    def play_until(self, match, reached):
        while not reached(match):
            match = self.step(match)
        return match

    def finish_hand(self, match):
        return self.play_until(match, lambda match: match["phase"] not in LIVE)

    def finish(self, match):
        return self.play_until(match, lambda match: match["phase"] == "match_over")

    def reload(self, match):
        return self.get(f"/matches/{match['id']}")

    def transcript(self, match):
        return self.get(f"/matches/{match['id']}/transcript")

    def send_transcript(self, transcript):
        return self.http.post("/matches/import", json=transcript)
