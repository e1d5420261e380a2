"""render_mode="human": a window if pygame is installed, and otherwise text."""

from importlib.util import find_spec

from ._batch import Batch


class Display:
    def __init__(self, fps: float) -> None:
        self._fps, self._opened = fps, False

    def show(self, batch: Batch) -> None:
        if not (batch.game.planes and find_spec("pygame") and self._draw(batch)):
            print(batch.text(), flush=True)

    def _draw(self, batch: Batch) -> bool:
        """Report whether there is a screen to draw on."""
        import pygame

        try:
            pygame.display.init()
        except pygame.error:
            return False
        picture = pygame.surfarray.make_surface(batch.image().swapaxes(0, 1))
        window = pygame.display.get_surface()
        if window is None or window.get_size() != picture.get_size():
            window = pygame.display.set_mode(picture.get_size())
            pygame.display.set_caption(f"{batch.game.name} - Broadside")
        self._opened = True
        window.blit(picture, (0, 0))
        pygame.event.pump()
        pygame.display.flip()
        pygame.time.wait(round(1000 / self._fps))
        return True

    def close(self) -> None:
        if self._opened:
            self._opened = False
            import pygame

            pygame.display.quit()
