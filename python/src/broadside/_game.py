from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._server import StrPath, ask_once


@dataclass(frozen=True)
class Game:
    """A game's sizes and names, as the server gives them."""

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

    def centres(self, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return where cells lie in a drawing in which neighbours are 1 apart and y runs down."""
        across, down = np.asarray(x, np.float64), np.asarray(y, np.float64)
        return (across + down % 2 / 2, down * np.sqrt(3) / 2) if self.hexagonal else (across, down)


def from_reply(reply: dict[str, Any]) -> Game:
    reply = reply | {
        "terms": {term["name"]: term["weight"] for term in reply["terms"]},
        "planes": [plane["name"] for plane in reply["planes"]],
        "colours": [plane["colour"] for plane in reply["planes"]],
    }
    return Game(**{field.name: reply[field.name] for field in fields(Game)})


def describe(game: str = "caribbean", *, binary: StrPath | None = None) -> Game:
    """Ask the server about a game."""
    return from_reply(ask_once(binary, "describe", game=game))
