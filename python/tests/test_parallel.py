import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from broadside.parallel import ParallelEnv


def play(env, seed):
    observations, infos = env.reset(seed=seed)
    for i, agent in enumerate(env.agents):
        env.action_space(agent).seed(i)
    steps = [(observations, infos)]
    while env.agents:
        actions = {
            agent: env.action_space(agent).sample(steps[-1][-1][agent]["action_mask"]) for agent in env.agents
        }
        steps.append(env.step(actions))
    return steps


@pytest.mark.parametrize("game", ["caribbean", "shadows", "uttt"])
def test_games_repeat_and_every_agent_hears_everything(closing, game):
    env, twin = closing(ParallelEnv(game)), closing(ParallelEnv(game))
    for seed in (5, None):
        steps = play(env, seed)
        np.testing.assert_equal(steps, play(twin, seed))
        for step in steps:
            assert all(list(part) == env.possible_agents for part in step)
            assert all(step[0][agent] in env.observation_space(agent) for agent in env.possible_agents)
        assert all(steps[-1][2].values())
        with pytest.raises(ResetNeeded):
            env.step({})


def test_caribbean_is_zero_sum(closing):
    steps = play(closing(ParallelEnv()), 1)[1:]
    rewards = np.array([list(step[1].values()) for step in steps])
    assert rewards.any()
    np.testing.assert_allclose(rewards.sum(1), 0, atol=1e-6)


def test_each_action_reaches_its_own_player(closing):
    env = closing(ParallelEnv(observation="planes"))
    env.reset(seed=1)
    with pytest.raises(ValueError, match="player_1"):
        env.step({"player_0": [0, 0, 0]})
    wait, faster = ([env.batch.actions.index(name)] * 3 for name in ("wait", "faster"))
    env.step({"player_1": faster, "player_0": wait})
    assert "speed 0" in env.batch.text(player=0).partition("A at")[2].splitlines()[0]
    assert "speed 1" in env.batch.text(player=1).partition("A at")[2].splitlines()[0]


def test_only_the_mover_needs_an_action(closing):
    env = closing(ParallelEnv("uttt"))
    env.reset(seed=1)
    with pytest.raises(ValueError, match="player_0"):
        env.step({"player_1": 40})
    assert env.step({"player_0": 40})[4]["player_1"]["action_mask"].sum() == 8
