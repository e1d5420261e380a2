import copy
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from players import by_sight

from broadside.aec import AECEnv
from broadside.parallel import ParallelEnv


def choose(observation, info):
    return by_sight(observation[None], info["action_mask"][None])[0]


def play_on(env):
    """Return who moved, and each agent's total reward."""
    movers, totals = [], dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        totals[agent] += reward
        if not (terminated or truncated):
            assert info["active"].any()
            movers.append(agent)
        env.step(None if terminated or truncated else choose(observation, info))
    return movers, totals


def test_it_plays_the_game_that_the_parallel_environment_does(closing, any_game):
    aec, parallel = (closing(kind(observation="indices", **any_game)) for kind in (AECEnv, ParallelEnv))
    for seed in range(4):
        (observations, infos), movers = parallel.reset(seed=seed), []
        totals = dict.fromkeys(parallel.agents, 0.0)
        while parallel.agents:
            actions = {
                x: choose(observations[x], infos[x]) for x in parallel.agents if infos[x]["active"].any()
            }
            observations, rewards, _, _, infos = parallel.step(actions)
            movers, totals = movers + list(actions), {x: totals[x] + rewards[x] for x in totals}
        aec.reset(seed=seed)
        assert play_on(aec) == (movers, pytest.approx(totals))
        assert aec.snapshot() == parallel.snapshot()
        with pytest.raises(ResetNeeded):
            aec.step(None)


def test_a_player_can_start_second_and_move_twice_running(closing, stones):
    env, movers = closing(AECEnv(binary=stones)), []
    env.reset(seed=1)
    for taken in (3, 1023, 1, 2):
        movers.append(env.agent_selection[-1])
        env.step(taken - 1)
    assert "".join(movers) == "1110"


def test_a_copy_keeps_an_action_that_is_not_yet_played(closing):
    env = closing(AECEnv("caribbean", observation="indices", turn_limit=9))
    env.reset(seed=1)
    start = env.snapshot()
    env.step([1, 1, 1])
    twin = closing(copy.deepcopy(env))
    assert (play_on(twin), twin.snapshot()) == (play_on(env), env.snapshot())
    env.restore(start)
    assert (env.agent_selection, env.last()[4]["turn"]) == ("player_0", 0)


@pytest.mark.parametrize("action", [None, 81, -1, 0.5, [1, 2]])
def test_a_bad_action_costs_no_turn(closing, action):
    env = closing(AECEnv("uttt"))
    env.reset(seed=0)
    with pytest.raises(ValueError, match="not in Discrete"):
        env.step(action)
    env.step(np.int32(40))
    assert np.flatnonzero(env.last()[4]["action_mask"]).tolist() == [30, 31, 32, 39, 41, 48, 49, 50]


def test_it_works_without_pettingzoo():
    code = """
import sys
sys.modules["pettingzoo"] = None
import broadside
env = broadside.aec.AECEnv("uttt")
env.reset()
assert next(env.agent_iter()) == "player_0" and env.num_agents == 2 and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("settings", [{}, {"observation": "planes", "full_actions": True}])
def test_pettingzoos_own_tests(closing, any_game, settings):
    zoo = pytest.importorskip("pettingzoo.test")
    settings = any_game if "binary" in any_game else any_game | settings  # stones has no board
    zoo.api_test(closing(AECEnv(**settings)))
    zoo.seed_test(lambda: AECEnv(**settings))
    zoo.parallel_api_test(closing(ParallelEnv(**settings)))
    zoo.parallel_seed_test(lambda: ParallelEnv(**settings))
    zoo.state_test(closing(AECEnv(**settings)), closing(ParallelEnv(**settings)))
