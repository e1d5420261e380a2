"""Saving a file without losing one."""

import errno
import itertools
import os
import secrets
import shutil
import warnings
from collections.abc import Callable
from pathlib import Path


def write_file(path: Path, data: bytes, may_replace: Callable[[Path], bool]) -> None:
    """Write atomically. A file that is there, and may not be replaced, is kept beside the new one."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if path.exists() and not path.is_file():
        raise FileExistsError(errno.EEXIST, "Not a regular file", str(path))
    draft = path.with_name(f".partial-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and path.stat().st_size and not may_replace(path):
            warnings.warn(f"{path} was not written here, so it is kept as {_keep(path).name}", stacklevel=3)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _keep(path: Path) -> Path:
    """Copy a file to the first of NAME.old, NAME.old2 and so on that is free."""
    for number in itertools.count(1):
        spare = path.with_name(f"{path.name}.old{number if number > 1 else ''}")
        try:
            spare.touch(exist_ok=False)
        except FileExistsError:
            continue
        shutil.copy2(path, spare)
        break
    return spare
