import pickle
import shlex
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import broadside

IDS = ["Broadside/Caribbean-v0", "Broadside/Shadows-v0", "Broadside/UTTT-v0"]


def play(env, seed):
    """Play legal actions at random, and return every step."""
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed)
    steps = []
    while not steps or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(env.action_space.sample(info["action_mask"])))
        info = steps[-1][4]
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize(
    "settings", [{}, {"observation": "indices"}, {"observation": "planes", "full_actions": True}]
)
def test_check_env(closing, monkeypatch, env_id, settings):
    monkeypatch.setitem(sys.modules, "pygame", None)  # the check renders for a human, and pygame warns
    check_env(closing(gymnasium.make(env_id, **settings)).unwrapped)


@pytest.mark.parametrize("env_id", IDS)
def test_whole_games_stay_in_their_spaces_and_pay_their_result(closing, env_id):
    terms = broadside.describe(gymnasium.spec(env_id).kwargs["game"]).terms
    env = closing(gymnasium.make(env_id, weights=dict.fromkeys(terms, 0) | {"win": 1}))
    for seed in range(5):
        steps = play(env, seed)
        assert all(step[0] in env.observation_space for step in steps)
        assert sum(step[1] for step in steps) == steps[-1][4]["result"]
        assert steps[-1][2:4] == (True, False)
        with pytest.raises(ResetNeeded):
            env.step(env.action_space.sample())


def test_an_outside_opponent_plays_as_the_built_in_one(closing):
    command = f"exec:{shlex.quote(broadside.find_binary())} bot rule"
    games = [play(closing(broadside.Env(opponent=agent, player=1)), 3) for agent in ("rule", command)]
    np.testing.assert_equal(*games)


def test_an_opponent_that_crashes_forfeits(closing):
    env = closing(broadside.Env(opponent=f"exec:{shlex.quote(broadside.find_binary())} bot nobody"))
    info = play(env, 1)[-1][4]
    assert info["result"] == 1
    assert "unknown agent" in info["fault"]


def test_turn_limit_truncates_and_options_set_the_fleet(closing):
    env = closing(broadside.Env(turn_limit=3, game_options={"shipsPerPlayer": np.int64(2)}))
    steps = play(env, 0)
    assert [step[2:4] for step in steps] == [(False, False), (False, False), (False, True)]
    info = steps[-1][4]
    assert info["active"].tolist() == [True, True, False]
    assert np.flatnonzero(info["action_mask"][2]).tolist() == [0]
    np.testing.assert_array_equal(env.action_masks(), np.concatenate(info["action_mask"]))


def test_rendering_shows_each_ship_where_the_planes_have_it(closing):
    env = closing(broadside.Env(observation="planes", render_mode="rgb_array"))
    planes, _ = env.reset(seed=4)
    game = env.batch.game
    plane = game.planes.index("own-ship-1")
    ((y, x),) = np.argwhere(planes[plane])
    across, down = (round((axis + 1) * 24) for axis in game.centres(x, y))
    assert env.render()[down, across].tobytes() == game.colours[plane].to_bytes(3)
    assert f"A at {x} {y}," in env.batch.text()


def test_a_pickled_environment_has_its_own_server(closing):
    env = closing(broadside.Env("shadows", observation="indices"))
    twin, steps = closing(pickle.loads(pickle.dumps(env))), play(env, 2)
    env.close()
    np.testing.assert_equal(play(twin, 2), steps)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"opponent": "nobody"}, "unknown agent"),
        ({"opponent": None}, "needs an opponent"),
        ({"game": "shadows", "opponent": "random"}, "one player"),
        ({"observation": "pixels"}, "unknown observation"),
        ({"render_mode": "film"}, "unknown render_mode"),
        ({"leage": 2}, "unknown setting 'leage'"),
        ({"league": 9}, "no league 9"),
        ({"league": "3"}, "league must be"),
        ({"game_options": {"shipsPerPlayer": 1.5}}, "game_options must be"),
        ({"weights": {"gold": 1}}, "unknown reward term"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        broadside.Env(**settings)


@pytest.mark.parametrize("action", [[0, 0], [0.5, 0, 0], [0, 0, -1], [0, 0, 999], [0, 0, 1 << 32], None])
def test_a_bad_action_costs_no_turn(closing, action):
    env = closing(broadside.Env())
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert env.step([0, 0, 0])[4]["turn"] == 1
