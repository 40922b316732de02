"""Fit the evaluation to paired playouts, starting from the game's own weights: `python -m training.fit`."""

import argparse
import os
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

# One thread is quickest for matrices this small, and makes a run repeatable. BLAS reads this as numpy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from tqdm import tqdm

from gin_rummy.evaluation.model import WEIGHTS_PATH, Model
from training.deals import with_average_deal
from training.fitting import fitted
from training.luck import LuckFilter
from training.playouts import Playouts, merged, play_hands
from training.tables import open_tables

_HANDS_A_TABLE = 10
"""More than most matches have, so that a batch meets every stage of one."""
_ROUNDS_REMEMBERED = 2
"""Older playouts were made by, and against, weights that have moved on. Only their results are still used."""


def _arguments(command_line: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.fit", description=__doc__)
    parser.add_argument(
        "checkpoints", type=Path, help="a folder for each round's work; a run goes on from what it holds"
    )
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument(
        "--rounds", type=int, nargs="+", default=[80] * 6, help="each one's batches of playouts; default: %(default)s"
    )
    parser.add_argument("--tables", type=int, default=256, help="in a batch; default: %(default)s")
    parser.add_argument("--workers", type=int, default=2, help="changes no result; default: %(default)s")
    parser.add_argument("--start", type=Path, default=WEIGHTS_PATH, help="weights; default: the game's own")
    parser.add_argument("--out", type=Path, default=WEIGHTS_PATH.parent, help="a folder; default: the game's own")
    arguments = parser.parse_args(command_line)
    if min(*arguments.rounds, arguments.tables, arguments.workers) < 1 or arguments.seed < 0:
        parser.error("--rounds, --tables and --workers must be 1 or more, and --seed 0 or more")
    if not arguments.start.is_file():
        parser.error(f"{arguments.start} is not a file")
    for folder in (arguments.checkpoints, arguments.out):
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            parser.error(f"{folder} is not a folder that can be written to")
    return arguments


def _weights_path(folder: Path, rounds_done: int) -> Path:
    return folder / f"weights-{rounds_done}.npz"


def _batch_path(folder: Path, round_number: int, batch: int) -> Path:
    return folder / f"playouts-{round_number}-{batch}.pkl"


def _play_batch(arguments: argparse.Namespace, round_number: int, batch: int) -> None:
    path = _batch_path(arguments.checkpoints, round_number, batch)
    if path.exists():
        return
    model = Model.load(_weights_path(arguments.checkpoints, round_number - 1))
    rng, luck_filter = np.random.default_rng((arguments.seed, round_number, batch)), LuckFilter()
    tables = open_tables(arguments.tables, rng)
    playouts = merged([play_hands(model, tables, luck_filter, rng) for _ in range(_HANDS_A_TABLE)])
    # A run that is stopped must leave no half of a file.
    path.with_suffix(".part").write_bytes(pickle.dumps(playouts))
    path.with_suffix(".part").replace(path)


def _fit_round(arguments: argparse.Namespace, round_number: int) -> Model:
    folder, recent, results = arguments.checkpoints, [], []
    for number, batches in enumerate(arguments.rounds[:round_number], 1):
        for batch in range(batches):
            played: Playouts = pickle.loads(_batch_path(folder, number, batch).read_bytes())
            results.append(played.results)
            recent += [played] if round_number - number < _ROUNDS_REMEMBERED else []
    playouts = merged(recent)._replace(results=np.concatenate(results))
    rng = np.random.default_rng((arguments.seed, 0, round_number))
    return fitted(Model.load(_weights_path(folder, round_number - 1)), playouts, rng)


def main(command_line: list[str] | None = None) -> None:
    arguments = _arguments(command_line)
    folder = arguments.checkpoints
    if not _weights_path(folder, 0).exists():
        Model.load(arguments.start).save(_weights_path(folder, 0))
    # Each process has to compile the simulator, so a lone worker is a thread of this one.
    with ProcessPoolExecutor(arguments.workers) if arguments.workers > 1 else ThreadPoolExecutor(1) as workers:
        for number, batches in enumerate(arguments.rounds, 1):
            if not _weights_path(folder, number).exists():
                played = workers.map(partial(_play_batch, arguments, number), range(batches))
                list(tqdm(played, f"Round {number}", total=batches))
                _fit_round(arguments, number).save(_weights_path(folder, number))
    last = Model.load(_weights_path(folder, len(arguments.rounds)))
    with_average_deal(last, np.random.default_rng(arguments.seed)).save(arguments.out / WEIGHTS_PATH.name)
    print(f"Wrote {WEIGHTS_PATH.name} in {arguments.out}")


if __name__ == "__main__":
    main()
