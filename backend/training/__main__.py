"""Train the evaluation and write its weights: `python -m training`."""

import argparse
import os
from collections import deque
from copy import deepcopy
from pathlib import Path

# One thread is quickest for matrices this small, and makes a run repeatable. BLAS reads this as numpy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from tqdm import tqdm

from gin_rummy.evaluation.model import WEIGHTS_PATH, Model
from training.plan import Plan
from training.train import finished, train

_CHECKPOINT_EVERY = 50
_CHECKPOINTS_AVERAGED = 5


def _arguments(command_line: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m training", description="Train the networks of Master and the coach."
    )
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=Plan().rounds, help="default: %(default)s")
    parser.add_argument("--tables", type=int, default=Plan().tables, help="played at once; default: %(default)s")
    parser.add_argument("--start", type=Path, help="weights to start from; default: random ones")
    parser.add_argument("--rival", type=Path, help="weights to play against often; default: those of --start")
    parser.add_argument("--out", type=Path, default=WEIGHTS_PATH.parent, help="a folder; default: the game's own")
    parser.add_argument("--checkpoints", type=Path, help=f"a folder for the weights every {_CHECKPOINT_EVERY} rounds")
    arguments = parser.parse_args(command_line)
    if min(arguments.rounds, arguments.tables) < 1 or arguments.seed < 0:
        parser.error("--rounds and --tables must be 1 or more, and --seed 0 or more")
    for weights in filter(None, (arguments.start, arguments.rival)):
        if not weights.is_file():
            parser.error(f"{weights} is not a file")
    for folder in filter(None, (arguments.out, arguments.checkpoints)):
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            parser.error(f"{folder} is not a folder that can be written to")
    return arguments


def main(command_line: list[str] | None = None) -> None:
    arguments = _arguments(command_line)
    points: list[int] = []
    latest: deque[Model] = deque(maxlen=_CHECKPOINTS_AVERAGED)
    run = train(Plan(arguments.rounds, arguments.tables), arguments.seed, arguments.start, arguments.rival)
    rounds = tqdm(run, total=arguments.rounds)
    for done, progress in enumerate(rounds, 1):
        points += progress.points.tolist()
        if done % _CHECKPOINT_EVERY == 0 or done == arguments.rounds:
            latest.append(deepcopy(progress.model))
            if arguments.checkpoints:
                finished(latest, arguments.seed).save(arguments.checkpoints / f"weights-{done}.npz")
            if points:
                margin = 2 * np.std(points) / len(points) ** 0.5
                rounds.write(f"Round {done}: {np.mean(points):+.1f} ± {margin:.1f} points a hand against the rival")
            points.clear()
    finished(latest, arguments.seed).save(arguments.out / WEIGHTS_PATH.name)
    print(f"Wrote {WEIGHTS_PATH.name} in {arguments.out}")


if __name__ == "__main__":
    main()
