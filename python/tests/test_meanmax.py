"""Mean Max has three players, each with three units that choose among candidates."""

import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from broadside.aec import AECEnv
from broadside.parallel import ParallelEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"league": 0, "player": 2}, {"observation": "indices"}])
def test_gymnasiums_checks_pass(closing, monkeypatch, settings):
    monkeypatch.setitem(sys.modules, "pygame", None)  # the check renders for a human, and pygame warns
    check_env(closing(gymnasium.make("Broadside/MeanMax-v0", **settings)).unwrapped)


def test_random_play_comes_last_against_two_greedy(closing):
    env = closing(gymnasium.make("Broadside/MeanMax-v0", opponent="greedy", player=1))
    env.action_space.seed(1)
    _, info = env.reset(seed=1)
    over = False
    while not over:
        observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
    assert (info["result"], info["rank"]) == (-1, 2)


@pytest.mark.filterwarnings("ignore")
def test_pettingzoos_own_checks_pass(closing):
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(closing(AECEnv("meanmax")), num_cycles=50)
    checks.parallel_api_test(closing(ParallelEnv("meanmax")), num_cycles=250)
