"""What the Gymnasium and PettingZoo environments share: spaces, observations, infos and rendering."""

import warnings
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._batch import AutoReset, Batch, Settings
from ._game import describe
from ._state import State

Observation = Literal["features", "indices", "planes"]
Info = dict[str, Any]
Frame = str | NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

_READERS = {"features": State.features, "indices": State.indices, "planes": State.planes}
# Deterministic, and as quick as the simulator.
_DEFAULT_OPPONENT = "rule"


def against_opponent(game: str, settings: Settings) -> Settings:
    """Leave the caller one side of the game."""
    if not settings.get("opponent") and describe(game, binary=settings.get("binary")).players > 1:
        if "opponent" in settings:
            raise ValueError(f"{game} needs an opponent; to move both sides, use Batch or ParallelEnv")
        return {**settings, "opponent": _DEFAULT_OPPONENT}
    return settings


def draw_seeds(rng: np.random.Generator, count: int) -> list[int]:
    return [int(seed) for seed in rng.integers(1 << 63, size=count)]


def ignore_options(options: dict[str, Any] | None) -> None:
    if options:
        message = f"reset ignores the options {list(options)}: give game_options when making the environment"
        warnings.warn(message, stacklevel=3)


class Adapter:
    """A batch in Gymnasium's terms. A game with one unit a player has no axis of units."""

    def __init__(
        self,
        game: str,
        games: int,
        observation: Observation,
        render_mode: str | None,
        auto_reset: AutoReset,
        settings: Settings,
    ) -> None:
        if observation not in _READERS:
            raise ValueError(f"unknown observation {observation!r}: want {', '.join(_READERS)}")
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"unknown render_mode {render_mode!r}: want ansi or rgb_array")
        self._observation, self._render_mode = observation, render_mode
        self.batch = Batch(
            game,
            games,
            views=["planes" if observation == "planes" else "features"],
            auto_reset=auto_reset,
            **settings,
        )
        self._units = (self.batch.game.units,) if self.batch.game.units > 1 else ()

    def observation_space(self) -> spaces.Box:
        game = self.batch.game
        if self._observation == "planes":
            return spaces.Box(0, 1, (len(game.planes), game.height, game.width), np.float32)
        if self._observation == "indices":
            return spaces.Box(0, game.features, (*self._units, game.max_active), np.int32)
        return spaces.Box(0, game.max_active, (*self._units, game.features), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        count = len(self.batch.actions)
        return spaces.MultiDiscrete(np.full(self._units, count)) if self._units else spaces.Discrete(count)

    def observe(self, state: State) -> NDArray[Any]:
        """Return observations by game and player."""
        array: NDArray[Any] = _READERS[self._observation](state)
        return array if self._units or self._observation == "planes" else array[:, :, 0]

    def masks(self, state: State) -> NDArray[np.int8]:
        mask = state.mask().view(np.int8)
        return mask if self._units else mask[:, :, 0]

    def info(self, state: State, side: int) -> Info:
        """Describe one side of a batch's only game. The mask is as `action_space.sample` takes it."""
        mask = self.masks(state)[0, side]
        info: Info = {
            "action_mask": tuple(mask) if self._units else mask,
            "active": state.active()[0, side],
            "seed": int(state.seeds()[0]),
            "turn": int(state.turns()[0]),
            "score": int(state.scores()[0, side]),
            "result": int(state.results()[0, side]),
        }
        if faults := state.faults():
            info["fault"] = faults[0]
        return info

    def render(self, game: int = 0) -> Frame | None:
        if self._render_mode is None:
            return None
        return self.batch.text(game) if self._render_mode == "ansi" else self.batch.image(game)
