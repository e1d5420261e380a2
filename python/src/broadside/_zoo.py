"""What PettingZoo's two kinds of environment share."""

from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._adapter import METADATA, Adapter, Frame, Info, Resumable, draw_seeds, ignore_options
from ._batch import Step
from ._observation import Observed, pick
from ._settings import Settings
from ._state import Observation, State


class ZooEnv(Resumable):
    """One game whose agents are its players, `player_0` and so on. Each moves all its units."""

    metadata: dict[str, Any] = METADATA | {"name": "broadside_v0", "is_parallelizable": True}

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
        self._adapter = Adapter(game, 1, observation, render_mode, "never", settings)
        self._rng = np.random.default_rng()
        self._state: State | None = None
        self.batch, self.render_mode = self._adapter.batch, render_mode
        name = f"broadside_{self.batch.game.name}_v0"
        self.metadata = self.metadata | self._adapter.metadata | {"name": name}
        self.possible_agents = agents = [f"player_{player}" for player in self.batch.players]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._adapter.observation_space(tight_bounds) for agent in agents}
        self.action_spaces = {agent: self._adapter.action_space() for agent in agents}
        one: Any = self.observation_spaces[agents[0]]
        if isinstance(one, spaces.Dict):
            one = spaces.flatten_space(one)
        low, high = (np.concatenate([bound] * len(agents)) for bound in (one.low, one.high))
        self.state_space = spaces.Box(low, high, dtype=low.dtype.type)

    @property
    def unwrapped(self) -> Self:
        return self

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> NDArray[Any]:
        """Return all the agents' observations, joined along their first axis. Dicts are flattened first."""
        observations, space = self._observations(), self.observation_spaces[self.possible_agents[0]]
        if isinstance(space, spaces.Dict):
            observations = [spaces.flatten(space, observation) for observation in observations]
        return np.concatenate(observations)

    def snapshot(self) -> bytes:
        """Return the position, for `restore` here or in any batch or environment of the same game."""
        return self.batch.snapshot()

    def render(self) -> Frame | None:
        """Draw what the first agent knows."""
        return self._adapter.render()

    def close(self) -> None:
        self._adapter.close()

    def _present(self) -> State:
        return self._state or self.batch.observe()

    def _observations(self) -> list[Observed]:
        observed = self._adapter.observe(self._present())
        return [pick(observed, (0, side)) for side in range(len(self.possible_agents))]

    def _infos(self) -> dict[str, Info]:
        state = self._present()
        return {agent: self._adapter.info(state, side) for side, agent in enumerate(self.possible_agents)}

    def _movers(self) -> list[str]:
        moves = self._present().active()[0].any(-1)
        return [agent for agent, active in zip(self.possible_agents, moves, strict=True) if active]

    def _arrive(self, state: State) -> None:
        self._state = state
        self._adapter.show()

    def _start(self, seed: int | None, options: Info | None) -> None:
        ignore_options(options)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._arrive(self.batch.reset(draw_seeds(self._rng, 1) if seed is None else [seed]))
        self.agents = list(self.possible_agents)

    def _resume(self, snapshot: bytes) -> None:
        over = self.batch._restore(snapshot, None)
        self._arrive(self.batch.observe())
        self.agents = [] if over else list(self.possible_agents)

    def _play(self, actions: Mapping[str, ArrayLike]) -> Step:
        """Take a step. A player who waits needs no action."""
        given = {agent: np.asarray(action) for agent, action in actions.items()}
        idle = np.zeros_like(next(iter(given.values()), np.zeros(self.batch.game.units, int)))
        step = self.batch.step(np.array([given.get(agent, idle) for agent in self.possible_agents]))
        self._arrive(step.state)
        return step
