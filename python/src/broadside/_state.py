"""Turning the server's sparse observations into arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._game import Game


def raw(fields: dict[str, Any], key: str, dtype: str) -> NDArray[Any]:
    """Return a read-only view of one of a reply's arrays."""
    return np.frombuffer(fields[key] or b"", dtype)


class State:
    """Some games at one moment, as the caller's players see them.

    The first two axes of an array are games and players. Each call makes a new array.
    """

    def __init__(self, fields: dict[str, Any], game: Game, players: int, actions: int) -> None:
        self._fields, self._game, self._actions = fields, game, actions
        self._players = (len(fields["indices"]) // 4, players)
        self._units = (*self._players, game.units)

    def games(self) -> NDArray[np.int32]:
        """Each game's place in the batch."""
        return raw(self._fields, "indices", "<i4").astype(np.int32)

    def seeds(self) -> NDArray[np.int64]:
        """Each game's seed."""
        return raw(self._fields, "seeds", "<i8").astype(np.int64)

    def turns(self) -> NDArray[np.int32]:
        """The turns played in each game."""
        return raw(self._fields, "turns", "<i4").astype(np.int32)

    def scores(self) -> NDArray[np.int32]:
        """The game's own score for each player."""
        return raw(self._fields, "scores", "<i4").astype(np.int32).reshape(self._players)

    def results(self) -> NDArray[np.int8]:
        """For each player, 1 for a win, -1 for a loss, and 0 for a draw or an unfinished game."""
        return raw(self._fields, "results", "i1").astype(np.int8).reshape(self._players)

    def faults(self) -> dict[int, str]:
        """Why an outside opponent forfeited, by place in the batch."""
        return {fault["index"]: fault["reason"] for fault in self._fields.get("faults", ())}

    def active(self) -> NDArray[np.bool_]:
        """(games, players, units): which units need an action."""
        return raw(self._fields, "active", "u1").astype(np.bool_).reshape(self._units)

    def mask(self) -> NDArray[np.bool_]:
        """(games, players, units, actions): the legal actions. An inactive unit has only action 0."""
        words = raw(self._fields, "legal", "u1").reshape(*self._units, -1)
        return np.unpackbits(words, axis=-1, count=self._actions, bitorder="little").view(np.bool_)

    def indices(self) -> NDArray[np.int32]:
        """(games, players, units, max_active): the features that are on, padded with `Game.features`."""
        counts, features = self._sparse_features()
        width = self._game.max_active
        out = np.full(len(counts) * width, self._game.features, np.int32)
        row_starts, list_starts = np.arange(0, len(out), width), counts.cumsum() - counts
        out[np.repeat(row_starts - list_starts, counts) + np.arange(len(features))] = features
        return out.reshape(*self._units, width)

    def features(self) -> NDArray[np.float32]:
        """(games, players, units, features): how often each feature is listed, which is mostly 0 or 1."""
        counts, features = self._sparse_features()
        out = np.zeros(len(counts) * self._game.features, np.float32)
        np.add.at(
            out, np.repeat(np.arange(0, len(out), self._game.features), counts) + features, np.float32(1)
        )
        return out.reshape(*self._units, -1)

    def planes(self) -> NDArray[np.float32]:
        """(games, players, planes, height, width): the board, in values from 0 to 1."""
        counts, game = self._counts("mark_counts", "<u4", "planes"), self._game
        size = len(game.planes) * game.height * game.width
        out = np.zeros(len(counts) * size, np.float32)
        cells = np.repeat(np.arange(0, len(out), size), counts) + raw(self._fields, "mark_indices", "<u4")
        out[cells] = raw(self._fields, "mark_values", "<f4")
        return out.reshape(*self._players, -1, game.height, game.width)

    def _sparse_features(self) -> tuple[NDArray[np.intp], NDArray[np.uint16]]:
        return self._counts("feature_counts", "<u2", "features"), raw(self._fields, "features", "<u2")

    def _counts(self, key: str, dtype: str, view: str) -> NDArray[np.intp]:
        if not self._fields[key]:
            raise ValueError(f"the batch was opened without the view {view!r}")
        return raw(self._fields, key, dtype).astype(np.intp)
