"""What the notebooks share: drawing on the hex grid, and running the broadside command."""

import json
import subprocess
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

import broadside

SEA = "#dce9f2"

_ANGLES = np.radians(30 + 60 * np.arange(6))
_CORNERS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], -1) / np.sqrt(3)


def draw_cells(ax: Axes, game: broadside.Game, title: str, **style: Any) -> PolyCollection:
    """Draw every cell, row by row. The style gives either `facecolors`, or an `array` and a `cmap`."""
    y, x = np.indices((game.height, game.width)).reshape(2, -1)
    centres = np.stack(game.centres(x, y), -1)
    cells = PolyCollection(list(centres[:, None] + _CORNERS), edgecolors="white", linewidths=0.3, **style)
    ax.add_collection(cells)
    ax.set(xlim=(-1, game.width + 0.5), ylim=(centres[-1, 1] + 1, -1), aspect="equal")
    ax.set_title(title, fontsize=10)
    ax.set_axis_off()
    return cells


def draw_position(ax: Axes, game: broadside.Game, planes: NDArray[np.float32], title: str) -> None:
    """Draw a player's planes as one picture, in the game's colours."""
    colours = np.full(game.height * game.width, SEA)
    for plane, colour, style in zip(planes, game.colours, game.styles, strict=True):
        if style.outline:
            y, x = np.nonzero(plane)
            outlines = list(np.stack(game.centres(x, y), -1)[:, None] + 0.85 * _CORNERS)
            ax.add_collection(
                PolyCollection(outlines, facecolors="none", edgecolors=f"#{colour:06x}", zorder=2)
            )
        elif colour:
            colours[plane.ravel() > 0] = f"#{colour:06x}"
    draw_cells(ax, game, title, facecolors=colours)


def command(*args: object) -> str:
    """Run the broadside command and return its output."""
    done = subprocess.run([broadside.find_binary(), *map(str, args)], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def evaluate(agent: str, opponent: str, games: int) -> tuple[float, float, float]:
    """Return an agent's score, and how far its 95% interval reaches below and above it."""
    report = json.loads(command("eval", "-json", "-games", games, agent, opponent))
    score, (low, high) = report["score"], report["interval"]
    return score, max(score - low, 0), max(high - score, 0)
