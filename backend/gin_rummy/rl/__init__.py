"""Gin Rummy for reinforcement learning: a PettingZoo environment, and a way for its agents into the arena."""

from gin_rummy.rl.encoding import ACTIONS, Observation, action_of, as_bot, move_of, observation_of
from gin_rummy.rl.environment import env

__all__ = ["ACTIONS", "Observation", "action_of", "as_bot", "env", "move_of", "observation_of"]
