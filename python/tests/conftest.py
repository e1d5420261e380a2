import contextlib
import os
import subprocess
from pathlib import Path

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


@pytest.fixture(scope="session")
def stones(tmp_path_factory):
    """A user's program, with the toy games. Its first has runs of moves, 1,024 actions and no board."""
    path = tmp_path_factory.mktemp("program") / ("stones.exe" if os.name == "nt" else "stones")
    subprocess.run(["go", "build", "-o", path, "./testdata/toys"], cwd=Path(__file__).parent, check=True)
    return path


@pytest.fixture(params=["caribbean", "shadows", "uttt", "stones"])
def any_game(request):
    """The keywords that pick each game."""
    return (
        {"binary": request.getfixturevalue("stones")}
        if request.param == "stones"
        else {"game": request.param}
    )
