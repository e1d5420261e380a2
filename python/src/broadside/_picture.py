"""Drawing planes as an RGB image."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._game import Game
from ._state import raw

_CELL_PIXELS = 24
_GRID, _EMPTY = 0xFFFFFF, 0xDCE9F2


class Painter:
    def __init__(self, game: Game) -> None:
        self._colours = np.array(game.colours)
        self._cells = game.width * game.height
        self._owners = _owners(game)

    def paint(self, marks: dict[str, Any]) -> NDArray[np.uint8]:
        colours = np.append(np.full(self._cells, _EMPTY), _GRID)
        for index in np.sort(raw(marks, "mark_indices", "<u4")):  # later planes cover earlier ones
            plane, cell = divmod(index, self._cells)
            colours[cell] = self._colours[plane] or colours[cell]
        palette: NDArray[np.uint8] = (colours[:, None] >> [16, 8, 0]).astype(np.uint8)
        return palette[self._owners]


def _owners(game: Game) -> NDArray[np.intp]:
    """Return each pixel's cell, or the number of cells for a pixel between them."""
    rows, columns = np.divmod(np.arange(game.width * game.height), game.width)
    xs, ys = (np.rint((axis + 1) * _CELL_PIXELS).astype(int) for axis in game.centres(columns, rows))
    down, across = np.mgrid[-_CELL_PIXELS:_CELL_PIXELS, -_CELL_PIXELS:_CELL_PIXELS]
    slant = abs(across) / 2 + abs(down) * np.sqrt(3) / 2 if game.hexagonal else abs(down)
    inside = np.maximum(abs(across), slant) < _CELL_PIXELS / 2 - 0.5
    # Video encoders want even sides.
    height, width = ((axis.max() + _CELL_PIXELS + 1) // 2 * 2 for axis in (ys, xs))
    owners = np.full((height, width), len(xs), np.intp)
    for cell, (x, y) in enumerate(zip(xs, ys, strict=True)):
        owners[y + down[inside], x + across[inside]] = cell
    return owners
