"""What each of the course's rules of thumb is worth to a club player against Careful, on top of those before it.

Every player gets the same deals, from both seats. The matches run in the compiled simulator, which tests/training holds
equal to the engine and to Careful: the smaller gains need more matches than the arena's command plays in an hour.
"""

import argparse
import json
from types import FunctionType

import numpy as np
from numba.extending import register_jitable

from gin_rummy.evaluation.arrays import CARDS
from gin_rummy.game.lessons import CHAPTERS
from tools.course import club
from tools.course.__main__ import GAINS
from training import rules, styles, twins
from training.compiled import compiled

for member in vars(club).values():
    if isinstance(member, FunctionType) and member.__module__ == club.__name__:
        register_jitable(member)


@compiled
def play_club_turn(table, learned):
    seat = table.seat
    takes = club.takes_upcard(learned, table.hands[seat], table.upcard)
    locked = 1 << table.upcard if takes else 0
    rules.draw(table, takes)
    hand, unseen, known = table.hands[seat], rules.unseen_cards(table), rules.known_cards(table)
    turn = club.Turn(hand, locked, unseen, known, rules.stock_count(table), table.score[seat], table.score[1 - seat])
    card, knocks = club.ends_turn(learned, turn)
    if knocks:
        runs, sets = twins._best_melds(hand ^ 1 << card)
        rules.knock(table, card, runs, sets)
    else:
        rules.discard(table, card)


@compiled
def play_pairs(table, learned, seed, pairs):
    """Gives the share of each pair's two matches that the club player won."""
    won = np.zeros(pairs)
    for pair in range(pairs):
        for seat in range(2):
            np.random.seed(seed + pair)
            table.score[:], table.leader = 0, 0
            while not rules.is_match_over(table):
                table.deck[:] = np.random.permutation(CARDS)
                rules.deal(table)
                while not table.hand_over:
                    if table.seat == seat:
                        play_club_turn(table, learned)
                    else:
                        twins.play_turn(table, 0.0, 0.0)
            won[pair] += (table.score[seat] > table.score[1 - seat]) / 2
    return won


def in_percent(shares):
    """The mean and its 95% margin."""
    return [round(100 * shares.mean(), 2), round(196 * shares.std() / len(shares) ** 0.5, 2)]


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40_000)
    parser.add_argument("--seed", type=int, default=5_000_000)
    parser.add_argument("--write", action="store_true", help="keep the figures for `python -m tools.course` to quote")
    arguments = parser.parse_args(command_line)
    (table,) = np.zeros(1, rules.TABLE)
    table["style"] = styles.fixed_style(styles.CAREFUL)
    won = [play_pairs(table, learned, arguments.seed, arguments.matches // 2) for learned in range(len(CHAPTERS) + 1)]
    gains = {chapter: in_percent(won[at + 1] - won[at]) for at, chapter in enumerate(CHAPTERS)}
    figures = {"before": in_percent(won[0]), **gains, "after": in_percent(won[-1])}
    for name, (mean, margin) in figures.items():
        print(f"{name}: {mean} ± {margin} matches in 100")
    if arguments.write:
        GAINS.write_text(json.dumps({"matches": arguments.matches} | figures) + "\n")
    if any(mean <= margin for mean, margin in gains.values()) or figures["after"][0] - figures["after"][1] < 60:
        raise SystemExit("Each rule must gain more than its margin, and all five must win 60%.")


if __name__ == "__main__":
    main()
