"""What an environment shows of a state, and the space that holds it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._game import Game
from ._state import Observation, State, View

Observed = Any
"""An array, or a dict of arrays if the feature set has real values or candidates."""

MAX_VALUE = 8  # as env.MaxValue in Go


def view_of(observation: Observation) -> View:
    if observation not in ("features", "indices", "planes"):
        raise ValueError(f"unknown observation {observation!r}: want features, indices, planes")
    return "planes" if observation == "planes" else "features"


def views_for(game: Game, observation: Observation) -> set[View]:
    """Candidates come with the features, and a policy that reads planes needs them too."""
    return {view_of(observation), "features"} if game.max_candidates else {view_of(observation)}


def _parts(game: Game, observation: Observation) -> list[str]:
    """Name the methods of State that make up an observation."""
    binary, planes = "indices" if observation == "indices" else "features", observation == "planes"
    sizes = {
        observation: planes or game.features,
        "values": not planes and game.values,
        f"candidate_{binary}": game.candidate.features,
        "candidate_values": game.candidate.values,
    }
    return [name for name, size in sizes.items() if size]


def observations_of(state: State, observation: Observation) -> Observed:
    """Return observations by game and player. A game with one unit a player has no axis of units."""
    arrays = {
        name: state.planes() if name == "planes" else _drop_lone_unit(getattr(state, name)())
        for name in _parts(state._game, observation)
    }
    return arrays[observation] if list(arrays) == [observation] else arrays


def each(observed: Observed, change: Callable[[NDArray[Any]], NDArray[Any]]) -> Observed:
    if isinstance(observed, dict):
        return {name: change(array) for name, array in observed.items()}
    return change(observed)


def pick(observed: Observed, index: Any) -> Observed:
    return each(observed, lambda array: array[index])


def masks_of(state: State) -> NDArray[np.int8]:
    return _drop_lone_unit(state.mask().view(np.int8))


def _drop_lone_unit(array: NDArray[Any]) -> NDArray[Any]:
    return array[:, :, 0] if array.shape[2] == 1 else array


def space_of(game: Game, observation: Observation, tight: bool) -> spaces.Space[Any]:
    boxes: dict[str, spaces.Space[Any]] = {
        name: _box(game, name, tight) for name in _parts(game, observation)
    }
    return boxes[observation] if list(boxes) == [observation] else spaces.Dict(boxes)


def _box(game: Game, name: str, tight: bool) -> spaces.Box:
    if name == "planes":
        return spaces.Box(0, 1, (len(game.planes), game.height, game.width), np.float32)
    of_candidate = name.startswith("candidate_")
    inputs = game.candidate if of_candidate else game
    axes = (game.units,) * (game.units > 1) + (game.max_candidates,) * of_candidate
    if name.endswith("values"):
        return spaces.Box(-MAX_VALUE, MAX_VALUE, (*axes, inputs.values), np.float32)
    if name.endswith("indices"):
        return spaces.Box(0, inputs.features, (*axes, inputs.max_active), np.int32)
    high = np.full((*axes, inputs.features), inputs.max_repeats if tight else inputs.max_active, np.float32)
    return spaces.Box(np.zeros_like(high), high, dtype=np.float32)
