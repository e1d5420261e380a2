from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._server import StrPath, ask_once


class PlaneStyle(NamedTuple):
    """How pictures draw a plane."""

    label: str  # in the legend
    outline: bool  # only the edge of a cell is coloured
    scale: float  # if not 0, the value times this is written on the cell


@dataclass(frozen=True)
class Game:
    """A game's sizes and names, as the server gives them. The features and actions are those of one set."""

    name: str
    rules: int  # the version of the rules
    players: int
    units: int  # the most that a player can have
    feature_set: str  # a checkpoint works only with the set that it was trained on
    features: int
    max_active: int  # the most features that a unit can have at once
    actions: list[str]  # the compact set, which the network uses
    full_actions: list[str]
    terms: dict[str, float]  # the reward's terms, with their default weights
    agents: list[str]
    width: int
    height: int
    hexagonal: bool  # odd rows are shifted half a cell to the right
    planes: list[str]
    colours: list[int]  # 0xRRGGBB for each plane, or 0 if pictures leave it out
    # The defaults stand for what an older program does not say.
    turn_based: bool = False
    feature_sets: list[str] = field(default_factory=list)  # all of the game's
    feature_names: list[str] = field(default_factory=list, repr=False)  # empty if the game names none
    max_repeats: list[int] = field(default_factory=list, repr=False)  # how often each feature can be listed
    styles: list[PlaneStyle] = field(default_factory=list, repr=False)  # for each plane
    gym_opponent: str = "rule"  # the environments' default

    def centres(self, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return where cells lie in a drawing in which neighbours are 1 apart and y runs down."""
        across, down = np.asarray(x, np.float64), np.asarray(y, np.float64)
        return (across + down % 2 / 2, down * np.sqrt(3) / 2) if self.hexagonal else (across, down)


def from_reply(reply: dict[str, Any]) -> Game:
    planes = reply["planes"]
    reply = reply | {
        "terms": {term["name"]: term["weight"] for term in reply["terms"]},
        "planes": [plane["name"] for plane in planes],
        "colours": [plane["colour"] for plane in planes],
        "styles": [
            PlaneStyle(x.get("label", x["name"]), x.get("outline", False), x.get("scale", 0)) for x in planes
        ],
        "max_repeats": np.frombuffer(reply.get("max_repeats") or b"", "<i4").tolist(),
    }
    return Game(**{key.name: reply[key.name] for key in fields(Game) if key.name in reply})


def describe(
    game: str | None = None, *, feature_set: str | None = None, binary: StrPath | None = None
) -> Game:
    """Ask the server about a game, or about its default one."""
    return from_reply(ask_once(binary, "describe", game=game, feature_set=feature_set))
