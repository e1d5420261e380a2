"""Who can play: the server's agents, checkpoints, and callables that the server asks for their moves."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checkpoint import Checkpoint
from ._game import Game
from ._observation import Observed, masks_of, observations_of, pick
from ._server import TEMPORARY_MODEL, StrPath
from ._state import Observation, State

Policy = Callable[[Observed, NDArray[np.int8]], ArrayLike]
"""`policy(observations, masks) -> actions`, with a row for each game, as a vector environment has them."""

Agent = StrPath | Checkpoint | Policy


@contextlib.contextmanager
def agent_strings(agents: Sequence[Agent]) -> Iterator[list[str]]:
    """Name agents as the server takes them, with "" for a callable. Checkpoints get temporary files."""
    with contextlib.ExitStack() as stack:

        def name(agent: Agent) -> str:
            if isinstance(agent, Checkpoint):
                path = Path(stack.enter_context(tempfile.TemporaryDirectory()), TEMPORARY_MODEL)
                agent.save(path)
                return f"policy,model={path}"
            if isinstance(agent, str | os.PathLike) and os.fspath(agent):
                return os.fspath(agent)
            if callable(agent):
                return ""
            raise TypeError(f"a player must be an agent string, a Checkpoint or a callable, not {agent!r}")

        yield [name(agent) for agent in agents]


def name_of(agent: Agent) -> str:
    """Return the name for a report, or "" if the agent string will do."""
    if isinstance(agent, str | os.PathLike):
        return ""
    return str(getattr(agent, "__name__", type(agent).__name__))


class Answerer:
    """Answers the server's questions by calling policies."""

    def __init__(self, agents: Sequence[Any], game: Game, observation: Observation, actions: int) -> None:
        self._agents, self._game, self._observation, self._actions = agents, game, observation, actions

    def __call__(self, question: dict[str, Any]) -> bytes:
        state = State(question["ask"], self._game, 1, self._actions)
        masks = masks_of(state)[:, 0]
        observations = pick(observations_of(state, self._observation), np.s_[:, 0])
        given = self._agents[question["policy"]](observations, masks)
        wanted = f"the policy must return integer actions of shape {masks.shape[:-1]}"
        try:
            actions = np.asarray(given)
        except ValueError:
            raise ValueError(f"{wanted}, not a ragged {type(given).__name__}") from None
        if actions.dtype.kind not in "iu" or actions.squeeze().shape != masks[..., 0].squeeze().shape:
            raise ValueError(f"{wanted}, not {actions.dtype} of shape {actions.shape}")
        if (outside := actions[(actions < 0) | (actions >= self._actions)]).size:
            raise ValueError(f"the policy returned action {outside[0]}: want 0 to {self._actions - 1}")
        return actions.astype("<i4").tobytes()
