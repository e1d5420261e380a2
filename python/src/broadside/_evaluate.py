import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._checkpoint import Checkpoint
from ._game import from_reply
from ._observation import views_for
from ._policy import Agent, Answerer, agent_strings, name_of
from ._server import Server, StrPath
from ._settings import check_types
from ._state import Observation


def evaluate(
    policy: Agent,
    opponent: Agent | Sequence[Agent] | None = None,
    games: int = 120,
    *,
    game: str | None = None,
    league: int | None = None,
    seed: int = 1,
    openings: int | None = None,
    observation: Observation = "features",
    feature_set: str | None = None,
    full_actions: bool = False,
    own_side: bool = False,
    save: StrPath | None = None,
    losses: bool = False,
    timeout: float = 1,
    workers: int = 1,
    binary: StrPath | None = None,
) -> dict[str, Any]:
    """Play the match that `broadside eval` would, and return what its `-json` prints.

    Any player may be a callable `policy(observations, masks) -> actions`, a Checkpoint or an agent string.
    With three or more seats, `opponent` may be a list, whose entries fill the other seats in turn.
    A callable sees and moves as a vector environment with the same settings does, many games at a time, and
    is not timed. `save` names a folder for replays, which with `losses` gets only the games that were lost.
    """
    others: Any = opponent if isinstance(opponent, list | tuple) else [] if opponent is None else [opponent]
    agents: list[Agent] = [policy, *others]
    if game is None:
        game = next((agent.game for agent in agents if isinstance(agent, Checkpoint)), None)
    settings: dict[str, Any] = {
        "game": game,
        "games": games,
        "league": league,
        "seed": seed,
        "openings": openings,
        "feature_set": feature_set,
        "full_actions": full_actions,
        "own_side": own_side,
        "losses": losses,
        "timeout": timeout,
        "workers": workers,
    }
    check_types(save=save, binary=binary, **settings)
    settings["save"] = save and Path(save).expanduser()
    with agent_strings(agents) as texts, contextlib.closing(Server(binary)) as server:
        described = from_reply(server.request("describe", game=game, feature_set=feature_set))
        settings["views"] = sorted(views_for(described, observation))
        actions = described.full_actions if full_actions else described.actions
        server.answerer = Answerer(agents, described, observation, len(actions))
        reply = server.request("evaluate", agents=texts, names=list(map(name_of, agents)), **settings)
        server.show_log()
    return dict(json.loads(reply["report"]))
