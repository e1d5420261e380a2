"""CodinGame's games as reinforcement-learning environments, simulated by `broadside serve`.

Importing the package registers Broadside/Caribbean-v0 and Broadside/Shadows-v0 with Gymnasium.
The PettingZoo environment is in `broadside.parallel`.
"""

import gymnasium

from ._batch import Batch, Settings, Step
from ._checkpoint import ACTIVATION_LIMIT, Checkpoint, Layer
from ._env import Env
from ._errors import BinaryNotFoundError, BroadsideError, FormatError, RequestError, ServerError
from ._game import Game, describe
from ._server import find_binary
from ._state import State
from ._vector import VectorEnv

__all__ = [
    "ACTIVATION_LIMIT",
    "Batch",
    "BinaryNotFoundError",
    "BroadsideError",
    "Checkpoint",
    "Env",
    "FormatError",
    "Game",
    "Layer",
    "RequestError",
    "ServerError",
    "Settings",
    "State",
    "Step",
    "VectorEnv",
    "describe",
    "find_binary",
]

for _game in ("caribbean", "shadows"):
    gymnasium.register(
        f"Broadside/{_game.title()}-v0",
        entry_point="broadside:Env",
        vector_entry_point="broadside:VectorEnv",
        kwargs={"game": _game},
    )
