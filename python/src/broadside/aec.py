"""PettingZoo's AEC environment. Without pettingzoo it works the same, but is no subclass of theirs."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._adapter import Info
from ._observation import Observed
from ._zoo import ZooEnv

if TYPE_CHECKING or find_spec("pettingzoo") is None:

    class _Base:
        pass

else:
    from pettingzoo import AECEnv as _Base

__all__ = ["AECEnv"]


class AECEnv(ZooEnv, _Base):
    """One game, in which `agent_selection` is the player to move. Its mask is `info["action_mask"]`.

    Players who move at once are asked one after the other, and none is shown another's action.
    """

    agent_selection: str
    rewards: dict[str, float]  # from the last step
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, Info]
    _cumulative_rewards: dict[str, float]
    _chosen: dict[str, NDArray[np.int64]]  # the actions so far in this step

    def __init__(self, game: str | None = None, **settings: Any) -> None:
        """It takes the arguments of ParallelEnv."""
        super().__init__(game, **settings)
        described = self.batch.game  # a cycle must ask every agent, and with three or more some may be out
        self.metadata["is_parallelizable"] = not (
            described.turn_based or described.stepwise or described.players > 2
        )

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        self._start(seed, options)
        self._begin()

    def restore(self, snapshot: bytes) -> None:
        """Go on from a snapshot's position, which is always the start of a step."""
        self._resume(snapshot)
        self._begin()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def observe(self, agent: str) -> Observed:
        """Return what a player sees. One who waits has planes, but no features."""
        return self._observations()[self.possible_agents.index(agent)]

    def last(self, observe: bool = True) -> tuple[Observed | None, float, bool, bool, Info]:
        """Return the selected agent's observation, its reward since its last step, its ending and info."""
        agent = self._selected()
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: ArrayLike | None) -> None:
        """Take the selected agent's action. Once the game has ended, each agent takes None and leaves."""
        agent = self._selected()
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise ValueError(f"the game has ended, so the only action for {agent} is None")
            self._leave(agent)
            return
        space, action = self.action_spaces[agent], np.asarray(action)
        if action.dtype.kind not in "iu" or action.astype(np.int64) not in space:
            raise ValueError(f"the action {action} is not in {space}")
        chosen = self._chosen | {agent: action.astype(np.int64)}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if set(self._movers()) <= chosen.keys():
            step, chosen = self._play(chosen), {}
            self.rewards = dict(zip(self.agents, step.rewards[0].tolist(), strict=True))
            self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
            self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
            self.infos = self._infos()
        self._chosen, self._cumulative_rewards[agent] = chosen, 0.0
        for each, reward in self.rewards.items():
            self._cumulative_rewards[each] += reward
        self._select()

    def _begin(self) -> None:
        self._chosen = {}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos = self._infos() if self.agents else {}
        self._select()

    def _selected(self) -> str:
        if not self.agents:
            raise ResetNeeded("no game is in progress: call reset first")
        return self.agent_selection

    def _select(self) -> None:
        ended = any(self.terminations.values()) or any(self.truncations.values())
        movers = [] if ended else [agent for agent in self._movers() if agent not in self._chosen]
        self.agent_selection = (movers or self.agents or self.possible_agents)[0]

    def _leave(self, agent: str) -> None:
        self.agents.remove(agent)
        for by_agent in (self._cumulative_rewards, self.terminations, self.truncations, self.infos):
            del by_agent[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._select()
