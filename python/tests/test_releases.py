"""Environments that earlier releases pickled. cli/internal/releases has the tests of their other files.

Running this file with release 2's package and program wrote that release's pickles.
"""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest

import broadside

TESTDATA = Path(__file__).parent / "testdata"

FIRST_SET = {"game": "caribbean", "feature_set": "caribbean/1", "tight_bounds": False}

RELEASE_2 = {
    "caribbean-1": lambda: broadside.Env(**FIRST_SET, observation="features"),
    "caribbean-2": lambda: broadside.Env("caribbean", feature_set="caribbean/2", observation="indices"),
    "shadows": lambda: broadside.Env("shadows", observation="indices"),
    "uttt": lambda: broadside.Env("uttt", opponent="greedy", observation="planes"),
    "vector": lambda: broadside.VectorEnv(num_envs=2, self_play=True, observation="indices", **FIRST_SET),
}


def play(env, steps):
    """Give every unit the action 1, and return the spaces and all that is shown."""
    shown = []
    for _ in range(steps):
        shown += env.step(np.ones(env.action_space.shape, int))[:4]
        if np.all(shown[-2]):
            shown.append(env.reset(seed=8)[0])
    return [env.observation_space.shape, env.action_space.shape, *shown]


@pytest.mark.parametrize("name", RELEASE_2)
def test_release_2s_pickles_go_on_as_they_did(closing, name):
    pickled, then = pickle.loads(gzip.decompress((TESTDATA / f"{name}-2.pickle.gz").read_bytes()))
    for env in (closing(pickle.loads(pickled)), started(closing(RELEASE_2[name]()))):
        for got, want in zip(play(env, 10), then, strict=True):
            np.testing.assert_allclose(np.asarray(got, float), want, atol=1e-5)


def test_a_closed_environments_pickle_keeps_its_spaces(closing):
    for settings in ({}, FIRST_SET):
        env = broadside.Env(**settings)
        env.close()
        assert closing(pickle.loads(pickle.dumps(env))).observation_space == env.observation_space
    as_release_1_wrote_it = closing(object.__new__(broadside.Env))
    as_release_1_wrote_it.__setstate__({"_ezpickle_args": ("caribbean",), "_ezpickle_kwargs": {}})
    assert as_release_1_wrote_it.observation_space == env.observation_space


def test_the_first_set_with_loose_bounds_has_release_2s_spaces(closing):
    pickled, _ = pickle.loads(gzip.decompress((TESTDATA / "caribbean-1-2.pickle.gz").read_bytes()))
    then, now = closing(pickle.loads(pickled)), closing(broadside.Env(**FIRST_SET))
    assert (now.observation_space, now.action_space) == (then.observation_space, then.action_space)
    assert closing(broadside.Env()).batch.game.feature_set == "caribbean/2"


def started(env):
    env.reset(seed=7)
    play(env, 1)
    return env


if __name__ == "__main__":
    for name, make in RELEASE_2.items():
        env = started(make())
        pickled = pickle.dumps(env)
        then = [np.asarray(value, float).tolist() for value in play(env, 10)]
        with (TESTDATA / f"{name}-2.pickle.gz").open("xb") as file:
            file.write(gzip.compress(pickle.dumps((pickled, then)), mtime=0))
        env.close()
