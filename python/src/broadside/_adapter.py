"""What the environments share: spaces, observations, infos, rendering and copying."""

import copy
import warnings
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._batch import AutoReset, Batch
from ._display import Display
from ._game import as_in_release_2, describe
from ._observation import Observed, masks_of, observations_of, space_of, view_of
from ._settings import Settings, check_names, check_types
from ._spaces import UnitActions
from ._state import Observation, State

Info = dict[str, Any]
Frame = str | NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}


def against_opponent(game: str | None, settings: Settings) -> Settings:
    """Leave the caller one seat of the game."""
    if settings.get("opponent") not in (None, ""):
        return settings
    check_names(settings)
    check_types(game=game, **settings)
    described = describe(game, binary=settings.get("binary"))
    if described.players == 1:
        return settings
    if "opponent" in settings:
        raise ValueError(
            f"{described.name} needs an opponent; to move every player, use Batch, ParallelEnv, AECEnv "
            "or a vector environment with self_play=True"
        )
    return {**settings, "opponent": described.gym_opponent}


def draw_seeds(rng: np.random.Generator, count: int) -> list[int]:
    return [int(seed) for seed in rng.integers(1 << 63, size=count)]


def ignore_options(options: dict[str, Any] | None) -> None:
    if options:
        message = f"reset ignores the options {list(options)}: give game_options when making the environment"
        warnings.warn(message, stacklevel=3)


class Resumable(EzPickle):
    """An environment whose copies and pickles have their own server, and go on from the same position.

    Once it is closed there is no position, and they are new environments with the same settings.
    """

    batch: Batch

    def __getstate__(self) -> dict[str, Any]:
        if not self.batch.closed:
            return dict(self.__dict__)
        settings = self._ezpickle_kwargs | {"feature_set": self.batch.game.feature_set}
        return {"_ezpickle_args": self._ezpickle_args, "_ezpickle_kwargs": settings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "batch" in state:
            self.__dict__.update(state)
        else:  # what EzPickle does, less a second object that would close the batch when collected
            args, settings = state["_ezpickle_args"], {"tight_bounds": False} | state["_ezpickle_kwargs"]
            type(self).__init__(self, *args, **as_in_release_2(args[0], settings))

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


class Adapter:
    """A batch in Gymnasium's terms. A game with one unit a player has no axis of units."""

    def __init__(
        self,
        game: str | None,
        games: int,
        observation: Observation,
        render_mode: str | None,
        auto_reset: AutoReset,
        settings: Settings,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"unknown render_mode {render_mode!r}: want ansi, rgb_array or human")
        self._observation, self._render_mode = observation, render_mode
        self._display = Display(METADATA["render_fps"])
        self.batch = Batch(
            game,
            games,
            views=[view_of(observation)],
            auto_reset=auto_reset,
            observation=observation,
            **settings,
        )
        self._listed = isinstance(settings.get("opponent"), list | tuple)
        self._units = (self.batch.game.units,) if self.batch.game.units > 1 else ()

    def observation_space(self, tight: bool) -> spaces.Space[Any]:
        return space_of(self.batch.game, self._observation, tight)

    def action_space(self) -> spaces.Space[Any]:
        count = len(self.batch.actions)
        return UnitActions(np.full(self._units, count)) if self._units else spaces.Discrete(count)

    def observe(self, state: State) -> Observed:
        """Return observations by game and player."""
        return observations_of(state, self._observation)

    def game_columns(self, state: State) -> dict[str, NDArray[Any]]:
        """Return the parts of an info that have a row for each game."""
        columns: dict[str, NDArray[Any]] = {"seed": state.seeds(), "turn": state.turns()}
        return columns | {"opponent": state.opponents()} if self._listed else columns

    def player_columns(self, state: State) -> dict[str, NDArray[Any]]:
        """Return the parts of an info that have a row for each game and player."""
        columns: dict[str, NDArray[Any]] = {
            "action_mask": masks_of(state),
            "active": state.active(),
            "score": state.scores(),
            "result": state.results(),
            "rank": state.ranks(),
        }
        return columns | {"key": state.keys()[..., 0]} if self.batch.game.stepwise else columns

    def info(self, state: State, side: int) -> Info:
        """Describe one side of a batch's only game."""
        values = {key: column[0, side] for key, column in self.player_columns(state).items()}
        values |= {key: column[0] for key, column in self.game_columns(state).items()}
        info = {key: value if value.ndim else int(value) for key, value in values.items()}
        if faults := state.faults():
            info["fault"] = faults[0]
        return info

    @property
    def metadata(self) -> dict[str, Any]:
        """Leave out the pictures of a game that has no planes to draw."""
        modes = [mode for mode in METADATA["render_modes"] if self.batch.game.planes or mode != "rgb_array"]
        return METADATA | {"render_modes": modes}

    def render(self, game: int = 0) -> Frame | None:
        self.show()
        if self._render_mode == "ansi":
            return self.batch.text(game)
        return self.batch.image(game) if self._render_mode == "rgb_array" else None

    def show(self) -> None:
        """Show the first game to a human, if one is watching."""
        if self._render_mode == "human":
            self._display.show(self.batch)

    def close(self) -> None:
        self._display.close()
        self.batch.close()
