"""Two players of the REST API at one table, for tests."""

from tests.support.client import Player, ok, sensible_move


class Friend(Player):
    def invite(self):
        return ok(self.http.post("/friend-matches"))

    def accept(self, code):
        return self.http.post(f"/invites/{code}/accept")

    def friends(self):
        return self.get("/players/me/friends")["items"]

    def offer(self, friend=None, **body):
        """To the friend played last, unless another is given."""
        return self.http.post("/friend-matches", json={"friend": (friend or self.friends()[0])["id"], **body})

    def send(self, match, action, body=None):
        return self.http.post(
            f"/friend-matches/{match['id']}/{action}", json={"version": match["version"], **(body or {})}
        )

    def reload(self, match, **query):
        return self.get(f"/friend-matches/{match['id']}", **query)


def seated(url, guest_url=None):
    """A host, a guest, and their match as the host sees it."""
    host, guest = Friend(url, name="Hana"), Friend(guest_url or url, name="Gus")
    return host, guest, host.reload(ok(guest.accept(host.invite()["invite"])))


def acquainted(url, guest_url=None):
    """Two friends, and the one match that they have played, which the host has seen that they won."""
    host, guest, match = seated(url, guest_url)
    ok(guest.send(match, "resign"))
    return host, guest, ok(host.send(match, "seen"))


def play_until(host, guest, match, phases):
    """Gives the match as the host sees it."""
    player, other = host, guest
    match = host.reload(match)
    while match["phase"] not in phases:
        if match["turn"] == "opponent" or match["asked_by"] == "you":
            player, other = other, player
            match = player.reload(match)
        match = ok(player.send(match, *sensible_move(match)))
    return host.reload(match)
