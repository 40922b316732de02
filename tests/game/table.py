"""A record and its log in memory, changed as the server changes them."""

import random

from gin_rummy import Phase, Seat, opponent
from gin_rummy.game import computer, friends, transcripts
from gin_rummy.game.decisions import decide, is_repeat
from gin_rummy.game.log import Command, LoggedMatch
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import begin

DAY = 86_400_000


def entropy(seed=0):
    rng = random.Random(seed)
    return lambda: f"{rng.getrandbits(128):032x}"


class Table:
    def __init__(self, record):
        self.record, self.steps, self.successors = record, [], []
        self.now = record.started_at
        self._entropy = entropy(1)

    @classmethod
    def against_learner(cls, mode=Mode.NUMBERED, number=1):
        return cls(begin("learner", mode, number if mode is Mode.NUMBERED else None, DAY, entropy()))

    @classmethod
    def of_friends(cls, seed=0):
        table = cls(friends.invite(DAY, entropy(seed)))
        table.send(Command.JOIN, friends.GUEST)
        return table

    @property
    def logged(self):
        return LoggedMatch(self.record, list(self.steps))

    def transcript(self):
        return transcripts.export(self.record, self.steps)

    def send(self, request, seat=Seat.FIRST, version=None):
        """Whether it changed anything."""
        if version not in (None, self.record.version):
            since = [step for step in self.steps if step.version >= version]
            if is_repeat(self.record, seat, request, version, since):
                return False
        self.now += 1000
        change = decide(self.record, seat, request, self.now, self._entropy)
        if change is None:
            return False
        self.record, step, successor = computer.answered(change)
        self.steps.append(step)
        self.successors += [successor] if successor else []
        return True

    def sensible(self):
        """The next request, and the seat that makes it."""
        match = self.record.match
        if match.phase is Phase.HAND_OVER:
            return Command.NEXT_HAND, next(seat for seat in Seat if self.record.asked_by is not seat)
        return opponent("learner")(match.view()).move, match.turn

    def step(self, times=1):
        for _ in range(times):
            self.send(*self.sensible())
        return self

    def until(self, phase):
        while self.record.match.phase is not phase:
            self.step()
        return self
