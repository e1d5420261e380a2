"""Action spaces whose `sample` takes the mask as one array, as `info["action_mask"]` holds it.

Gymnasium's own want nested tuples, or take no mask. Each of these equals the space that it extends.
"""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray


def _draw(space: spaces.Space[Any], mask: Any, actions: int) -> NDArray[np.int64]:
    mask, shape = np.asarray(mask), (*(space.shape or ()), actions)
    if mask.shape != shape:
        raise ValueError(f"got a mask of shape {mask.shape}, want {shape}")
    drawn: NDArray[np.int64] = np.where(mask, space.np_random.random(shape), -1).argmax(-1)
    return drawn.astype(np.int64)


class UnitActions(spaces.MultiDiscrete):
    """An action for each unit of one game."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.integer[Any]]:
        if isinstance(mask, np.ndarray):
            mask = tuple(mask.astype(np.int8))
        return super().sample(mask, probability)


class GameActions(spaces.MultiDiscrete):
    """An action for each game."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.integer[Any]]:
        if isinstance(mask, np.ndarray) and probability is None:
            return _draw(self, mask, int(self.nvec[0]))
        return super().sample(mask, probability)


class GameUnitActions(spaces.Box):
    """An action for each unit of each game."""

    def sample(self, mask: Any = None, probability: None = None) -> NDArray[Any]:
        if mask is not None and probability is None:
            return _draw(self, mask, int(self.high.max()) + 1)
        return super().sample(mask, probability)


@batch_space.register(UnitActions)
def _batch_unit_actions(space: UnitActions, n: int = 1) -> GameUnitActions:
    high = np.tile(space.nvec - 1, (n, 1))
    return GameUnitActions(np.zeros_like(high), high, dtype=np.int64, seed=deepcopy(space.np_random))


def batch_actions(space: spaces.Space[Any], n: int) -> spaces.Space[Any]:
    if isinstance(space, spaces.Discrete):
        return GameActions(np.full(n, space.n), seed=deepcopy(space.np_random))
    return batch_space(space, n)
