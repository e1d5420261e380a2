import html
import subprocess
from pathlib import Path

from ._errors import FormatError
from ._server import StrPath, find_binary


class Replay:
    """A saved game as the viewer's page, which a notebook displays. `html` is the whole page.

    With `model`, a checkpoint's path or "builtin", the page also shows what that makes of each position.
    """

    def __init__(
        self, path: StrPath, *, model: StrPath | None = None, height: int = 760, binary: StrPath | None = None
    ) -> None:
        self.path, self.height = Path(path).expanduser(), height
        self.path.stat()  # a missing file is a FileNotFoundError
        flags = ["-o", "-"] if model is None else ["-o", "-", f"-model={model}"]
        command = [find_binary(binary), "replay", *flags, str(self.path.absolute())]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise FormatError(done.stderr.strip())
        self.html = done.stdout

    def __repr__(self) -> str:
        return f"Replay({str(self.path)!r})"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles, keys and script apart from the notebook's.
        return (
            f'<iframe sandbox="allow-scripts" title="Replay" width="100%" height="{int(self.height)}" '
            f'style="border: 0" srcdoc="{html.escape(self.html)}"></iframe>'
        )
