"""Games with three or four players, real values, candidates, and steps of one decision."""

import copy

import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence
from players import first_legal, layers

import broadside
from broadside import Checkpoint, Layer
from broadside.aec import AECEnv
from broadside.parallel import ParallelEnv


@pytest.fixture(params=["knockout", "swarm", "market", "darts", "pig"])
def toy(request, stones):
    return {"game": request.param, "binary": stones}


def untrained(game):
    inputs = game.features + game.values
    if not game.max_candidates:
        return Checkpoint.from_layers(game, *layers(inputs, 32, 8, len(game.actions) + 1), discount=1)
    scorer = [Layer(x.matrix * 3, ()) for x in layers(game.candidate.features + game.candidate.values, 32, 1)]
    return Checkpoint.from_layers(game, *layers(inputs, 32, 8, 33), *scorer, discount=1)


@pytest.mark.parametrize("observation", ["features", "indices"])
def test_gymnasiums_checks_pass(closing, toy, observation):
    env = closing(broadside.Env(observation=observation, opponent="random", **toy))
    check_env(env, skip_render_check=True)


@pytest.mark.parametrize("observation", ["features", "indices"])
def test_a_vector_environment_shows_what_single_ones_do(closing, toy, observation):
    settings = {"observation": observation, "opponent": "random", "player": 1, **toy}
    envs = closing(broadside.VectorEnv(num_envs=3, autoreset_mode="SameStep", **settings))
    env = closing(broadside.Env(**settings))
    envs.action_space.seed(0)
    (_, info), over = envs.reset(seed=5), False
    env.reset(seed=7)
    while not over:
        actions = envs.action_space.sample(info["action_mask"])
        observations, rewards, terminated, _, info = envs.step(actions)
        shown, reward, over, _, _ = env.step(actions[2])
        assert observations in envs.observation_space
        assert (rewards[2], terminated[2]) == (reward, over)
    assert data_equivalence(info["final_obs"][2], shown, exact=True)


def test_candidates_are_padded_and_masked(closing, stones):
    env = closing(broadside.Env("market", binary=stones, opponent="random"))
    assert env.action_space == spaces.Discrete(5)
    assert env.reset(seed=1)[1]["key"] == 0
    observation, reward, _, _, info = env.step(2)
    assert (reward, info["turn"], info["key"], info["action_mask"].tolist()) == (0, 0, 1, [1, 1, 1, 0, 0])
    names = np.array(env.batch.game.candidate.feature_names)
    offered = [names[row > 0].tolist() for row in observation["candidate_features"]]
    assert offered == [["amount-1"], ["amount-2"], ["amount-3"], [], []]


def test_real_values_lead_to_the_best_play(stones):
    def aim(observations, masks):
        landing = np.abs(observations["candidate_values"][..., 1])
        return np.where(masks, landing, np.inf).argmin(-1)

    report = broadside.evaluate(aim, ["random", first_legal], games=120, game="darts", binary=stones)
    assert report["interval"][0] > 0.7


def test_four_players_are_ranked_after_knock_outs(closing, stones):
    envs = closing(broadside.VectorEnv("knockout", 4, self_play=True, observation="indices", binary=stones))
    observations, info = envs.reset(seed=0)
    assert info["player"].tolist() == [0, 1, 2, 3]
    for loser in (2, 0, 3):
        cracked = observations[1, 0]
        observations, rewards, terminated, _, info = envs.step((cracked + (info["player"] != loser)) % 3)
        assert not info["active"][loser]
    assert terminated.all()
    assert (info["rank"].tolist(), info["result"].tolist()) == ([2, 0, 3, 1], [-1, 1, -1, -1])
    np.testing.assert_allclose(rewards, [-1 / 3, 1.1, -1, 1 / 3], atol=1e-6)


def test_a_copy_goes_on_from_any_step(closing, toy):
    env = closing(broadside.Env(opponent="random", **toy))
    env.action_space.seed(1)
    env.reset(seed=3)
    *_, over, _, info = env.step(0)
    twin = closing(copy.deepcopy(env))
    while not over:
        action = env.action_space.sample(info["action_mask"])
        *_, over, _, info = want = env.step(action)
        assert data_equivalence(twin.step(action), want, exact=True)


def test_pettingzoos_two_kinds_play_the_same_game(closing, toy):
    parallel, aec = closing(ParallelEnv(**toy)), closing(AECEnv(**toy))
    (_, infos), totals = parallel.reset(seed=2), dict.fromkeys(parallel.possible_agents, 0.0)
    while parallel.agents:
        actions = {agent: info["action_mask"].sum() // 2 for agent, info in infos.items()}
        _, rewards, *_, infos = parallel.step(actions)
        totals = {agent: total + rewards[agent] for agent, total in totals.items()}
        assert parallel.state() in parallel.state_space
    aec.reset(seed=2)
    for agent in aec.agent_iter():
        observation, reward, terminated, _, info = aec.last()
        assert observation in aec.observation_space(agent)
        totals[agent] -= reward
        aec.step(None if terminated else info["action_mask"].sum() // 2)
    assert list(totals.values()) == pytest.approx([0] * len(totals), abs=1e-5)


def test_pettingzoos_own_checks_pass(closing, toy):
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(closing(AECEnv(**toy)), num_cycles=50)
    checks.parallel_api_test(closing(ParallelEnv(**toy)), num_cycles=50)


def test_a_checkpoint_made_here_chooses_in_go_as_forward_does(closing, toy, tmp_path):
    untrained(broadside.describe(**toy)).save(tmp_path / "model.msgpack")
    model = Checkpoint.load(tmp_path / "model.msgpack")
    envs = closing(broadside.VectorEnv(num_envs=32, opponent="random", **toy))
    observations, info = envs.reset(seed=0)
    logits = model.forward(observations)[0]
    chosen = envs.batch.choices(model).actions.reshape(-1, 1)
    regrets = (
        np.where(info["action_mask"], logits, -np.inf).max(-1) - np.take_along_axis(logits, chosen, 1)[:, 0]
    )
    assert regrets.mean() < 0.1 * logits.std(-1).mean()  # quantisation flips only close calls


def test_a_checkpoint_must_fit_the_sets_candidates(stones):
    game = broadside.describe("darts", binary=stones)
    with pytest.raises(broadside.FormatError, match="5 layers"):
        Checkpoint.from_layers(game, *layers(2, 32, 8, 7), discount=1)
    with pytest.raises(broadside.FormatError, match=r"candidate layer .* bias"):
        Checkpoint.from_layers(game, *layers(2, 32, 8, 33), *layers(2, 32, 1), discount=1)


def test_stable_baselines_learns_from_candidates(closing, stones):
    algorithms = pytest.importorskip("stable_baselines3")
    envs = closing(broadside.sb3.VecEnv("market", 16, opponent="random", binary=stones))
    model = algorithms.PPO("MultiInputPolicy", envs, n_steps=64, batch_size=256, learning_rate=3e-3, seed=0)
    model.learn(12_000)

    def trained(observations, masks):
        return model.predict(observations, deterministic=True)[0]

    assert broadside.evaluate(trained, "random", games=40, game="market", binary=stones)["score"] > 0.8
