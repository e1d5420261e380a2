"""PettingZoo's parallel environment. Without pettingzoo it works the same, but is no subclass of theirs."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike

from ._adapter import Info
from ._observation import Observed
from ._zoo import ZooEnv

if TYPE_CHECKING or find_spec("pettingzoo") is None:

    class _Base:
        pass

else:
    from pettingzoo import ParallelEnv as _Base

__all__ = ["ParallelEnv"]

_Observations = dict[str, Observed]


class ParallelEnv(ZooEnv, _Base):
    """One game, in which a step takes an action from each player. That of a player who waits is ignored."""

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[_Observations, dict[str, Info]]:
        self._start(seed, options)
        return self._observe()

    def restore(self, snapshot: bytes) -> tuple[_Observations, dict[str, Info]]:
        """Go on from a snapshot's position, and return what `reset` does."""
        self._resume(snapshot)
        return self._observe()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        agents = self.agents
        if not agents:
            raise ResetNeeded("no game is in progress: call reset first")
        if not set(self._movers()) <= actions.keys() <= set(agents):
            raise ValueError(f"got actions for {list(actions)}, want them for {self._movers()}")
        step = self._play(actions)
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        if terminated or truncated:
            self.agents = []
        observations, infos = self._observe()
        rewards = dict(zip(agents, step.rewards[0].tolist(), strict=True))
        return (
            observations,
            rewards,
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            infos,
        )

    def _observe(self) -> tuple[_Observations, dict[str, Info]]:
        return dict(zip(self.possible_agents, self._observations(), strict=True)), self._infos()
