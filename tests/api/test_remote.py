"""A bot's view of a match over HTTP is the one that the arena would give it."""

import pytest

from gin_rummy import Phase, Transcript, WrongPhase, apply, opponent, request_for, view_from_reply
from tests.support.client import Player, ok
from tests.support.friends import Friend

CAREFUL = opponent("careful")


def every_view(transcript):
    positions = []
    for dealt, moves in transcript.hands:
        positions.append(dealt)
        for move in moves:
            positions.append(apply(positions[-1], move))
    return [match.view(transcript.seat) for match in positions]


def test_every_reply_of_a_match_against_the_computer_gives_the_engines_view(server):
    player = Player(server.url)
    match, views = player.start(number=7), []
    while match["phase"] != "match_over":
        views.append(view_from_reply(match))
        is_between = views[-1].phase is Phase.HAND_OVER
        route, body = ("next-hand", {}) if is_between else request_for(CAREFUL(views[-1]), match["version"])
        match = ok(player.http.post(f"{match['path']}/{route}", json=body))
    true_views = every_view(Transcript.loads(player.http.get(f"{match['path']}/transcript").content))
    assert [view for view in [*views, view_from_reply(match)] if view not in true_views] == []


def test_so_does_every_reply_to_either_friend_and_each_can_analyse_the_transcript(server):
    friends = [Friend(server.url), Friend(server.url)]
    invitation = friends[0].invite()
    with pytest.raises(WrongPhase, match="inviting"):
        view_from_reply(invitation)
    path, seen = ok(friends[1].http.post(f"/invites/{invitation['invite']}/accept"))["path"], ([], [])
    while not seen[0] or seen[0][-1].phase is not Phase.HAND_OVER:
        for friend, views in zip(friends, seen, strict=True):
            views.append(view := view_from_reply(friend.get(path)))
            if view.turn is view.seat and view.phase is not Phase.HAND_OVER:
                route, body = request_for(CAREFUL(view).move)
                ok(friend.http.post(f"{path}/{route}", json=body))
    ok(friends[0].http.post(f"{path}/resign", json={}))
    for friend, views in zip(friends, seen, strict=True):
        transcript = Transcript.loads(friend.http.get(f"{path}/transcript").content)
        true_views = every_view(transcript)
        assert [view for view in views if view not in true_views] == []
        assert transcript.analyse(1).points_lost == friend.get(f"{path}/hands/1/analysis")["points_lost"]


def test_what_is_no_match_or_no_move_is_named(server):
    with pytest.raises(ValueError, match=r"The server refused the request: .*match"):
        view_from_reply(Player(server.url).http.get("/matches/none").json())
    with pytest.raises(TypeError, match="not 'KS'"):
        request_for("KS")
