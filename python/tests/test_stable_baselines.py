import gymnasium
import numpy as np
import pytest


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
