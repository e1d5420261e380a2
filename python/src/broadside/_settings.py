"""The settings that every environment takes, and checks on what is sent to the server."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._policy import Agent
from ._server import StrPath


class Settings(TypedDict, total=False):
    """The keyword arguments that every environment takes."""

    opponent: Agent | Sequence[Agent] | None  # it plays the other seats; each game draws one from a list
    player: int  # the caller's seat against opponents
    league: int
    game_options: Mapping[str, int]  # overrides what the seed decides, such as shipsPerPlayer
    feature_set: str | None
    full_actions: bool
    own_side: bool  # shows player 1 the mirror image of the game
    turn_limit: int  # truncates games, unless 0
    weights: Mapping[str, float]  # of the reward's terms, by name
    workers: int  # threads that share a step, which pays if the opponent is slow
    binary: StrPath | None


_KINDS: list[tuple[tuple[str, ...], Any, str]] = [
    (("games", "player", "league", "turn_limit", "workers", "seed", "openings"), Integral, "an integer"),
    (("timeout",), Real, "a number"),
    (("full_actions", "own_side", "losses"), bool | np.bool_, "True or False"),
    (("game", "feature_set", "auto_reset"), str, "a string"),
    (("binary", "save"), str | os.PathLike, "a path"),
]


def check_names(settings: Mapping[str, Any]) -> None:
    for name in settings:
        if name not in Settings.__annotations__:
            raise TypeError(f"unknown setting {name!r}: want {', '.join(Settings.__annotations__)}")


def check_types(**settings: Any) -> None:
    """Name a mistyped setting, which the server could only call a damaged request."""
    for names, kind, wanted in _KINDS:
        for name in names:
            value = settings.get(name)
            if value is not None and (
                not isinstance(value, kind) or (kind is Integral and type(value) is bool)
            ):
                raise TypeError(f"{name} must be {wanted}, not {value!r}")
    for name, kind in (("game_options", Integral), ("weights", Real)):
        value = settings.get(name)
        if value is not None and not (
            isinstance(value, Mapping) and all(isinstance(x, kind) for x in value.values())
        ):
            raise TypeError(f"{name} must be a dict of {kind.__name__.lower()} numbers, not {value!r}")


def fits(actions: NDArray[Any], shape: tuple[int, ...]) -> bool:
    """Report whether an array has a shape, but for axes of size 1."""
    return actions.shape == shape or actions.squeeze().shape == tuple(size for size in shape if size != 1)


def integers(name: str, values: ArrayLike, dtype: str) -> bytes:
    array = np.asarray(values)
    if array.size == 0:
        return b""
    if array.dtype.kind not in "iu" or np.count_nonzero((packed := array.astype(dtype)) != array):
        raise ValueError(f"{name} must be integers that fit in {np.dtype(dtype).name}, not {array!r}")
    return packed.tobytes()
