import contextlib
import subprocess

import pytest

import broadside


@pytest.fixture
def closing():
    """Close what a test makes, even if it fails."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def run(tmp_path):
    """Run the broadside command in the test's folder, and return its output."""

    def run(*args):
        command = [broadside.find_binary(), *map(str, args)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
