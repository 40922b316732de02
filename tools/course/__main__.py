import argparse
import json
from importlib import import_module
from pathlib import Path

from pydantic_core import to_jsonable_python

from gin_rummy.game.lessons import CHAPTERS
from tools.course.finding import Finder
from tools.course.steps import Json, Steps

FILE = Path(__file__).resolve().parents[2] / "frontend" / "src" / "features" / "course" / "course.json"
GAINS = Path(__file__).with_name("gains.json")
"""Written by `python -m tests.benchmarks.course --write`."""


def chapter(name: str, finder: Finder, seed: str, gain: float) -> Json:
    words, steps = import_module(f"tools.course.chapters.{name}"), Steps(f"{seed}-{name}")
    last = words.teach(steps, finder)
    steps.say(last, "The rule of thumb", words.RULE)
    words.practise(steps, finder)
    texts = {"summary": words.SUMMARY, "rule": words.RULE, "limit": words.LIMIT}
    return texts | {"gain": gain, "steps": steps.steps, "positions": steps.positions}


def main() -> None:
    parser = argparse.ArgumentParser(description="Finds the course's positions, and writes them for the page.")
    parser.add_argument("--seed", default="course")
    seed = parser.parse_args().seed
    figures, finder = json.loads(GAINS.read_text()), Finder(seed)
    chapters = {name: chapter(name, finder, seed, figures[name][0]) for name in CHAPTERS}
    course = {"before": figures["before"][0], "after": figures["after"][0], "chapters": chapters}
    FILE.write_text(json.dumps(to_jsonable_python(course), ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
