from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Info, Observation, against_opponent, draw_seeds, ignore_options
from ._batch import AutoReset, Settings
from ._state import State

_MODES: dict[AutoresetMode, AutoReset] = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "never",
}

Array = NDArray[Any]


class VectorEnv(gymnasium.vector.VectorEnv[Array, ArrayLike, Array]):
    """One side of many games, for Gymnasium, with one server and one request a step."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str = "caribbean",
        num_envs: int = 1,
        *,
        observation: Observation = "features",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self.closed = True  # until there is something to close
        mode = AutoresetMode(autoreset_mode)
        if max_episode_steps is not None:  # Gymnasium's name for it
            settings["turn_limit"] = max_episode_steps
        self._adapter = Adapter(
            game, num_envs, observation, render_mode, _MODES[mode], against_opponent(game, settings)
        )
        self.batch, self.closed, self._started = self._adapter.batch, False, False
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = METADATA | {"autoreset_mode": mode}
        self.single_observation_space = self._adapter.observation_space()
        self.single_action_space = self._adapter.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Start game i with seed + i or seed[i]; with the option `reset_mask`, start only those games."""
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        ignore_options(options)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must hold {self.num_envs} booleans")
        seeds, games = self._seeds(seed), np.flatnonzero(chosen)
        state = self.batch.reset([seeds[i] for i in games], games) if len(games) else self.batch.observe()
        self._started = True
        return self._adapter.observe(state)[:, 0], self._info(state)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        if not self._started:
            raise ResetNeeded("no games are in progress: call reset first")
        state, rewards, terminated, truncated, last = self.batch.step(actions)
        info = self._info(state)
        if last is not None:
            ended, final = terminated | truncated, np.full(self.num_envs, None, object)
            for game, observation in zip(last.games(), self._adapter.observe(last)[:, 0], strict=True):
                final[game] = observation
            info |= {
                "final_obs": final,
                "_final_obs": ended,
                "final_info": self._info(last),
                "_final_info": ended.copy(),
            }
        return self._adapter.observe(state)[:, 0], rewards[:, 0], terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._adapter.render, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int]:
        if seed is None:
            return draw_seeds(self.np_random, self.num_envs)
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"got {len(seed)} seeds for {self.num_envs} games")
        super().reset(seed=next((int(s) for s in seed if s is not None), None))
        return [draw_seeds(self.np_random, 1)[0] if s is None else int(s) for s in seed]

    def _info(self, state: State) -> Info:
        """Lay a state out as Gymnasium does: a row for every game, and in `_key` which rows count."""
        columns: dict[str, Array] = {
            "action_mask": self._adapter.masks(state)[:, 0],
            "active": state.active()[:, 0],
            "seed": state.seeds(),
            "turn": state.turns(),
            "score": state.scores()[:, 0],
            "result": state.results()[:, 0],
        }
        games, present = state.games(), np.zeros(self.num_envs, np.bool_)
        present[games] = True
        info: Info = {}
        for key, column in columns.items():
            info[key], info["_" + key] = column, present.copy()
            if len(games) < self.num_envs:
                info[key] = np.zeros((self.num_envs, *column.shape[1:]), column.dtype)
                info[key][games] = column
        for game, reason in state.faults().items():
            info = self._add_info(info, {"fault": reason}, game)
        return info
