"""Turning the server's sparse observations into arrays."""

from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._game import Game, Inputs

View = Literal["features", "planes"]
Observation = Literal["features", "indices", "planes"]

BOOL, INT8, INT32, INT64, FLOAT32 = map(np.dtype, ("?", "i1", "<i4", "<i8", "<f4"))


def raw(fields: dict[str, Any], key: str, dtype: str) -> NDArray[Any]:
    """Return a read-only view of one of a reply's arrays."""
    return np.frombuffer(fields.get(key) or b"", dtype)


def owned(fields: dict[str, Any], key: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Return a copy of one of a reply's arrays. It takes one call to NumPy, where astype would take three."""
    return np.ndarray(shape, dtype, bytearray(fields.get(key) or b""))


@lru_cache(64)
def _floors(width: int, padding: int) -> NDArray[Any]:
    """Row n is n zeros and then the padding."""
    return np.triu(np.full((width + 1, width), padding, np.uint16 if padding < 1 << 16 else np.int32))


def _padded(
    counts: NDArray[np.intp], features: NDArray[np.uint16], inputs: Game | Inputs
) -> NDArray[np.int32]:
    out = np.full((len(counts), inputs.max_active), inputs.features, np.int32)
    (units,) = counts.nonzero()
    counts, longest = counts[units], int(counts.max(initial=0))
    floors = _floors(longest, inputs.features)
    # Each row takes `longest` features from where its own start, running on into the next row's. The
    # padding exceeds every feature, so a maximum then hides those. Copying whole rows beats scattering.
    listed = np.concatenate([features, floors[0]], dtype=floors.dtype)
    windows = np.ndarray((len(features) + 1, longest), listed.dtype, listed, strides=listed.strides * 2)
    rows = windows[counts.cumsum() - counts]
    np.maximum(rows, floors.take(counts, 0), out=rows)
    out[units, :longest] = rows
    return out


def _dense(
    counts: NDArray[np.intp], features: NDArray[np.uint16], inputs: Game | Inputs
) -> NDArray[np.float32]:
    out = np.zeros(len(counts) * inputs.features, np.float32)
    np.add.at(out, np.repeat(np.arange(len(counts)) * inputs.features, counts) + features, np.float32(1))
    return out.reshape(len(counts), inputs.features)


class State:
    """Some games at one moment, as the caller's players see them.

    The first two axes of an array are games and players. Each call makes a new array.
    """

    def __init__(self, fields: dict[str, Any], game: Game, players: int, actions: int) -> None:
        self._fields, self._game, self._actions = fields, game, actions
        self._games = (len(fields["indices"]) // 4,)
        self._players = (*self._games, players)
        self._units = (*self._players, game.units)

    def games(self) -> NDArray[np.int32]:
        """Each game's place in the batch."""
        return owned(self._fields, "indices", INT32, self._games)

    def seeds(self) -> NDArray[np.int64]:
        """Each game's seed."""
        return owned(self._fields, "seeds", INT64, self._games)

    def turns(self) -> NDArray[np.int32]:
        """The turns played in each game."""
        return owned(self._fields, "turns", INT32, self._games)

    def scores(self) -> NDArray[np.int32]:
        """The game's own score for each player."""
        return owned(self._fields, "scores", INT32, self._players)

    def results(self) -> NDArray[np.int8]:
        """For each player, 1 for a win, -1 for a loss, and 0 for a draw or an unfinished game."""
        return owned(self._fields, "results", INT8, self._players)

    def ranks(self) -> NDArray[np.int8]:
        """For each player, the number of players who stand better."""
        return owned(self._fields, "ranks", INT8, self._players)

    def opponents(self) -> NDArray[np.int32]:
        """Each game's place in the list of opponents, or 0 without a list."""
        drawn = self._fields.get("opponents") or bytes(4 * self._players[0])
        return np.frombuffer(drawn, "<i4").astype(np.int32)

    def faults(self) -> dict[int, str]:
        """Why outside opponents forfeited, by place in the batch."""
        return {fault["index"]: fault["reason"] for fault in self._fields.get("faults", ())}

    def active(self) -> NDArray[np.bool_]:
        """(games, players, units): which units need an action."""
        return owned(self._fields, "active", BOOL, self._units)

    def mask(self) -> NDArray[np.bool_]:
        """(games, players, units, actions): the legal actions. An inactive unit has only action 0."""
        words = raw(self._fields, "legal", "u1").reshape(*self._units, (self._actions + 63) // 64 * 8)
        return np.unpackbits(words, axis=-1, count=self._actions, bitorder="little").view(np.bool_)

    def keys(self) -> NDArray[np.int32]:
        """(games, players, 1): which decision is due, or -1 for none. A step must be one decision."""
        if not self._game.stepwise:
            raise ValueError(f"with {self._game.feature_set} a step is a turn, and a unit's place is its key")
        return owned(self._fields, "keys", INT32, self._units)

    def indices(self) -> NDArray[np.int32]:
        """(games, players, units, max_active): the features that are on, padded with `Game.features`."""
        return _padded(*self._sparse_features(), self._game).reshape(*self._units, self._game.max_active)

    def features(self) -> NDArray[np.float32]:
        """(games, players, units, features): how often each feature is listed, which is mostly 0 or 1."""
        return _dense(*self._sparse_features(), self._game).reshape(*self._units, self._game.features)

    def values(self) -> NDArray[np.float32]:
        """(games, players, units, values): the real-valued inputs."""
        self._counts("feature_counts", "<u2", "features")
        return owned(self._fields, "values", FLOAT32, (*self._units, self._game.values))

    def candidate_indices(self) -> NDArray[np.int32]:
        """As `indices` for each candidate, with an axis of `Game.max_candidates` after the units."""
        inputs = self._game.candidate
        return self._by_candidate(_padded(*self._candidate_features(), inputs), inputs.features)

    def candidate_features(self) -> NDArray[np.float32]:
        """As `features` for each candidate. The places that are masked hold zeros."""
        return self._by_candidate(_dense(*self._candidate_features(), self._game.candidate), 0)

    def candidate_values(self) -> NDArray[np.float32]:
        """As `values` for each candidate. The places that are masked hold zeros."""
        shape = len(self._candidate_features()[0]), self._game.candidate.values
        return self._by_candidate(raw(self._fields, "candidate_values", "<f4").reshape(shape), 0)

    def planes(self) -> NDArray[np.float32]:
        """(games, players, planes, height, width): the board, in values from 0 to 1."""
        counts, game = self._counts("mark_counts", "<u4", "planes"), self._game
        size = len(game.planes) * game.height * game.width
        out = np.zeros(len(counts) * size, np.float32)
        cells = np.repeat(np.arange(0, len(out), size), counts) + raw(self._fields, "mark_indices", "<u4")
        out[cells] = raw(self._fields, "mark_values", "<f4")
        return out.reshape(*self._players, len(game.planes), game.height, game.width)

    def _sparse_features(self) -> tuple[NDArray[np.intp], NDArray[np.uint16]]:
        return self._counts("feature_counts", "<u2", "features"), raw(self._fields, "features", "<u2")

    def _candidate_features(self) -> tuple[NDArray[np.intp], NDArray[np.uint16]]:
        self._counts("feature_counts", "<u2", "features")
        counts = raw(self._fields, "candidate_feature_counts", "<u2").astype(np.intp)
        return counts, raw(self._fields, "candidate_features", "<u2")

    def _by_candidate(self, rows: NDArray[Any], padding: int) -> NDArray[Any]:
        """Put each candidate's row in its place."""
        if not self._game.max_candidates:
            raise ValueError(f"{self._game.feature_set} has no candidates")
        counts = raw(self._fields, "candidate_counts", "<u2").reshape(*self._units, 1)
        offered = np.arange(self._game.max_candidates) < counts
        out = np.full((*offered.shape, rows.shape[1]), padding, rows.dtype)
        out[offered] = rows
        return out

    def _counts(self, key: str, dtype: str, view: str) -> NDArray[np.intp]:
        if not self._fields[key] and self._players[0]:
            raise ValueError(f"the batch was opened without the view {view!r}")
        return raw(self._fields, key, dtype).astype(np.intp)
