"""Gin Rummy for reinforcement learning: a PettingZoo environment, and a way for its agents into the arena."""

from gin_rummy.rl.encoding import ACTIONS, Observation, action_of, as_bot, move_of, observation_of

try:
    from gin_rummy.rl.environment import env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"gin_rummy.rl needs the rl extra, as {error.name} is missing: pip install gymnasium pettingzoo",
        name=error.name,
    ) from None

__all__ = ["ACTIONS", "Observation", "action_of", "as_bot", "env", "move_of", "observation_of"]
