from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Info, Resumable, against_opponent, draw_seeds, ignore_options
from ._observation import Observed, pick
from ._settings import Settings
from ._state import Observation, State


class Env(gymnasium.Env[Observed, ArrayLike], Resumable):
    """One seat of one game, for Gymnasium. By default `Game.gym_opponent` has each of the others."""

    metadata = METADATA

    def __init__(
        self,
        game: str | None = None,
        *,
        observation: Observation = "features",
        render_mode: str | None = None,
        tight_bounds: bool = True,
        **settings: Unpack[Settings],
    ) -> None:
        Resumable.__init__(
            self,
            game,
            observation=observation,
            render_mode=render_mode,
            tight_bounds=tight_bounds,
            **settings,
        )
        self._adapter = Adapter(game, 1, observation, render_mode, "never", against_opponent(game, settings))
        self._playing = False
        self._state: State | None = None
        self.batch = self._adapter.batch
        self.metadata, self.render_mode = self._adapter.metadata, render_mode
        self.observation_space = self._adapter.observation_space(tight_bounds)
        self.action_space = self._adapter.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observed, Info]:
        """Start a game. A seed gives the map that CodinGame's referee draws from it."""
        super().reset(seed=seed)
        ignore_options(options)
        state = self.batch.reset(draw_seeds(self.np_random, 1) if seed is None else [seed])
        return self._arrive(state, over=False)

    def step(self, action: ArrayLike) -> tuple[Observed, float, bool, bool, Info]:
        if not self._playing:
            raise ResetNeeded("no game is in progress: call reset first")
        step = self.batch.step(action)
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        observation, info = self._arrive(step.state, over=terminated or truncated)
        return observation, float(step.rewards[0, 0]), terminated, truncated, info

    def snapshot(self) -> bytes:
        """Return the position, for `restore` here or in any batch or environment of the same game."""
        return self.batch.snapshot()

    def restore(self, snapshot: bytes) -> tuple[Observed, Info]:
        """Go on from a snapshot's position, and return what `reset` does."""
        over = self.batch._restore(snapshot, None)
        return self._arrive(self.batch.observe(), over)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the units' masks end to end, as sb3-contrib's MaskablePPO asks for them."""
        return (self._state or self.batch.observe()).mask().ravel()

    def render(self) -> Any:
        return self._adapter.render()

    def close(self) -> None:
        self._adapter.close()

    def _arrive(self, state: State, over: bool) -> tuple[Observed, Info]:
        self._state, self._playing = state, not over
        self._adapter.show()
        return pick(self._adapter.observe(state), (0, 0)), self._adapter.info(state, 0)
