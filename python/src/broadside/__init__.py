"""CodinGame's games as reinforcement-learning environments, simulated by `broadside serve`.

Importing the package registers the built-in games with Gymnasium, under names such as Broadside/Caribbean-v0.
PettingZoo's environments are in `broadside.parallel` and `broadside.aec`, and Stable-Baselines3's is in
`broadside.sb3`.
"""

import importlib
from types import ModuleType

from ._batch import Batch, Choices, Step
from ._checkpoint import ACTIVATION_LIMIT, Checkpoint
from ._env import Env
from ._errors import BinaryNotFoundError, BroadsideError, FormatError, RequestError, ServerError
from ._evaluate import evaluate
from ._game import Game, Inputs, describe
from ._layers import Layer
from ._policy import Policy
from ._register import register, register_builtin
from ._replay import Replay
from ._server import find_binary
from ._settings import Settings
from ._state import State
from ._vector import VectorEnv

__version__ = "0.3.0"

__all__ = [
    "ACTIVATION_LIMIT",
    "Batch",
    "BinaryNotFoundError",
    "BroadsideError",
    "Checkpoint",
    "Choices",
    "Env",
    "FormatError",
    "Game",
    "Inputs",
    "Layer",
    "Policy",
    "Replay",
    "RequestError",
    "ServerError",
    "Settings",
    "State",
    "Step",
    "VectorEnv",
    "describe",
    "evaluate",
    "find_binary",
    "register",
]


def __getattr__(name: str) -> ModuleType:
    """Import on first use the modules that would bring in PettingZoo or PyTorch."""
    if name in ("aec", "parallel", "sb3"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


register_builtin()
del register_builtin
