import copy
import pickle
import shlex

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from players import by_sight, first_legal

import broadside


def play_on(env, info, steps):
    played = []
    for _ in range(steps):
        played.append(env.step(env.action_space.sample(info["action_mask"])))
        info = played[-1][4]
        if isinstance(env, gymnasium.Env) and (played[-1][2] or played[-1][3]):
            played.append(env.reset())
            info = played[-1][1]
    return played, info


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("vector", [False, True])
def test_a_copy_goes_on_from_the_same_position(closing, any_game, vector, clone):
    settings = any_game | {"observation": "indices", "turn_limit": 20}
    env = closing(broadside.VectorEnv(num_envs=3, **settings) if vector else broadside.Env(**settings))
    _, info = play_on(env, env.reset(seed=1)[1], 3)
    twin = closing(clone(env))
    want = play_on(env, info, 30)
    env.close()
    np.testing.assert_equal(play_on(twin, info, 30), want)


@pytest.mark.parametrize("opponent", ["heuristic,iters=1", "exec:{} bot rule", by_sight, ["rule", "flee"]])
def test_opponents_play_on_alike_in_a_copy(closing, opponent):
    if isinstance(opponent, str):
        opponent = opponent.format(shlex.quote(broadside.find_binary()))
    env = closing(gymnasium.make("Broadside/Caribbean-v0", opponent=opponent, max_episode_steps=99))
    _, info = play_on(env, env.reset(seed=4)[1], 10)
    twin = closing(copy.deepcopy(env))
    np.testing.assert_equal(play_on(twin, info, 15), play_on(env, info, 15))


def test_a_large_batch_pickles(closing):
    batch = closing(broadside.Batch("shadows", 1100))
    want = batch.step(np.arange(1100) % 49).state
    np.testing.assert_array_equal(
        closing(pickle.loads(pickle.dumps(batch))).observe().indices(), want.indices()
    )


def test_a_closed_environment_pickles_as_a_new_one(closing):
    envs = broadside.VectorEnv("shadows", 2, observation="indices")
    want = envs.reset(seed=3)
    envs.close()
    np.testing.assert_equal(closing(pickle.loads(pickle.dumps(envs))).reset(seed=3), want)


def test_restoring_repeats_a_game_and_knows_when_it_is_over(closing):
    env = closing(broadside.Env("uttt", opponent="random"))
    start = env.reset(seed=2)
    before = env.snapshot()
    want = env.step(40)
    assert env.step(40)[1:3] == (-1, True)  # an illegal move loses
    after = env.snapshot()
    np.testing.assert_equal(env.restore(before), start)
    np.testing.assert_equal(env.step(40), want)
    assert env.restore(after)[1]["result"] == -1
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_snapshot_fits_any_batch_of_its_game(closing):
    env = closing(broadside.Env(full_actions=True, game_options={"shipsPerPlayer": 2}, league=2, player=1))
    played, _ = play_on(env, env.reset(seed=3)[1], 9)
    batch = closing(broadside.Batch("caribbean", 4))
    state = batch.restore(env.snapshot(), [3, 1])
    np.testing.assert_array_equal(state.features()[:, 1], [played[-1][0]] * 2)
    assert batch.observe().turns().tolist() == [0, 9, 0, 9]
    assert batch.restore(batch.snapshots([1, 0]), [0, 1]).turns().tolist() == [9, 0]


