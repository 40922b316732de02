"""Train Master from nothing and write its weights and the coach's: `python -m training`."""

import argparse
import os
from pathlib import Path

# One thread is quickest for matrices this small, and makes a run repeatable. BLAS reads this as numpy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tqdm import tqdm

from gin_rummy.evaluation.model import COACH_WEIGHTS_PATH, WEIGHTS_PATH
from training.train import COACH_PLAN, Plan, train, train_coach


def main(command_line: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Train Master's networks from nothing.")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=Plan().rounds, help="Master's; default: %(default)s")
    parser.add_argument("--coach-rounds", type=int, default=COACH_PLAN.rounds, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=WEIGHTS_PATH.parent, help="a folder; default: the game's own")
    arguments = parser.parse_args(command_line)
    if min(arguments.rounds, arguments.coach_rounds) < 1 or arguments.seed < 0:
        parser.error("--rounds and --coach-rounds must be 1 or more, and --seed 0 or more")
    if not (arguments.out.is_dir() and os.access(arguments.out, os.W_OK)):
        parser.error(f"{arguments.out} is not a folder that can be written to")

    plan, coach_plan = Plan(rounds=arguments.rounds), COACH_PLAN._replace(rounds=arguments.coach_rounds)
    *_, master = tqdm(train(plan, arguments.seed), "Master", plan.rounds, unit="round")
    *_, coach = tqdm(train_coach(master, coach_plan, arguments.seed), "Coach", coach_plan.rounds, unit="round")
    master.save(arguments.out / WEIGHTS_PATH.name)
    coach.save(arguments.out / COACH_WEIGHTS_PATH.name)
    print(f"Wrote {WEIGHTS_PATH.name} and {COACH_WEIGHTS_PATH.name} in {arguments.out}")


if __name__ == "__main__":
    main()
