"""From the name of a side to a bot that can play."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from gin_rummy.arena import sparring
from gin_rummy.arena.errors import ArenaError, describe
from gin_rummy.arena.openspiel import openspiel_bot
from gin_rummy.engine.moves import Move
from gin_rummy.engine.view import View
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.roster import PROFILES, opponent

Bot = Callable[[View], Move | Choice]

_SPARRING_PARTNERS: dict[str, Callable[[], Bot]] = {
    "baseline": lambda: sparring.baseline,
    "patient": lambda: sparring.patient,
    "gin-only": lambda: sparring.gin_only,
    "openspiel": openspiel_bot,
}
BUILT_IN = (*PROFILES, *_SPARRING_PARTNERS)


def new_bot(name: str) -> Bot:
    """A bot for one match, from a built-in name or `module:factory`."""
    if name in PROFILES:
        return opponent(name)
    if name in _SPARRING_PARTNERS:
        return _SPARRING_PARTNERS[name]()
    factory = _find_factory(name)
    try:
        bot = factory()
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{name}() should return a bot, but raised {describe(error)}") from error
    if not callable(bot):
        raise ArenaError(f"{name}() should return a function from a View to a move, but returned {bot!r}.")
    return bot


def _find_factory(name: str) -> Callable[[], object]:
    module_name, _, factory_name = name.partition(":")
    if not module_name or not factory_name:
        raise ArenaError(f"There is no player {name!r}: choose from {', '.join(BUILT_IN)}, or give module:factory.")
    # An installed command doesn't look in the current folder, where a bot's author expects it to.
    folder = str(Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        advice = " (name the module without .py)" if module_name.endswith(".py") else ""
        raise ArenaError(f"Can't import {module_name!r}{advice}: {describe(error)}") from error
    factory: object = getattr(module, factory_name, None)
    if not callable(factory):
        raise ArenaError(f"The module {module_name!r} has no function or class {factory_name!r}.")
    return factory
