"""Train Master from nothing and write its weights: `python -m training`."""

import argparse
import os
from pathlib import Path

# One thread is quickest for matrices this small, and makes a run repeatable. BLAS reads this as numpy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tqdm import tqdm

from gin_rummy.opponents.master.model import WEIGHTS_PATH
from training.train import Plan, train


def main(command_line: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Train Master's networks from nothing.")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=Plan().rounds, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=WEIGHTS_PATH, help="default: the weights that the game plays with")
    arguments = parser.parse_args(command_line)
    if arguments.rounds < 1 or arguments.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more")
    if arguments.out.is_dir() or not os.access(arguments.out.parent, os.W_OK):
        parser.error(f"can't write a file at {arguments.out}")

    *_, model = tqdm(train(Plan(rounds=arguments.rounds), arguments.seed), total=arguments.rounds, unit="round")
    model.save(arguments.out)
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
