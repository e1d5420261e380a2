"""Runs the examples in docs/python.md, and holds its tables to the package."""

import inspect
import re
import shlex
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import pytest
from players import untrained

import broadside

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")


def table(heading):
    """Return the cells of the rows under a heading row."""
    rows = PAGE.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [row.strip("| ").split(" | ") for row in rows]


def names(heading):
    return {name for row in table(heading) for name in re.findall(r"`(\w+)", row[0])}


def test_every_example_runs(run, stones, tmp_path, monkeypatch):
    pytest.importorskip("stable_baselines3")
    monkeypatch.setattr(gymnasium.envs.registration, "registry", dict(gymnasium.registry))
    monkeypatch.chdir(tmp_path)
    shutil.copy(stones, tmp_path)
    scope, left_out = {}, 0
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.M | re.S):
        if language == "sh":  # .ci/python runs the commands that install
            for command in re.findall(r"^broadside (.*)", code, re.M):
                run(*shlex.split(command))
        elif "sb3_contrib" in code and find_spec("sb3_contrib") is None:
            left_out += 1
        else:
            exec(code, scope)
    assert (tmp_path / "submission.go").exists()
    if left_out:
        pytest.skip("all the examples ran but MaskablePPO's, which needs sb3_contrib")


def test_the_stated_widths_are_those_that_export(run, tmp_path):
    fits, too_wide = re.search(r"layers of (\d+ and \d+) export, and a first layer of (\d+)", PAGE).groups()
    first, second = map(int, fits.split(" and "))
    assert int(too_wide) == first + 32
    untrained(broadside.describe("caribbean"), first, second).save(tmp_path / "model.msgpack")
    run("export", "model.msgpack")
    untrained(broadside.describe("caribbean"), int(too_wide), second).save(tmp_path / "model.msgpack")
    command = [broadside.find_binary(), "export", "model.msgpack"]
    refusal = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 1
    assert "characters" in refusal.stderr


def test_the_table_of_environments(closing):
    rows = table("Environment")
    assert {row[0].strip("`") for row in rows} == {
        x for x in gymnasium.registry if x.startswith("Broadside/")
    }
    for env_id, space, shape, opponent in rows:
        env = closing(gymnasium.make(env_id.strip("`")))
        assert isinstance(env.action_space, getattr(gymnasium.spaces, space.split("`")[1]))
        if isinstance(env.observation_space, gymnasium.spaces.Dict):
            assert "a dict" in shape
        else:
            assert str(env.observation_space.shape) == shape.replace("features", str(env.batch.game.features))
        assert (env.batch.game.gym_opponent or "none") == opponent.strip("`")


def test_the_other_tables_name_what_there_is(closing):
    keywords = set(inspect.signature(broadside.Env.__init__).parameters) - {"self", "game", "settings"}
    assert names("Setting") == keywords | broadside.Settings.__annotations__.keys()
    assert names("Key of `info`") == {"fault", "key", *closing(broadside.Env(opponent=["rule"])).reset()[1]}
    shown = {"policy", "opponent", "games", "binary"}
    assert names("Keyword") | shown == set(inspect.signature(broadside.evaluate).parameters)
    assert names("Method") | {"reset", "close", "closed"} == {x for x in vars(broadside.Batch) if x[0] != "_"}
    for name in names("Exception, all `BroadsideError`"):
        assert issubclass(getattr(broadside, name), broadside.BroadsideError)
