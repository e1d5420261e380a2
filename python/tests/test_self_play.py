import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from players import by_sight, first_legal, untrained

import broadside
from broadside.parallel import ParallelEnv


@pytest.mark.parametrize("game", ["caribbean", "uttt"])
def test_rows_are_the_players_of_each_game(closing, game):
    settings = {"observation": "indices", "turn_limit": 6}
    envs = closing(broadside.VectorEnv(game, 4, self_play=True, autoreset_mode="SameStep", **settings))
    second = closing(ParallelEnv(game, **settings))
    observations, info = envs.reset(seed=10)
    want, _ = second.reset(seed=11)
    assert info["player"].tolist() == [0, 1, 0, 1]
    assert info["seed"].tolist() == [10, 10, 11, 11]
    while second.agents:
        np.testing.assert_array_equal(observations[2:], list(want.values()))
        actions = envs.action_space.sample(info["action_mask"])
        observations, *outcome, info = envs.step(actions)
        want, *wanted, infos = second.step(dict(zip(second.agents, actions[2:], strict=True)))
        np.testing.assert_equal([list(x[2:]) for x in outcome], [list(x.values()) for x in wanted])
    np.testing.assert_equal(list(info["final_obs"][2:]), list(want.values()))
    assert info["final_info"]["score"][3] == infos["player_1"]["score"]
    assert observations in envs.observation_space


def test_resetting_a_row_resets_its_game(closing):
    envs = closing(broadside.VectorEnv("uttt", 4, self_play=True, autoreset_mode=AutoresetMode.DISABLED))
    envs.step(first_legal(None, envs.reset(seed=[5, 9])[1]["action_mask"]))
    _, info = envs.reset(options={"reset_mask": np.array([False, False, False, True])})
    assert info["turn"].tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("own_side", [False, True])
def test_from_their_own_sides_one_policy_plays_both_alike(closing, own_side):
    settings = {"observation": "planes", "full_actions": True, "own_side": own_side, "turn_limit": 10}
    envs = closing(gymnasium.make_vec("Broadside/Caribbean-v0", 8, self_play=True, **settings))
    planes, info = envs.reset(seed=0)
    for turn in range(10):
        assert (planes[0::2] == planes[1::2]).all() == own_side
        planes, *_, info = envs.step(by_sight(planes, info["action_mask"][..., : 6 if turn % 2 else None]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"num_envs": 3}, "cannot be 3"), ({"num_envs": 2, "opponent": "rule"}, "takes no opponent")],
)
def test_self_play_refusals(settings, message):
    with pytest.raises(ValueError, match=message):
        broadside.VectorEnv(self_play=True, **settings)


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("caribbean", {"observation": "planes", "own_side": True}),
        ("uttt", {"observation": "features"}),
        ("stones", {"observation": "indices"}),
    ],
)
def test_a_callable_opponent_plays_as_in_self_play(closing, stones, game, settings, player):
    settings = settings | {"autoreset_mode": "Disabled", "binary": stones if game == "stones" else None}
    both = closing(broadside.VectorEnv(game, 12, self_play=True, **settings))
    one = closing(broadside.VectorEnv(game, 6, opponent=by_sight, player=player, workers=2, **settings))
    endings = []
    for envs, rows in ((both, slice(player, None, 2)), (one, slice(None))):
        (observations, info), total, over = envs.reset(seed=0), 0, False
        while not np.all(over):
            observations, rewards, over, _, info = envs.step(by_sight(observations, info["action_mask"]))
            total += rewards[rows]
            assert envs is both or (info["active"].any(-1) | over).all()
        endings.append((info["turn"][rows], info["result"][rows], total))
    np.testing.assert_allclose(*endings, atol=1e-5)


def test_each_game_draws_its_opponent_from_a_list(closing):
    model = broadside.Checkpoint.builtin("caribbean")
    choices, plays = ["rule", first_legal, model], []
    for opponent in (choices, *choices[:2], "policy,model=builtin"):
        envs = closing(broadside.VectorEnv("caribbean", 12, opponent=opponent, observation="indices"))
        _, info = envs.reset(seed=0)
        plays.append((info, [envs.step(np.ones((12, 3), int))[0] for _ in range(8)][-1]))
    (info, mixed), *pure = plays
    assert set(info["opponent"]) == {0, 1, 2}
    np.testing.assert_array_equal(mixed, [pure[drawn][1][i] for i, drawn in enumerate(info["opponent"])])
    assert closing(broadside.Env(opponent=choices)).reset(seed=5)[1]["opponent"] == info["opponent"][5]


def test_an_opponent_of_another_feature_set_follows_its_own(closing, stones):
    coarse = untrained(broadside.describe(feature_set="stones/coarse-1", binary=stones))
    env = closing(broadside.Env(opponent=coarse, player=1, observation="indices", binary=stones))
    (left,), info = env.reset(seed=0)
    assert env.action_space.n == 1024
    assert (4000 - left) % 100 == info["turn"] > 0  # each of its moves takes 100a + 1 stones


@pytest.mark.parametrize(
    ("opponent", "message"),
    [([], "is empty"), (["rule", None], "not None"), (["rule", ["flee"]], "must be"), (7, "not 7")],
)
def test_bad_opponents_are_named(opponent, message):
    with pytest.raises((ValueError, TypeError), match=message):
        broadside.Env(opponent=opponent)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda _, masks: 1 / 0, "division"),
        (lambda _, masks: masks, r"shape \(1,\), not int8 of shape \(1, 81\)"),
        (lambda _, masks: [0.5], "not float64"),
        (lambda _, masks: [81], "action 81"),
        (lambda _, masks: (np.zeros(1, int), None), "ragged tuple"),
    ],
)
def test_a_callable_that_fails_costs_no_game(closing, policy, message):
    env = closing(broadside.Env("uttt", opponent=policy))
    env.reset(seed=0)
    with pytest.raises((ZeroDivisionError, ValueError), match=message):
        env.step(40)
    assert env.batch.observe().turns().tolist() == [2]
    assert env.reset(seed=1)[1]["turn"] == 0


def test_a_callable_is_not_called_until_it_must_move(closing):
    calls = []
    env = closing(broadside.Env("uttt", player=1, opponent=lambda _, masks: calls.append(1) or [40]))
    assert not calls
    assert env.reset(seed=0)[1]["turn"] == len(calls) == 1


def test_the_default_opponent_of_a_fixed_start_varies_with_the_seed_and_repeats(closing):
    envs = closing(gymnasium.make_vec("Broadside/UTTT-v0", 16, player=1))
    first, again = (envs.reset(seed=0)[0] for _ in range(2))
    assert len(np.unique(first, axis=0)) > 1
    np.testing.assert_array_equal(first, again)
