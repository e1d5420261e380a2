"""A batch of games in the server, on which the environments are built."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._game import from_reply
from ._picture import Painter
from ._server import Server, StrPath
from ._state import State, raw

AutoReset = Literal["same_step", "next_step", "never"]


class Settings(TypedDict, total=False):
    """The keyword arguments that every environment takes."""

    opponent: StrPath | None  # any agent string; it plays the other side
    player: int  # the caller's side against an opponent
    league: int
    game_options: Mapping[str, int]  # overrides what the seed decides, such as shipsPerPlayer
    full_actions: bool
    turn_limit: int  # truncates games, unless 0
    weights: Mapping[str, float]  # of the reward's terms, by name
    workers: int  # threads that share a step, which pays if the opponent is slow
    binary: StrPath | None


class Step(NamedTuple):
    """What a step brought."""

    state: State
    rewards: NDArray[np.float32]  # (games, players)
    terminated: NDArray[np.bool_]  # the rules ended the game
    truncated: NDArray[np.bool_]  # only turn_limit did
    last: State | None  # the games that same_step has just replaced, if any


def _check(settings: Mapping[str, Any]) -> None:
    """Name a mistyped setting, which the server could only call a damaged request."""
    for name, value in settings.items():
        if name not in Settings.__annotations__:
            raise TypeError(f"unknown setting {name!r}: want {', '.join(Settings.__annotations__)}")
        if value is None:
            continue
        if Settings.__annotations__[name] is int and not isinstance(value, Integral):
            raise TypeError(f"{name} must be an integer, not {value!r}")
        kind = {"game_options": Integral, "weights": Real}.get(name)
        if kind and not (isinstance(value, Mapping) and all(isinstance(x, kind) for x in value.values())):
            raise TypeError(f"{name} must be a dict of {kind.__name__.lower()} numbers, not {value!r}")


def _integers(name: str, values: ArrayLike, dtype: str) -> bytes:
    array = np.asarray(values)
    if array.dtype.kind not in "iu" or ((packed := array.astype(dtype)) != array).any():
        raise ValueError(f"{name} must be integers that fit in {np.dtype(dtype).name}, not {array!r}")
    return packed.tobytes()


class Batch:
    """Many games, stepped together. Without an opponent, the caller moves every player.

    Game i starts with seed i. A batch is not safe for concurrent use.
    """

    def __init__(
        self,
        game: str = "caribbean",
        games: int = 1,
        *,
        views: Sequence[Literal["features", "planes"]] = ("features",),
        auto_reset: AutoReset = "same_step",
        **settings: Unpack[Settings],
    ) -> None:
        _check(settings)
        self._server = Server(settings.pop("binary", None))
        fields = {"options": settings.pop("game_options", None), **settings}
        try:
            self.game = from_reply(self._server.request("describe", game=game))
            opened = self._server.request(
                "open", game=game, games=games, views=views, auto_reset=auto_reset, **fields
            )
        except BaseException:
            self.close()
            raise
        self._server.show_log()
        self.games = games
        self.players: list[int] = opened["players"]  # those that the caller moves
        self.actions = self.game.full_actions if settings.get("full_actions") else self.game.actions

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the server and any opponents. Closing twice is harmless."""
        self._server.close()

    def reset(self, seeds: ArrayLike, games: ArrayLike | None = None) -> State:
        """Start the listed games, or all, each with its seed. Return the state of all."""
        indices = None if games is None else _integers("games", games, "<i4")
        reply = self._server.request("reset", seeds=_integers("seeds", seeds, "<i8"), indices=indices)
        return self._state(reply["state"])

    def observe(self) -> State:
        return self._state(self._server.request("observe")["state"])

    def step(self, actions: ArrayLike) -> Step:
        """Play a turn, given actions of shape (games, players, units); axes of size 1 may be left out."""
        actions, shape = np.asarray(actions), (self.games, len(self.players), self.game.units)
        if actions.squeeze().shape != tuple(size for size in shape if size > 1):
            raise ValueError(f"got actions of shape {actions.shape}, but (games, players, units) is {shape}")
        reply = self._server.request("step", actions=_integers("actions", actions, "<i4"))
        return Step(
            self._state(reply["state"]),
            raw(reply, "rewards", "<f4").astype(np.float32).reshape(shape[:2]),
            raw(reply, "terminated", "u1").astype(np.bool_),
            raw(reply, "truncated", "u1").astype(np.bool_),
            self._state(reply["last"]) if "last" in reply else None,
        )

    def copy(self, source: int, target: int) -> None:
        """Make the target game a clone of the source."""
        self._server.request("copy", source=source, index=target)

    def text(self, game: int = 0, player: int | None = None) -> str:
        """Draw what a player knows in text. The default player is the caller's first."""
        return str(self._inspect("render", game, player)["text"])

    def image(self, game: int = 0, player: int | None = None) -> NDArray[np.uint8]:
        """Draw what a player knows as (height, width, 3) pixels."""
        return self._painter.paint(self._inspect("render", game, player))

    def answers(self, game: int = 0, player: int | None = None) -> list[list[str]]:
        """Spell out each compact action as a line of the game's protocol, by unit and then action."""
        return list(self._inspect("answers", game, player)["answers"])

    def advise(self, agent: StrPath, game: int = 0, player: int | None = None) -> list[str]:
        """Return the line that a built-in agent would write for each unit, or "" for an inactive one."""
        reply = self._inspect("advise", game, player, agent=agent)
        self._server.show_log()
        return list(reply["answer"])

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.game)

    def _inspect(self, op: str, game: int, player: int | None, **fields: object) -> dict[str, Any]:
        return self._server.request(
            op, index=game, player=self.players[0] if player is None else player, **fields
        )

    def _state(self, fields: dict[str, Any]) -> State:
        return State(fields, self.game, len(self.players), len(self.actions))
