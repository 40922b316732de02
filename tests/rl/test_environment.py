"""The PettingZoo environment plays the engine's game, and its agents can enter the arena."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

from gin_rummy import CardNotHeld, IllegalMove, Phase, WrongPhase, apply, new_match, next_hand, opponent
from tests.support.positions import dealt, positions, swap_unseen

pettingzoo_test = pytest.importorskip("pettingzoo.test")
rl = pytest.importorskip("gin_rummy.rl")


def play_episode(env, act):
    """Each agent's reward, and whether the episode was truncated."""
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, truncated, _ = env.last(observe=False)
        env.step(None if terminated or truncated else act(env.view(agent)))
    return [rewards[agent] for agent in env.possible_agents], truncated


# It warns of any observation that is a dictionary, which is how PettingZoo's own card games give a mask.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("whole_match", [False, True])
def test_it_passes_pettingzoos_own_tests(whole_match):
    pettingzoo_test.api_test(rl.env(whole_match=whole_match), num_cycles=200)
    pettingzoo_test.seed_test(lambda: rl.env(whole_match=whole_match), num_cycles=50)


@pytest.mark.parametrize("whole_match", [False, True])
def test_episodes_end_as_the_engine_ends_them(whole_match):
    env, learner = rl.env(whole_match=whole_match), opponent("learner")
    for episode in range(3):
        env.reset(seed=None if episode else 7)
        match = new_match(f"rl-7-{episode}")
        while match.winner is None and (whole_match or not match.results):
            match = next_hand(match) if match.phase is Phase.HAND_OVER else apply(match, learner(match.view()).move)
        lead = match.score[0] - match.score[1]
        won = np.sign(lead) if whole_match else lead
        assert play_episode(env, lambda view: rl.action_of(learner(view).move)) == ([won, -won], False)


def test_a_match_in_which_nobody_knocks_is_truncated():
    env = rl.env(whole_match=True)
    env.reset(seed=0)
    assert play_episode(env, lambda view: 0 if view.phase is Phase.DRAW else 2 + min(view.cards).index) == (
        [0, 0],
        True,
    )


@settings(max_examples=60)
@given(positions)
def test_the_mask_is_the_legal_moves_and_no_hidden_card_is_observed(match):
    view = match.view()
    seen, swapped = rl.observation_of(view), rl.observation_of(swap_unseen(match, match.turn, random.Random(0)).view())
    allowed = np.flatnonzero(seen["action_mask"])
    assert set(allowed) == set(map(rl.action_of, view.legal_moves()))
    for action in allowed:
        assert rl.action_of(apply(match, rl.move_of(view, action)).hand.history[-1].move) == action
    assert np.array_equal(seen["observation"], swapped["observation"])
    assert not rl.observation_of(match.view(match.turn.other))["action_mask"].any()


def test_the_observation_is_laid_out_as_documented():
    match = dealt("AC 2C 3C 4D 5H 8H 9H JS QD KC", "AS 2S 3S 4S 5S 6S 7S 8S 9S KD", "TS", "QS", score=(50, 20))
    for action in (0, 2 + 12, 1, 2 + 25):
        match = apply(match, rl.move_of(match.view(), action))
    observed = rl.observation_of(match.view())["observation"]
    held, loose, top, pile, known, discarded, unseen = map(np.flatnonzero, observed[:364].reshape(7, 52))
    assert (len(held), set(held) - set(loose), len(unseen)) == (10, {0, 1, 2}, 39)
    assert [list(cards) for cards in (top, pile, known, discarded)] == [[25], [25, 48], [12], [25]]
    assert observed[364:] == pytest.approx([0, 56 / 110, 30 / 31, 0.5, 0.2])


def test_a_forbidden_action_is_refused_with_its_cause_and_changes_nothing():
    env = rl.env(render_mode="ansi")
    env.reset(seed=0)
    env.step(0)
    before, absent = env.render(), min(env.view("player_0").unseen_cards)
    for action, error in ((1, WrongPhase), (2 + absent.index, CardNotHeld), (-1, IllegalMove), (106, IllegalMove)):
        with pytest.raises(error):
            env.step(action)
    assert env.render() == before
    assert str(env.view("player_0").cards) in before


@pytest.mark.slow
def test_the_example_in_the_docs_trains_an_agent_that_enters_the_arena(tmp_path):
    page = (Path(__file__).parents[2] / "docs/learning.md").read_text(encoding="utf-8")
    agent, command = (re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("python", "sh"))
    (tmp_path / "my_agent.py").write_text(agent, encoding="utf-8")
    arguments = [sys.executable, "-m", "gin_rummy", *command.split()[1:], "--jobs", "1", "--json"]
    report = json.loads(subprocess.check_output(arguments, cwd=tmp_path))
    assert (report["a"]["name"], report["matches"]) == ("my_agent:make", 10)


def test_without_its_extra_the_error_says_how_to_get_it():
    script = "import sys; sys.modules['pettingzoo'] = None; import gin_rummy.rl"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert error.endswith("needs the rl extra, as pettingzoo is missing: pip install gymnasium pettingzoo\n")
