"""Lets a bot that is a function from a `View` to a move play over the REST API, with any HTTP client."""

from collections.abc import Mapping
from typing import Any

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.engine.showdown import Outcome
from gin_rummy.engine.view import View
from gin_rummy.opponents.choice import Choice

Json = Mapping[str, Any]


def view_from_reply(match: Json) -> View:
    """Makes the `View` of a match as the API gave it, against the computer or a friend.

    Raises `WrongPhase` for an invitation, which has no cards yet, and `ValueError` for a reply that is no match.
    """
    if not isinstance(match, Mapping) or not {"phase", "moves", "hand_lengths"} <= match.keys():
        raise ValueError(f"This is no match. {_what_it_is(match)}")
    if not match["cards"]:
        raise WrongPhase(f"No cards have been dealt: the match's phase is {match['phase']}.")
    own = Seat.FIRST if match["first_seat"] == "you" else Seat.SECOND
    seats = {"you": own, "opponent": own.other}
    history = tuple(
        Play(seats[move["seat"]], _move_in(move), move["card"] and Card(move["card"])) for move in match["moves"]
    )
    leader = Seat.FIRST if match["hand_number"] % 2 else Seat.SECOND
    return View(
        seat=own,
        turn=leader.other if len(history) // 2 % 2 else leader,
        phase=Phase.MATCH_OVER if match["phase"] == "abandoned" else Phase(match["phase"]),
        cards=CardSet(match["cards"]),
        discard_pile=tuple(map(Card, match["discard_pile"])),
        stock_count=match["stock_count"],
        locked_card=history[-1].card if history and history[-1].move == Draw(Source.UPCARD) else None,
        history=history,
        hand_number=match["hand_number"],
        score=match["score"]["you"],
        other_score=match["score"]["opponent"],
        results=tuple(_result_in(*hand, seats) for hand in zip(match["hands"], match["hand_lengths"], strict=True)),
    )


def request_for(move: Move | Choice, version: int | None = None) -> tuple[str, dict[str, Any]]:
    """Gives the route under the match's path that plays a move, and the JSON body to POST to it.

    With the `version` of the match that the move was chosen in, the request is safe to send again.
    """
    chosen, versioned = move.move if isinstance(move, Choice) else move, {} if version is None else {"version": version}
    if isinstance(chosen, Draw):
        return "draw", {"source": chosen.source.value, **versioned}
    if isinstance(chosen, Discard):
        return "discard", {"card": chosen.card.code, **versioned}
    if isinstance(chosen, Knock):
        melds = [[card.code for card in meld] for meld in chosen.melds]
        return "knock", {"discard": chosen.card.code, "melds": melds, **versioned}
    raise TypeError(f"A move is a Draw, a Discard or a Knock, not {chosen!r}.")


def _move_in(move: Json) -> Move:
    if move["action"] == "draw":
        return Draw(move["source"])
    return Discard(move["card"]) if move["action"] == "discard" else Knock(move["card"], move["melds"])


def _result_in(hand: Json, turns: int, seats: Mapping[str, Seat]) -> HandResult:
    knocker, winner = seats.get(hand["knocker"]), seats.get(hand["winner"])
    return HandResult(hand["number"], Outcome(hand["outcome"]), knocker, winner, hand["points"], turns)


def _what_it_is(reply: object) -> str:
    if isinstance(reply, Mapping) and "detail" in reply:
        return f"The server refused the request: {reply['detail']}"
    return "Give the parsed JSON of a reply from /matches or /friend-matches."
