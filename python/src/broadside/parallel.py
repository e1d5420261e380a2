"""The PettingZoo environment. Without pettingzoo it works the same, but is no subclass of theirs."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Frame, Info, Observation, draw_seeds, ignore_options
from ._batch import Settings
from ._state import State

if TYPE_CHECKING or find_spec("pettingzoo") is None:

    class _Base:
        pass

else:
    from pettingzoo import ParallelEnv as _Base

__all__ = ["ParallelEnv"]

_Observations = dict[str, NDArray[Any]]


class ParallelEnv(_Base, EzPickle):
    """One game whose agents are its players, `player_0` and `player_1`. Each moves all its units."""

    metadata = METADATA | {"name": "broadside_v0", "is_parallelizable": True}

    def __init__(
        self,
        game: str = "caribbean",
        *,
        observation: Observation = "features",
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        EzPickle.__init__(self, game, observation=observation, render_mode=render_mode, **settings)
        self._adapter = Adapter(game, 1, observation, render_mode, "never", settings)
        self._rng = np.random.default_rng()
        self.batch, self.render_mode = self._adapter.batch, render_mode
        self.metadata = self.metadata | {"name": f"broadside_{game}_v0"}
        self.possible_agents = [f"player_{player}" for player in self.batch.players]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._adapter.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._adapter.action_space() for agent in self.possible_agents}

    @property
    def unwrapped(self) -> Self:
        return self

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[_Observations, dict[str, Info]]:
        ignore_options(options)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        state = self.batch.reset(draw_seeds(self._rng, 1) if seed is None else [seed])
        self.agents = list(self.possible_agents)
        return self._observe(state)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        agents = self.agents
        if not agents:
            raise ResetNeeded("no game is in progress: call reset first")
        if actions.keys() != set(agents):
            raise ValueError(f"got actions for {list(actions)}, want them for {agents}")
        step = self.batch.step(np.array([actions[agent] for agent in agents]))
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        if terminated or truncated:
            self.agents = []
        observations, infos = self._observe(step.state)
        rewards = dict(zip(agents, step.rewards[0].tolist(), strict=True))
        return (
            observations,
            rewards,
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            infos,
        )

    def render(self) -> Frame | None:
        """Draw what the first agent knows."""
        return self._adapter.render()

    def close(self) -> None:
        self.batch.close()

    def _observe(self, state: State) -> tuple[_Observations, dict[str, Info]]:
        agents = self.possible_agents
        observations = dict(zip(agents, self._adapter.observe(state)[0], strict=True))
        return observations, {agent: self._adapter.info(state, side) for side, agent in enumerate(agents)}
