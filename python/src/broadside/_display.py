"""render_mode="human": a window if pygame is installed, and otherwise text."""

import sys
from importlib.util import find_spec

from ._batch import Batch


class Display:
    def __init__(self, fps: float) -> None:
        self._fps, self._opened = fps, False

    def show(self, batch: Batch) -> None:
        if not batch.game.planes or find_spec("pygame") is None:
            print(batch.text(), file=sys.stdout, flush=True)
            return
        import pygame

        picture = pygame.surfarray.make_surface(batch.image().swapaxes(0, 1))
        pygame.display.init()
        window = pygame.display.get_surface()
        if window is None or window.get_size() != picture.get_size():
            window = pygame.display.set_mode(picture.get_size())
            pygame.display.set_caption(f"{batch.game.name} - Broadside")
        self._opened = True
        window.blit(picture, (0, 0))
        pygame.event.pump()
        pygame.display.flip()
        pygame.time.wait(round(1000 / self._fps))

    def close(self) -> None:
        if self._opened:
            self._opened = False
            import pygame

            pygame.display.quit()
