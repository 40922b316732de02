"""Offers, answers, removals, merges and erasures in any order, through the use cases and a real database."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import select

from gin_rummy import WrongPhase
from gin_rummy.game import friends as rules
from gin_rummy.game.errors import NotFound, Refusal
from gin_rummy.game.log import Command
from gin_rummy.game.players import Kind
from gin_rummy.play import changes, erasing, friends, friendships, history, linking, matches, offers, players
from gin_rummy.play.matches import MatchRef
from gin_rummy.store.history import Filters
from gin_rummy.store.tables import MATCHES
from gin_rummy.system import now_ms, random_hex
from tests.support import loops
from tests.support.stored import pass_time

STEPS, DEVICES = 120, 4


class World:
    """A few devices, and what the test knows of them apart from the server."""

    def __init__(self, services, url, rng):
        self.services, self.url, self.rng = services, url, rng
        self.tokens, self.person = {}, {}
        """By caller. Devices that have been merged are one person."""
        self.parties = {}
        """For each match, the callers who have a right to it."""
        self.ids = {}
        """For each friend's id, the caller who was given it and the caller whom it names."""
        self.removed = set()
        self.agreed = set()
        """The matches that both players have asked for."""
        self.done = Counter()

    async def add_device(self):
        _, token = await players.register(self.services, None, Kind.PERSON)
        caller = players.caller_of(token)
        self.tokens[caller], self.person[caller] = token, caller

    def pair(self, callers):
        return frozenset(self.person.get(caller) for caller in callers)

    async def listed(self, caller):
        return (await matches.page(self.services, caller, None, 100, with_friends=True)).items

    async def pick(self, caller, is_wanted):
        """Mostly a match that suits, and otherwise anybody's."""
        suitable = [match.id for match in await self.listed(caller) if is_wanted(match)]
        choices = suitable if suitable and self.rng.random() < 0.8 else list(self.parties)
        return MatchRef(caller, self.rng.choice(choices or ["none"]), with_friend=True)

    def any_id(self, caller):
        own = [each for each, (owner, _) in self.ids.items() if self.person.get(owner) == self.person[caller]]
        return self.rng.choice(own if own and self.rng.random() < 0.8 else list(self.ids) or ["none"])

    def assert_party(self, caller, callers):
        assert self.person[caller] in self.pair(callers), "A third player got in."

    def assert_welcome(self, callers):
        assert self.pair(callers) not in set(map(self.pair, self.removed)), "A removed friend got in."

    async def link(self, caller):
        guest = self.rng.choice([each for each in self.tokens if self.person[each] != self.person[caller]] or [None])
        if guest is None:
            return await self.add_device()
        invited = await matches.start(self.services, caller, rules.invite(now_ms(), random_hex))
        await friends.accept(self.services, guest, invited.record.invite)
        self.parties[invited.record.id] = (caller, guest)
        self.agreed.add(invited.record.id)
        self.removed = {each for each in self.removed if self.pair(each) != self.pair((caller, guest))}
        for own, other in ((caller, guest), (guest, caller)):
            match = await matches.load(self.services, MatchRef(own, invited.record.id, with_friend=True))
            self.ids[match.friend.id] = (own, other)
        return None

    async def offer(self, caller):
        friend_id, before = self.any_id(caller), await self.listed(caller)
        match = await offers.make(self.services, caller, friend_id, None)
        self.assert_party(caller, self.ids[friend_id][:1])
        self.assert_welcome(self.ids[friend_id])
        pair = self.pair(self.ids[friend_id])
        standing = [each for each in before if each.phase == "inviting" and self.pair(self.parties[each.id]) == pair]
        assert not standing or match.record.id in [each.id for each in standing], "An offer was made twice."
        if match.record.id in [each.id for each in standing if each.asked_by == "opponent"]:
            self.agreed.add(match.record.id)
        assert self.pair(self.parties.setdefault(match.record.id, self.ids[friend_id])) == pair

    async def rematch(self, caller):
        ref, before = await self.pick(caller, lambda match: match.winner), await self.listed(caller)
        await offers.rematch(self.services, ref, None)
        self.assert_party(caller, self.parties[ref.match_id])
        for match in await self.listed(caller):
            if match.id not in self.parties:
                self.assert_welcome(self.parties[ref.match_id])
                self.parties[match.id] = self.parties[ref.match_id]
            if match.rematch_of == ref.match_id and any(
                each.id == match.id and each.needs_you == "offer" for each in before
            ):
                self.agreed.add(match.id)

    async def send(self, caller, command, is_wanted):
        ref = await self.pick(caller, is_wanted)
        before = matches.shown(await matches.load(self.services, ref))
        self.assert_party(caller, self.parties[ref.match_id])
        await changes.submit(self.services, ref, command, None)
        return before

    async def accept(self, caller):
        offer = await self.send(caller, Command.ACCEPT, lambda match: match.phase == "inviting")
        if (offer.phase, offer.asked_by) == ("inviting", "opponent"):
            self.assert_welcome(self.parties[offer.id])
            self.agreed.add(offer.id)

    async def cancel(self, caller):
        await self.send(caller, Command.CANCEL, lambda match: match.phase == "inviting")

    async def resign(self, caller):
        await self.send(caller, Command.RESIGN, lambda match: match.phase == "draw")

    async def remove(self, caller):
        await friendships.remove(self.services, caller, friend_id := self.any_id(caller))
        self.assert_party(caller, self.ids[friend_id][:1])
        self.removed.add(self.ids[friend_id])

    async def merge(self, caller):
        other = self.rng.choice(list(self.tokens))
        await linking.merge(self.services, caller, self.tokens[other], None)
        moved = self.person[other]
        self.person = {each: self.person[caller] if who == moved else who for each, who in self.person.items()}
        await self.add_device()

    async def erase(self, caller):
        await erasing.erase(self.services, caller)
        await asyncio.gather(*self.services._background)
        for each in [each for each, who in self.person.items() if who == self.person[caller]]:
            del self.tokens[each], self.person[each]
        await self.add_device()

    async def wait(self, _caller):
        pass_time(self.url, 8 * 86_400_000)

    async def step(self):
        weights = {"link": 3, "offer": 7, "rematch": 5, "accept": 4, "cancel": 2, "resign": 9, "merge": 2}
        weights |= {"remove": 1, "erase": 0.5, "wait": 0.5}
        [name] = self.rng.choices(list(weights), list(weights.values()))
        with suppress(Refusal, WrongPhase):
            await getattr(self, name)(self.rng.choice(list(self.tokens)))
            self.done[name] += 1

    async def check(self):
        rows = await self.services.database.read(lambda db: db.execute(select(MATCHES)).all())
        begun = [row for row in rows if not row.inviting]
        assert {row.id for row in begun} <= self.agreed, "A match began that only one player had asked for."
        rematches = [(row.rematch_of, row.id) for row in begun if row.rematch_of]
        assert len(dict(rematches)) == len(rematches), "A match has two rematches."
        assert all(row.successor_id == dict(rematches).get(row.id) for row in rows)
        for caller in dict.fromkeys(self.person.values()):
            await self.check_tallies(caller)

    async def check_tallies(self, caller):
        past = (await history.page(self.services, caller, Filters(), None, 100)).items
        listed = (await friendships.page(self.services, caller, None, 100)).items
        assert {friend.id for friend in listed} == {match.friend for match in past} - {None}
        for match in past:
            self.assert_party(caller, self.parties[match.id])
        for friend in listed:
            pair = self.pair(self.ids[friend.id])
            results = Counter(match.result for match in past if self.pair(self.parties[match.id]) == pair)
            assert (friend.won, friend.lost) == (results["won"], results["lost"])
        removed = {self.pair(each) for each in self.removed if self.person.get(each[0]) == self.person[caller]}
        for friend_id, (owner, other) in self.ids.items():
            is_kept = (
                self.person.get(other) not in (None, self.person[caller]) and self.pair((owner, other)) not in removed
            )
            if self.person.get(owner) == self.person[caller] and is_kept:
                await friendships.load(self.services, caller, friend_id)
            elif self.rng.random() < 0.1:
                with pytest.raises(NotFound):
                    await friendships.load(self.services, caller, friend_id)


@pytest.mark.parametrize("seed", range(3))
def test_no_order_gives_two_matches_for_an_offer_a_wrong_tally_or_a_way_in(services, url, seed):
    async def run():
        world = World(services, url, random.Random(seed))
        for _ in range(DEVICES):
            await world.add_device()
        for number in range(1, STEPS + 1):
            await world.step()
            if number % 4 == 0:
                await world.check()
        return world.done

    done = loops.run(run())
    assert all(done[name] for name in ("offer", "rematch", "accept", "resign", "merge")), done
