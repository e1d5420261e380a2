"""Drawing planes as an RGB image, with a legend."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ._game import Game
from ._state import raw

_CELL_PIXELS, _OUTLINE_PIXELS = 24, 3
_LEGEND_ROW, _SWATCH, _MARGIN = 18, 12, 12
_GRID, _EMPTY, _INK = 0xFFFFFF, 0xDCE9F2, 0x000000


def _rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


class Painter:
    def __init__(self, game: Game) -> None:
        if not game.planes:
            raise ValueError(f"{game.name} has no planes to draw: render it as text")
        self._game, self._cells = game, game.width * game.height
        self._font = ImageFont.load_default_imagefont()
        rows, columns = np.divmod(np.arange(self._cells), game.width)
        self._xs, self._ys = (
            np.rint((x + 1) * _CELL_PIXELS).astype(int) for x in game.centres(columns, rows)
        )
        self._owners = self._find_owners()
        self._legend = self._draw_legend(self._owners.shape[1])

    def paint(self, marks: dict[str, Any]) -> NDArray[np.uint8]:
        fills, edges, numbers = np.full(self._cells, _EMPTY), np.zeros(self._cells, int), {}
        indices, values = (
            raw(marks, "mark_indices", "<u4").tolist(),
            raw(marks, "mark_values", "<f4").tolist(),
        )
        for index, value in sorted(zip(indices, values, strict=True)):  # later planes cover earlier ones
            plane, cell = divmod(index, self._cells)
            style, colour = self._game.styles[plane], self._game.colours[plane]
            if colour:
                (edges if style.outline else fills)[cell] = colour
            if style.scale:
                numbers[cell] = round(value * style.scale)
        colours = np.concatenate([fills, np.where(edges, edges, fills), [_GRID]])
        board = Image.fromarray((colours[:, None] >> [16, 8, 0]).astype(np.uint8)[self._owners])
        draw = ImageDraw.Draw(board)
        for cell, number in numbers.items():
            ink = _INK if np.dot(_rgb(fills[cell]), (0.3, 0.6, 0.1)) > 140 else _GRID
            left = self._xs[cell] - self._font.getlength(str(number)) // 2
            # Just under the centre, so that the pixel there always has the cell's colour.
            draw.text((left, self._ys[cell] - 1), str(number), _rgb(ink), self._font)
        return np.concatenate([np.asarray(board), self._legend])

    def _find_owners(self) -> NDArray[np.intp]:
        """Number each pixel: by its cell, or that plus the count of cells on its edge, or twice the count."""
        down, across = np.mgrid[-_CELL_PIXELS:_CELL_PIXELS, -_CELL_PIXELS:_CELL_PIXELS]
        slant = abs(across) / 2 + abs(down) * np.sqrt(3) / 2 if self._game.hexagonal else abs(down)
        depth = _CELL_PIXELS / 2 - 0.5 - np.maximum(abs(across), slant)
        inside = depth > 0
        edge = (depth[inside] < _OUTLINE_PIXELS) * self._cells
        # Video encoders want even sides.
        height, width = ((axis.max() + _CELL_PIXELS + 1) // 2 * 2 for axis in (self._ys, self._xs))
        owners = np.full((height, width), 2 * self._cells, np.intp)
        for cell, (x, y) in enumerate(zip(self._xs, self._ys, strict=True)):
            owners[y + down[inside], x + across[inside]] = cell + edge
        return owners

    def _draw_legend(self, width: int) -> NDArray[np.uint8]:
        planes = zip(self._game.styles, self._game.colours, strict=True)
        entries = {(x.label, colour, x.outline): None for x, colour in planes if colour or x.scale}
        legend = Image.new("RGB", (width, _LEGEND_ROW * (len(entries) + 2)), _rgb(_GRID))
        draw, x, y = ImageDraw.Draw(legend), _MARGIN, 0
        for label, colour, outline in entries:
            label = label.encode("latin-1", "replace").decode("latin-1")  # all that the font has
            size = _SWATCH + 4 + int(self._font.getlength(label))
            if x > _MARGIN and x + size > width:
                x, y = _MARGIN, y + _LEGEND_ROW
            if colour:
                fill = _rgb(_EMPTY if outline else colour)
                draw.rectangle((x, y, x + _SWATCH - 1, y + _SWATCH - 1), fill, _rgb(colour), _OUTLINE_PIXELS)
            else:
                draw.text((x, y), "12", _rgb(_INK), self._font)
            draw.text((x + _SWATCH + 4, y), label, _rgb(_INK), self._font)
            x += size + _MARGIN
        return np.asarray(legend)[: y + _LEGEND_ROW + 4]
