from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Info, Resumable, against_opponent, draw_seeds, ignore_options
from ._batch import AutoReset
from ._game import describe
from ._observation import Observed, each, pick
from ._settings import Settings, check_types, fits
from ._spaces import batch_actions
from ._state import BOOL, Observation, State

_MODES: dict[AutoresetMode, AutoReset] = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "never",
}

Array = NDArray[Any]


def _rows(array: Array) -> Array:
    """Join the axes of games and players."""
    return array.reshape((-1, *array.shape[2:]))


class VectorEnv(gymnasium.vector.VectorEnv[Observed, ArrayLike, Array], Resumable):
    """Many games for Gymnasium, with one server and one request a step.

    Each of the `num_envs` rows is one seat of a game against an opponent. With `self_play` there is no
    opponent, and each game has a row for each of its players, in order.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str | None = None,
        num_envs: int | None = None,
        *,
        self_play: bool = False,
        observation: Observation = "features",
        render_mode: str | None = None,
        tight_bounds: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self.closed = True  # until there is something to close
        mode = AutoresetMode(autoreset_mode)
        if max_episode_steps is not None:  # Gymnasium's name for it
            settings["turn_limit"] = max_episode_steps
        check_types(game=game, games=num_envs)
        self._sides = _count_sides(game, settings) if self_play else 1
        self.num_envs = self._sides if num_envs is None else num_envs
        if self.num_envs % self._sides:
            raise ValueError(f"self_play takes a row for each player, so num_envs cannot be {num_envs}")
        shown: Info = {"observation": observation, "render_mode": render_mode, "tight_bounds": tight_bounds}
        Resumable.__init__(
            self, game, num_envs, self_play=self_play, autoreset_mode=mode, **shown, **settings
        )
        if not self_play:
            settings = against_opponent(game, settings)
        games = self.num_envs // self._sides
        self._adapter = Adapter(game, games, observation, render_mode, _MODES[mode], settings)
        self.batch, self.closed, self.render_mode = self._adapter.batch, False, render_mode
        self._state: State | None = None
        self._players = np.tile(np.array(self.batch.players), games) if self_play else None
        self.metadata = self._adapter.metadata | {"autoreset_mode": mode}
        self.single_observation_space = self._adapter.observation_space(tight_bounds)
        self.single_action_space = self._adapter.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_actions(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observed, Info]:
        """Start game i with seed + i or seed[i]; the option `reset_mask` picks the rows to start."""
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        ignore_options(options)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must hold {self.num_envs} booleans")
        seeds, games = self._seeds(seed), np.flatnonzero(chosen.reshape(-1, self._sides).any(1))
        return self._arrive(self.batch.reset([seeds[i] for i in games], games))

    def step(self, actions: ArrayLike) -> tuple[Observed, Array, Array, Array, Info]:
        if self._state is None:
            raise ResetNeeded("no games are in progress: call reset first")
        actions, shape = np.asarray(actions), self.action_space.shape or ()
        if not fits(actions, shape):
            raise ValueError(f"got actions of shape {actions.shape}, want {shape}")
        step = self.batch.step(actions.reshape(self.batch.games, self._sides, -1))
        observations, info = self._arrive(step.state)
        terminated, truncated = step.terminated.repeat(self._sides), step.truncated.repeat(self._sides)
        if step.last is not None:
            ended, final = terminated | truncated, np.empty(self.num_envs, object)  # of None
            (rows,) = ended.nonzero()
            lasts = each(self._adapter.observe(step.last), _rows)
            for place, row in enumerate(rows.tolist()):
                final[row] = pick(lasts, place)
            info |= {
                "final_obs": final,
                "_final_obs": ended,
                "final_info": self._info(step.last, rows),
                "_final_info": ended.copy(),
            }
        return observations, step.rewards.ravel(), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return each row's masks end to end, as sb3-contrib's MaskablePPO asks for them."""
        return (self._state or self.batch.observe()).mask().reshape(self.num_envs, -1)

    def render(self) -> tuple[Any, ...] | None:
        """Return a picture of each row's game. For a human, show the first."""
        if self.render_mode in (None, "human"):
            self._adapter.show()
            return None
        return tuple(self._adapter.render(row // self._sides) for row in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._adapter.close()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int]:
        games = self.batch.games
        if seed is None:
            return draw_seeds(self.np_random, games)
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + games)
        if len(seed) == self.num_envs:  # one for each row, as wrappers give them
            seed = seed[:: self._sides]
        if len(seed) != games:
            raise ValueError(f"got {len(seed)} seeds for {games} games")
        super().reset(seed=next((int(s) for s in seed if s is not None), None))
        return [draw_seeds(self.np_random, 1)[0] if s is None else int(s) for s in seed]

    def _arrive(self, state: State) -> tuple[Observed, Info]:
        self._state = state
        self._adapter.show()
        return each(self._adapter.observe(state), _rows), self._info(state, None)

    def _info(self, state: State, rows: NDArray[np.intp] | None) -> Info:
        """Lay a state out as Gymnasium does: every row has a value, and `_key` says which rows count."""
        info: Info = self._adapter.player_columns(state)
        for key, column in info.items():
            info[key] = _rows(column)
        for key, column in self._adapter.game_columns(state).items():
            info[key] = column.repeat(self._sides)
        if self._players is not None:
            info["player"] = self._players[: len(info["seed"])].copy()
        present = b"\1" * self.num_envs
        if rows is not None:
            present = np.bincount(rows, minlength=self.num_envs).astype(np.bool_).tobytes()
            for key, column in info.items():
                info[key] = np.zeros((self.num_envs, *column.shape[1:]), column.dtype)
                info[key][rows] = column
        flags = np.ndarray((len(info), self.num_envs), BOOL, bytearray(present) * len(info))
        for i, key in enumerate(list(info)):
            info["_" + key] = flags[i]
        for game, reason in state.faults().items():
            info = self._add_info(info, {"fault": reason}, game * self._sides)
        return info


def _count_sides(game: str | None, settings: Settings) -> int:
    if settings.get("opponent") not in (None, ""):
        raise ValueError("self_play moves every player, so it takes no opponent")
    return describe(game, binary=settings.get("binary")).players
