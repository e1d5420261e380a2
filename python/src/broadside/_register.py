"""Gymnasium's names for the games."""

from typing import Any

import gymnasium

from ._game import describe
from ._server import StrPath, find_binary

_TITLES = {
    "caribbean": "Caribbean",
    "shadows": "Shadows",
    "uttt": "UTTT",
    "trollfarm": "TrollFarm",
    "meanmax": "MeanMax",
}


def register(
    game: str | None = None, *, binary: StrPath | None = None, id: str | None = None, **settings: Any
) -> str:
    """Register a program's game, or its default one, with Gymnasium, and return the environment's id.

    The game `tower` becomes `Broadside/Tower-v0`. The settings become that environment's defaults.
    """
    binary = find_binary(binary)
    game = describe(game, binary=binary).name
    return _register(game, id, {"binary": binary, **settings})


def register_builtin() -> None:
    for game in _TITLES:
        _register(game, None, {})


def _register(game: str, id: str | None, settings: dict[str, Any]) -> str:
    id = id or f"Broadside/{_TITLES.get(game, game.capitalize())}-v0"
    gymnasium.register(
        id,
        entry_point="broadside:Env",
        vector_entry_point="broadside:VectorEnv",
        kwargs={"game": game, **settings},
        # Env checks its own order of calls, and a wrapper would hide its methods, such as action_masks.
        order_enforce=False,
        disable_env_checker=True,
    )
    return id
