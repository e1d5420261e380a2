import gymnasium
import numpy as np
import pytest

import broadside


def solved(model, env, deterministic, games=300):
    wins = []
    for seed in range(1_000_000, 1_000_000 + games):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            observation, _, over, _, info = env.step(
                model.predict(observation, deterministic=deterministic)[0]
            )
        wins.append(info["result"] == 1)
    return np.mean(wins)


def test_ppo_learns_shadows(closing):
    sb3 = pytest.importorskip("stable_baselines3")
    env = closing(gymnasium.make("Broadside/Shadows-v0"))
    model = sb3.PPO(
        "MlpPolicy", env, n_steps=512, batch_size=256, n_epochs=6, learning_rate=3e-3, gae_lambda=0.5, seed=0
    )
    before = solved(model, env, deterministic=False)
    after = solved(model.learn(15_000), env, deterministic=True)
    print(f"solved {before:.2f} before and {after:.2f} after")
    assert before < 0.75
    assert after > 0.9


def test_the_native_vec_env_steps_as_dummy_vec_env_does(closing):
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    settings = {"turn_limit": 3, "render_mode": "rgb_array"}
    native = closing(broadside.sb3.VecEnv("caribbean", 2, **settings))
    dummy = closing(vec_env.DummyVecEnv([lambda: broadside.Env("caribbean", **settings)] * 2))
    seen = []
    for envs in (native, dummy):
        envs.seed(5)
        first = envs.reset(), envs.env_method("action_masks"), envs.render(), envs.reset_infos[1]
        *_, (_, rewards, ended, infos) = (envs.step(np.ones((2, 3), int)) for _ in range(3))
        seen.append((first, rewards, ended, infos, envs.get_attr("action_space"), envs.has_attr("nothing")))
    np.testing.assert_equal(*seen)


def test_maskable_ppo_never_plays_an_illegal_move(closing):
    contrib = pytest.importorskip("sb3_contrib")
    for game, settings in (("uttt", {"opponent": "random"}), ("caribbean", {"self_play": True})):
        envs = closing(broadside.sb3.VecEnv(game, 4, **settings))
        legal, step_async = [], envs.step_async

        def watch(actions, envs=envs, legal=legal, step_async=step_async):
            masks = envs.action_masks().reshape(*actions.shape, -1)
            legal.append(np.take_along_axis(masks, actions[..., None], -1).all())
            step_async(actions)

        envs.step_async = watch
        contrib.MaskablePPO("MlpPolicy", envs, n_steps=48, n_epochs=1, seed=0).learn(192)
        assert legal == [True] * 48
