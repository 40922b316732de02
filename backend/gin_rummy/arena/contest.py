"""A whole contest, shared out among processes."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, redirect_stdout
from functools import partial

from gin_rummy.arena.errors import ArenaError
from gin_rummy.arena.players import new_bot
from gin_rummy.arena.table import Observer, play_pairs
from gin_rummy.arena.tally import Tally

_BLAS_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# Batches are small enough to keep every worker busy to the end, and the progress bar moving.
_BATCHES_A_JOB = 250


def check_players(names: tuple[str, str]) -> None:
    """Raise `ArenaError` unless both sides can be loaded."""
    _use_one_blas_thread()
    with redirect_stdout(sys.stderr):
        for name in names:
            new_bot(name)


def run_contest(
    names: tuple[str, str],
    pairs: int,
    seed: int = 0,
    jobs: int = 1,
    on_matches_played: Callable[[int], object] = lambda _: None,
    observer: Observer | None = None,
) -> Tally:
    """Play seat-swapped pairs of matches. Only the times depend on the number of jobs."""
    _use_one_blas_thread()
    size = max(1, pairs // (jobs * _BATCHES_A_JOB))
    batches = [range(first, min(first + size, pairs)) for first in range(0, pairs, size)]
    total = Tally()
    play = partial(play_pairs, names, seed, observer=observer)
    with closing(_play_batches(play, batches, min(jobs, len(batches)))) as tallies:
        for tally in tallies:
            total.add(tally)
            on_matches_played(2 * tally.pairs.total())
    return total


def _play_batches(play: Callable[[range], Tally], batches: list[range], jobs: int) -> Generator[Tally, None, None]:
    if jobs == 1:
        yield from map(play, batches)
        return
    not_ours = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_interrupts_to_parent) as pool:
        try:
            # Not `pool.map`: it cancels what is left on a failure, which trips the pool as its workers are stopped.
            for future in [pool.submit(play, batch) for batch in batches]:
                yield future.result()
        except BrokenExecutor as error:
            raise ArenaError("A worker process died: a bot may have crashed it or run out of memory.") from error
        except BaseException:
            # Don't wait for the matches under way: a bot may be stuck in one.
            for worker in set(multiprocessing.active_children()) - not_ours:
                worker.terminate()
            raise


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _use_one_blas_thread() -> None:
    """Workers inherit this. Extra threads would only fight over the cores, and inflate the times."""
    os.environ.update(dict.fromkeys(_BLAS_THREAD_VARIABLES, "1"))
