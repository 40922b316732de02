"""What a player has finished of the course, and of the days' positions."""

from typing import Annotated, Self

from pydantic import Field

from gin_rummy.game import lessons
from gin_rummy.wire.base import MatchNumber, Reply, Request, example, one_of

_ChapterId = Annotated[str, one_of(lessons.CHAPTERS), Field(examples=["outs"])]


class Lessons(Reply):
    chapters: list[str] = Field(examples=[["outs", "upcard"]])
    """The chapters of the course that you have finished, in its order."""
    positions: list[int] = Field(examples=[[71, 73]])
    """The numbers of the 30 latest days whose position you have done."""

    @classmethod
    def of(cls, done: lessons.Lessons) -> Self:
        return cls(
            chapters=[each for each in lessons.CHAPTERS if each in done.chapters], positions=sorted(done.positions)
        )


class LessonsRequest(Request):
    model_config = example({"chapters": ["outs"]})

    chapters: list[_ChapterId] = Field(default=[], max_length=len(lessons.CHAPTERS))
    """Any of `outs`, `upcard`, `safety`, `knocking` and `score`."""
    positions: list[MatchNumber] = Field(default=[], max_length=lessons.DAYS_KEPT)

    def done(self) -> lessons.Lessons:
        return lessons.Lessons(frozenset(self.chapters), frozenset(self.positions))