def test_bad_snapshots_change_nothing(closing):
    batch = closing(broadside.Batch("uttt", 2))
    good, foreign = batch.snapshot(), closing(broadside.Batch("shadows")).snapshot()
    batch.step([[40, 0], [40, 0]])
    for snapshots, message in [
        ([good, foreign], 'of "shadows"'),
        ([good, good[:-1]], "cut short"),
        ([good] * 3, "3 snapshots for 2"),
        ("text", "which is bytes"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            batch.restore(snapshots)
    assert batch.observe().turns().tolist() == [1, 1]


def test_a_step_can_play_some_games_only(closing):
    batch = closing(broadside.Batch("caribbean", 4, turn_limit=2, views=["features", "planes"]))
    assert batch.step(np.ones((2, 2, 3), int), [3, 1]).state.games().tolist() == [3, 1]
    step = batch.step(np.ones((2, 2, 3), int), np.array([True, False, False, True]))
    assert (step.truncated.tolist(), step.last.games().tolist()) == ([False, True], [3])
    nothing = batch.step([], []).state
    assert [len(x) for x in (nothing.mask(), nothing.indices(), nothing.features(), nothing.planes())] == [
        0
    ] * 4
    for games, message in [
        ([1, 1], "twice"),
        ([1, 4], "no game 4"),
        ([1], "shape"),
        ([True, False], "booleans"),
    ]:
        with pytest.raises(ValueError, match=message):
            batch.step(np.ones((2, 2, 3), int), games)
    assert batch.observe().turns().tolist() == [1, 1, 0, 0]


def test_a_copied_game_is_followed_by_its_own_seeds(closing):
    batch = closing(broadside.Batch("caribbean", 2, turn_limit=1))
    batch.copy(0, 1)
    assert len(set(batch.step(np.zeros((2, 2, 3), int)).state.seeds())) == 2


@pytest.mark.parametrize(
    ("game", "agent", "settings"),
    [
        ("caribbean", "rule", {"full_actions": True, "own_side": True}),
        ("caribbean", "policy,model=builtin:caribbean/1", {"workers": 2, "feature_set": "caribbean/1"}),
        ("uttt", "tree,model=none,iters=30", {}),
    ],
)
def test_following_an_agents_choices_plays_its_game(closing, game, agent, settings):
    both = closing(broadside.Batch(game, 3, auto_reset="never", **settings))
    one = closing(broadside.Batch(game, 3, auto_reset="never", opponent=agent, **settings))
    for batch in (both, one):
        state, over = batch.observe(), False
        while not np.all(over):
            actions, exact = batch.choices(agent)
            np.testing.assert_array_equal(batch.choices(agent, [2, 0]).actions, actions[[2, 0]])
            legal = np.take_along_axis(state.mask(), actions[..., None], -1)[..., 0]
            assert legal[~np.broadcast_to(over, 3)].all()
            assert not exact[~state.active()].any()
            state, _, over, *_ = batch.step(actions)
    assert both.snapshots() == one.snapshots()


def test_an_order_outside_the_compact_set_gets_the_nearest(closing):
    batch, inexact = closing(broadside.Batch("caribbean", game_options={"shipsPerPlayer": 3})), 0
    orders = closing(broadside.Batch("caribbean", game_options={"shipsPerPlayer": 3}, full_actions=True))
    for _ in range(30):
        orders.restore(batch.snapshot())
        (actions, exact), said = batch.choices("hoard"), orders.choices("hoard").actions[0, 0]
        for unit, name in enumerate(np.array(orders.actions)[said]):
            if name.startswith("fire") and not exact[0, 0, unit]:
                legal = np.flatnonzero(batch.observe().mask()[0, 0, unit])
                shots = {a: line for a in legal if (line := batch.answers()[unit][a]).startswith("FIRE")}
                aim = np.array(name.split("-")[1:], int)
                misses = {
                    a: np.square(np.array(line.split()[1:], int) - aim).sum() for a, line in shots.items()
                }
                assert actions[0, 0, unit] == min(misses, key=misses.get, default=0)
                inexact += bool(misses)
        batch.step(actions)
    assert inexact


def test_choices_refuses_what_is_not_built_in(closing):
    batch = closing(broadside.Batch())
    for agent, message in [
        (first_legal, "built-in agent"),
        ("exec:bot", "outside"),
        ("nobody", "unknown agent"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            batch.choices(agent)
