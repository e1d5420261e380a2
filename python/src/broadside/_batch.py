"""A batch of games in the server, on which the environments are built."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._game import as_in_release_2, from_reply
from ._observation import view_of, views_for
from ._policy import Agent, Answerer, agent_strings
from ._server import REQUEST, Server, StrPath
from ._settings import Settings, check_names, check_types, fits, integers
from ._state import BOOL, FLOAT32, Observation, State, View, owned, raw

if TYPE_CHECKING:
    from ._picture import Painter

AutoReset = Literal["same_step", "next_step", "never"]

_SNAPSHOTS_A_REQUEST = 512


class Step(NamedTuple):
    """What a step brought to the games that it played."""

    state: State
    rewards: NDArray[np.float32]  # (games, players)
    terminated: NDArray[np.bool_]  # the rules ended the game
    truncated: NDArray[np.bool_]  # only turn_limit did
    last: State | None  # the games that same_step has just replaced, if any


class Choices(NamedTuple):
    """An agent's choices, by game, player and unit. An inactive unit has action 0, and is not exact."""

    actions: NDArray[np.int64]
    exact: NDArray[np.bool_]  # False where no legal action gives the agent's order, and this is the nearest


class Batch:
    """Many games, stepped together. Without an opponent, the caller moves every player.

    Game i starts with seed i. Where a method takes `games`, they are places in the batch or a boolean for
    each. A copy or a pickle goes on from the same positions. A batch is not safe for concurrent use.
    """

    def __init__(
        self,
        game: str | None = None,
        games: int = 1,
        *,
        views: Sequence[View] = ("features",),
        auto_reset: AutoReset = "same_step",
        observation: Observation | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        """`observation` is what a callable opponent is given: by default, the first of the views."""
        check_names(settings)
        check_types(game=game, games=games, auto_reset=auto_reset, **settings)
        views = list(views)
        if observation is not None and view_of(observation) not in views:
            views.append(view_of(observation))
        self._arguments = dict(
            games=games, views=views, auto_reset=auto_reset, observation=observation, **settings
        )
        self.games = games
        self._server = Server(settings.get("binary"))
        shown: Observation = observation or ("planes" if views[:1] == ["planes"] else "features")
        try:
            self._open(game, views, auto_reset, shown, dict(settings))
        except BaseException:
            self.close()
            raise
        self._server.show_log()

    def _open(
        self, game: str | None, views: list[View], mode: AutoReset, shown: Observation, fields: dict[str, Any]
    ) -> None:
        described = self._server.request("describe", game=game, feature_set=fields.get("feature_set"))
        self.game = from_reply(described)
        self.actions = self.game.full_actions if fields.get("full_actions") else self.game.actions
        fields.pop("binary", None)
        if views:
            views = sorted({*views, *views_for(self.game, shown)})
        fields["options"], opponent = fields.pop("game_options", None), fields.pop("opponent", None)
        listed = isinstance(opponent, list | tuple)
        if listed and not opponent:
            raise ValueError("the list of opponents is empty")
        opponents: list[Agent] = list(opponent) if listed else [] if opponent in (None, "") else [opponent]
        self._server.answerer = Answerer(opponents, self.game, shown, len(self.actions))
        with agent_strings(opponents) as names:
            if names:
                fields |= {"opponents": names} if listed or names == [""] else {"opponent": names[0]}
            opened = self._server.request(
                "open", game=game, games=self.games, views=views, auto_reset=mode, **fields
            )
        self.players: list[int] = opened["players"]  # those that the caller moves

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        arguments = self._arguments | {"feature_set": self.game.feature_set}
        return {"game": self.game.name, "arguments": arguments, "snapshots": self.snapshots()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Batch.__init__(self, state["game"], **as_in_release_2(state["game"], state["arguments"]))
        self._restore(state["snapshots"], None, later_seeds=True)

    @property
    def closed(self) -> bool:
        """Whether the games are out of reach: the server has ended, or this process is a fork."""
        return not self._server.usable

    def close(self) -> None:
        """End the server and any opponents. Closing twice is harmless."""
        self._server.close()

    def reset(self, seeds: ArrayLike, games: ArrayLike | None = None) -> State:
        """Start the listed games, or all, each with its seed. Return the state of all."""
        seeds = integers("seeds", seeds, "<i8")
        return self._state(self._server.request("reset", seeds=seeds, indices=self._indices(games))["state"])

    def observe(self, games: ArrayLike | None = None) -> State:
        """Return the state of the listed games, or of all."""
        return self._state(self._server.request("observe", indices=self._indices(games))["state"])

    def step(self, actions: ArrayLike, games: ArrayLike | None = None) -> Step:
        """Take a step, given actions of shape (games, players, units); axes of size 1 may be left out.

        With `games`, only those play, and the actions and the result have a row for each of them.
        """
        actions, indices = np.asarray(actions), self._indices(games)
        shape = (self.games if indices is None else len(indices) // 4, len(self.players), self.game.units)
        if not fits(actions, shape) and (shape[0] or actions.size):
            raise ValueError(f"got actions of shape {actions.shape}, but (games, players, units) is {shape}")
        reply = self._server.request("step", actions=integers("actions", actions, "<i4"), indices=indices)
        return Step(
            self._state(reply["state"]),
            owned(reply, "rewards", FLOAT32, shape[:2]),
            owned(reply, "terminated", BOOL, shape[:1]),
            owned(reply, "truncated", BOOL, shape[:1]),
            self._state(reply["last"]) if "last" in reply else None,
        )

    def copy(self, source: int, target: int) -> None:
        """Make the target game a clone of the source. The games that follow it stay its own."""
        self._server.request("copy", source=source, index=target)

    def snapshot(self, game: int = 0) -> bytes:
        """Return a game's position, which any batch or environment of the same game can restore."""
        return self.snapshots([game])[0]

    def snapshots(self, games: ArrayLike | None = None) -> list[bytes]:
        """Return a snapshot of each listed game, or of all."""
        return list(self._server.request("snapshot", indices=self._indices(games))["snapshots"])

    def restore(self, snapshots: bytes | Sequence[bytes], games: ArrayLike | None = None) -> State:
        """Put the listed games, or all, in one snapshot's position or each in its own. Return their state."""
        self._restore(snapshots, games)
        return self.observe(games)

    def choices(self, agent: Agent, games: ArrayLike | None = None) -> Choices:
        """Return the actions that a built-in agent would take now for each of the caller's players.

        A model that an agent string names is read once for each batch.
        """
        with agent_strings([agent]) as (name,):
            if not name:
                raise TypeError(f"choices asks a built-in agent or a Checkpoint, not {agent!r}")
            reply = self._server.request("choices", agent=name, indices=self._indices(games))
        self._server.show_log()
        shape = (-1, len(self.players), self.game.units)
        return Choices(
            raw(reply, "actions", "<i4").astype(np.int64).reshape(shape),
            raw(reply, "exact", "u1").astype(np.bool_).reshape(shape),
        )

    def text(self, game: int = 0, player: int | None = None) -> str:
        """Draw what a player knows in text. The default player is the caller's first."""
        return str(self._inspect("render", game, player)["text"])

    def image(self, game: int = 0, player: int | None = None) -> NDArray[np.uint8]:
        """Draw what a player knows as (height, width, 3) pixels, with a legend underneath."""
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
    def _painter(self) -> "Painter":
        from ._picture import Painter  # Pillow is slow to import

        return Painter(self.game)

    def _inspect(self, op: str, game: int, player: int | None, **fields: object) -> dict[str, Any]:
        return self._server.request(
            op, index=game, player=self.players[0] if player is None else player, **fields
        )

    def _indices(self, games: ArrayLike | None) -> bytes | None:
        if games is None:
            return None
        if (games := np.asarray(games)).dtype == np.bool_:
            if games.shape != (self.games,):
                raise ValueError(f"got booleans of shape {games.shape} for {self.games} games")
            games = np.flatnonzero(games)
        return integers("games", games, "<i4")

    def _restore(
        self, snapshots: bytes | Sequence[bytes], games: ArrayLike | None, later_seeds: bool = False
    ) -> bool:
        """Report whether any of the games is over."""
        indices = self._indices(games)
        places = np.arange(self.games, dtype="<i4") if indices is None else np.frombuffer(indices, "<i4")
        if isinstance(snapshots, bytes):
            parts = [([snapshots], places)]
        elif not isinstance(snapshots, Sequence) or not all(isinstance(x, bytes) for x in snapshots):
            raise TypeError(f"want a snapshot, which is bytes, or a list of them, not {snapshots!r:.80}")
        elif len(snapshots) != len(places):
            raise ValueError(f"got {len(snapshots)} snapshots for {len(places)} games")
        else:
            listed = cast(list[bytes], list(snapshots))
            parts = [(listed[part], places[part]) for part in _parts(listed)]
        replies = [
            self._server.request("restore", snapshots=some, indices=where.tobytes(), later_seeds=later_seeds)
            for some, where in parts
        ]
        return any(raw(reply, "over", "u1").any() for reply in replies)

    def _state(self, fields: dict[str, Any]) -> State:
        return State(fields, self.game, len(self.players), len(self.actions))


def _parts(snapshots: Sequence[bytes]) -> Iterator[slice]:
    """Cut a list of snapshots into parts that each fit in a request."""
    longest = max(map(len, snapshots), default=0) + 1
    count = min(max(REQUEST.max_size // 2 // longest, 1), _SNAPSHOTS_A_REQUEST)
    return (slice(start, start + count) for start in range(0, len(snapshots), count))
