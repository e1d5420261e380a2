from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import ServerError
from ._server import StrPath, ask_once


class PlaneStyle(NamedTuple):
    """How pictures draw a plane."""

    label: str  # in the legend
    outline: bool  # only the edge of a cell is coloured
    scale: float  # if not 0, the value times this is written on the cell


@dataclass(frozen=True)
class Inputs:
    """What a network reads about one candidate. A Game has the same fields for the position."""

    features: int = 0
    max_active: int = 0
    values: int = 0
    feature_names: list[str] = field(default_factory=list, repr=False)
    value_names: list[str] = field(default_factory=list, repr=False)
    max_repeats: list[int] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Game:
    """A game's sizes and names, as the server gives them. The features and actions are those of one set."""

    name: str
    rules: int  # the version of the rules
    players: int
    units: int  # the actions that a player takes in a step
    feature_set: str  # a checkpoint works only with the set that it was trained on
    features: int
    max_active: int  # the most features that a unit can have at once
    actions: list[str]  # the compact set, which the network uses, or the places in a list of candidates
    full_actions: list[str]
    terms: dict[str, float]  # the reward's terms, with their default weights
    agents: list[str]
    width: int
    height: int
    hexagonal: bool  # odd rows are shifted half a cell to the right
    planes: list[str]
    colours: list[int]  # 0xRRGGBB for each plane, or 0 if pictures leave it out
    turn_based: bool
    feature_sets: list[str]  # all of the game's
    feature_names: list[str] = field(repr=False)
    max_repeats: list[int] = field(repr=False)  # how often each feature can be listed
    styles: list[PlaneStyle] = field(repr=False)  # for each plane
    gym_opponent: str  # the environments' default
    # Release 2's pickles lack the rest, and get these defaults.
    stepwise: bool = False  # a step is one decision, and not a turn
    values: int = 0  # real-valued inputs
    value_names: Sequence[str] = field(default=(), repr=False)
    max_candidates: int = 0  # 0 if the actions are fixed
    candidate: Inputs = Inputs()

    def centres(self, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return where cells lie in a drawing in which neighbours are 1 apart and y runs down."""
        across, down = np.asarray(x, np.float64), np.asarray(y, np.float64)
        return (across + down % 2 / 2, down * np.sqrt(3) / 2) if self.hexagonal else (across, down)


_T = TypeVar("_T", Game, Inputs)


def _build(kind: type[_T], reply: dict[str, Any]) -> _T:
    reply = reply | {"max_repeats": np.frombuffer(reply["max_repeats"] or b"", "<i4").tolist()}
    return kind(**{key.name: reply[key.name] for key in fields(kind)})


def from_reply(reply: dict[str, Any]) -> Game:
    if "candidate" not in reply:
        raise ServerError("the broadside program is older than this package: upgrade the two together")
    planes = reply["planes"]
    parts = {
        "terms": {term["name"]: term["weight"] for term in reply["terms"]},
        "planes": [plane["name"] for plane in planes],
        "colours": [plane["colour"] for plane in planes],
        "styles": [PlaneStyle(plane["label"], plane["outline"], plane["scale"]) for plane in planes],
        "candidate": _build(Inputs, reply["candidate"]),
    }
    return _build(Game, reply | parts)


def as_in_release_2(game: str | None, settings: dict[str, Any]) -> dict[str, Any]:
    """Complete a pickle's settings. Only releases 1 and 2, with another default, left out the set."""
    if settings.get("feature_set") or describe(game, binary=settings.get("binary")).name != "caribbean":
        return settings
    return settings | {"feature_set": "caribbean/1"}


def describe(
    game: str | None = None, *, feature_set: str | None = None, binary: StrPath | None = None
) -> Game:
    """Ask the server about a game, or about its default one."""
    return from_reply(ask_once(binary, "describe", game=game, feature_set=feature_set))
