from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Info, Observation, against_opponent, draw_seeds, ignore_options
from ._batch import Settings


class Env(gymnasium.Env[NDArray[Any], ArrayLike], EzPickle):
    """One side of one game, for Gymnasium. A two-player game's default opponent is `rule`."""

    metadata = METADATA

    def __init__(
        self,
        game: str = "caribbean",
        *,
        observation: Observation = "features",
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        EzPickle.__init__(self, game, observation=observation, render_mode=render_mode, **settings)
        self._adapter = Adapter(game, 1, observation, render_mode, "never", against_opponent(game, settings))
        self._playing = False
        self.batch = self._adapter.batch
        self.metadata, self.render_mode = dict(METADATA), render_mode
        self.observation_space = self._adapter.observation_space()
        self.action_space = self._adapter.action_space()
        self._state = self.batch.observe()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[Any], Info]:
        """Start a game. A seed gives the map that CodinGame's referee draws from it."""
        super().reset(seed=seed)
        ignore_options(options)
        self._state = self.batch.reset(draw_seeds(self.np_random, 1) if seed is None else [seed])
        self._playing = True
        return self._adapter.observe(self._state)[0, 0], self._adapter.info(self._state, 0)

    def step(self, action: ArrayLike) -> tuple[NDArray[Any], float, bool, bool, Info]:
        if not self._playing:
            raise ResetNeeded("no game is in progress: call reset first")
        step = self.batch.step(action)
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        self._state, self._playing = step.state, not (terminated or truncated)
        observation, info = self._adapter.observe(step.state)[0, 0], self._adapter.info(step.state, 0)
        return observation, float(step.rewards[0, 0]), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the units' masks end to end, as sb3-contrib's MaskablePPO asks for them."""
        return self._state.mask().ravel()

    def render(self) -> Any:
        return self._adapter.render()

    def close(self) -> None:
        self.batch.close()
