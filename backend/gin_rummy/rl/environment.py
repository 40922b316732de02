"""The game behind PettingZoo's turn-by-turn interface."""

from secrets import token_hex
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gin_rummy.engine.match import apply, new_match, next_hand
from gin_rummy.engine.moves import Phase, Seat
from gin_rummy.engine.view import View
from gin_rummy.rl.encoding import ACTIONS, OBSERVATION_SIZE, Observation, move_of, observation_of

_AGENTS = ("player_0", "player_1")
MOST_HANDS = 100
"""Agents that never knock would deal for ever, so a match is truncated after this many."""


class _GinRummy(AECEnv):  # type: ignore[misc]
    def __init__(self, whole_match: bool, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": "gin_rummy_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise ValueError(f"There is no render mode {render_mode!r}: the only one is 'ansi'.")
        self.whole_match, self.render_mode = whole_match, render_mode
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in _AGENTS
        }
        self._series, self._episodes = token_hex(16), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._series, self._episodes = str(seed), 0
        self._match = new_match(f"rl-{self._series}-{self._episodes}")
        self._episodes += 1
        self.agents = list(_AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(_AGENTS, 0), dict.fromkeys(_AGENTS, 0)
        self.terminations, self.truncations = dict.fromkeys(_AGENTS, False), dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self.agent_selection = _AGENTS[self._match.turn]

    def view(self, agent: str) -> View:
        """All that the agent may know, as the built-in opponents and the coach take it."""
        return self._match.view(Seat(_AGENTS.index(agent)))

    def observe(self, agent: str) -> Observation:
        return observation_of(self.view(agent))

    def step(self, action: SupportsIndex) -> None:
        """Raises a kind of `IllegalMove` for an action that the mask forbids, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._match = apply(self._match, move_of(self.view(agent), action))
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        if self._match.hand.phase is Phase.HAND_OVER:
            self._end_hand()
        self.agent_selection = _AGENTS[self._match.turn]
        self._accumulate_rewards()

    def _end_hand(self) -> None:
        match, result = self._match, self._match.results[-1]
        if not self.whole_match:
            self._end_episode(result.winner, result.points)
        elif match.winner is not None:
            self._end_episode(match.winner, 1)
        elif result.number >= MOST_HANDS:
            self.truncations = dict.fromkeys(_AGENTS, True)
        else:
            self._match = next_hand(match)

    def _end_episode(self, winner: Seat | None, reward: int) -> None:
        self.rewards = {_AGENTS[seat]: reward if seat is winner else -reward for seat in Seat}
        self.terminations = dict.fromkeys(_AGENTS, True)

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        match = self._match
        return "\n".join(
            [
                *(f"{_AGENTS[seat]} ({match.score[seat]} points): {match.hand.cards[seat]}" for seat in Seat),
                f"pile: {' '.join(map(str, match.hand.discard_pile))}",
                f"stock: {len(match.hand.stock)} cards",
            ]
        )

    def close(self) -> None:
        """Nothing is held open."""


def env(*, whole_match: bool = False, render_mode: str | None = None) -> AECEnv:
    """An episode is one hand, rewarded with its points, or a whole match, rewarded with 1 or −1."""
    return OrderEnforcingWrapper(_GinRummy(whole_match, render_mode))
