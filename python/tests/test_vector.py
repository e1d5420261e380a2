import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import broadside

GAMES = 4


def assert_row(info, i, want):
    for key, value in want.items():
        assert info["_" + key][i]
        np.testing.assert_array_equal(info[key][i], value)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("env_id", "observation"),
    [
        ("Broadside/Caribbean-v0", "indices"),
        ("Broadside/Caribbean-v0", "planes"),
        ("Broadside/Shadows-v0", "features"),
    ],
)
def test_it_plays_as_single_environments_do(closing, env_id, observation, mode):
    settings = {"observation": observation, "turn_limit": 5}
    envs = closing(gymnasium.make_vec(env_id, GAMES, autoreset_mode=mode, workers=2, **settings))
    singles = [closing(gymnasium.make(env_id, **settings)) for _ in range(GAMES)]
    assert isinstance(envs, broadside.VectorEnv)
    envs.action_space.seed(0)
    observations, _ = envs.reset(seed=10)
    np.testing.assert_array_equal(observations, [env.reset(seed=10 + i)[0] for i, env in enumerate(singles)])
    waiting, endings = np.zeros(GAMES, bool), 0
    for _ in range(14):
        actions = envs.action_space.sample()
        observations, rewards, terminated, truncated, info = envs.step(actions)
        assert observations in envs.observation_space
        ended = terminated | truncated
        for i, env in enumerate(singles):
            if waiting[i]:
                (want, want_info), outcome = env.reset(seed=int(info["seed"][i])), [0, False, False]
            else:
                want, *outcome, want_info = env.step(actions[i])
            assert [rewards[i], terminated[i], truncated[i]] == outcome
            if ended[i] and mode == AutoresetMode.SAME_STEP:
                assert_row(info, i, {"final_obs": want})
                assert_row(info["final_info"], i, want_info)
                want, want_info = env.reset(seed=int(info["seed"][i]))
            np.testing.assert_array_equal(observations[i], want)
            assert_row(info, i, want_info)
        endings += ended.sum()
        if mode == AutoresetMode.NEXT_STEP:
            waiting = ended
        elif mode == AutoresetMode.DISABLED:
            _, info = envs.reset(options={"reset_mask": ended})
            for i in np.flatnonzero(ended):
                singles[i].reset(seed=int(info["seed"][i]))
    assert endings >= 2 * GAMES


def test_seeds(closing):
    envs = closing(broadside.VectorEnv("shadows", 2))
    assert envs.reset(seed=[7, 3])[1]["seed"].tolist() == [7, 3]
    later = envs.reset()[1]["seed"].tolist()
    assert envs.reset()[1]["seed"].tolist() != later
    envs.reset(seed=[7, 3])
    assert envs.reset()[1]["seed"].tolist() == later
    for seed in ([1], 1 << 63):
        with pytest.raises(ValueError, match="seeds"):
            envs.reset(seed=seed)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_wrappers_and_rendering(closing, mode):
    envs = gymnasium.make_vec(
        "Broadside/Caribbean-v0", 2, max_episode_steps=3, render_mode="ansi", autoreset_mode=mode
    )
    envs = closing(gymnasium.wrappers.vector.RecordEpisodeStatistics(envs))
    envs.reset(seed=0)
    first, second = envs.render()
    assert first != second
    infos = [envs.step(envs.action_space.sample())[4] for _ in range(3)]
    assert infos[-1]["episode"]["l"].tolist() == [3, 3]


def test_returned_arrays_are_the_callers_own(closing):
    envs, twin = (
        closing(broadside.VectorEnv("caribbean", 4, self_play=True, observation="indices")) for _ in range(2)
    )

    def arrays(env):
        *results, info = env.step(np.ones((4, 3), int))
        return [*results, *info.values()]

    envs.reset(seed=0)
    twin.reset(seed=0)
    kept = [arrays(envs) for _ in range(3)]
    for step in kept:
        for got, want in zip(step, arrays(twin), strict=True):
            np.testing.assert_array_equal(got, want)
            got[...] = 0  # would spoil a later array that shared its memory
