"""What Master costs a server: the CPU time of a turn, and the memory that it adds."""

import os
import statistics
import time

import psutil

from gin_rummy import Phase, apply, new_match, next_hand, opponent

MATCHES = 20


def turn_times(choose, seed):
    """In milliseconds, for both seats of one match of self-play."""
    match, times = new_match(seed), []
    while match.winner is None:
        spent = 0
        for _ in ("draw", "discard"):
            view = match.view()
            started = time.process_time()
            move = choose(view).move
            spent += time.process_time() - started
            match = apply(match, move)
        times.append(spent * 1000)
        if match.phase is Phase.HAND_OVER:
            match = next_hand(match)
    return times


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy isn't loaded until Master is.
    before = psutil.Process().memory_info().rss
    choose = opponent("master")
    times = [each for number in range(MATCHES) for each in turn_times(choose, f"speed-{number}")]
    added = (psutil.Process().memory_info().rss - before) / 1e6
    slow = statistics.quantiles(times, n=100)[-1]
    print(f"{len(times)} turns: mean {statistics.fmean(times):.1f} ms, 99th percentile {slow:.1f} ms")
    print(f"memory added, numpy included: {added:.0f} MB")


if __name__ == "__main__":
    main()
