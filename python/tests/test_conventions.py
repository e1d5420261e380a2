import dataclasses
import inspect
import pickle
import re
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

import broadside
from broadside.parallel import ParallelEnv

IDS = ["Broadside/Caribbean-v0", "Broadside/Shadows-v0", "Broadside/UTTT-v0"]


@pytest.mark.parametrize("env_id", IDS)
def test_every_mode_of_make_vec_gives_the_same_masks(closing, env_id):
    native = closing(gymnasium.make_vec(env_id, 2))
    _, info = native.reset(seed=3)
    actions = native.action_space.sample(info["action_mask"])
    want = [info["action_mask"], native.step(actions)[4]["action_mask"]]
    for mode in ("sync", "async"):
        envs = closing(gymnasium.make_vec(env_id, 2, mode))
        got = [envs.reset(seed=3)[1]["action_mask"], envs.step(actions)[4]["action_mask"]]
        np.testing.assert_array_equal(got, want, strict=True)
        assert envs.action_space == native.action_space


@pytest.mark.parametrize("env_id", IDS)
def test_sampling_draws_every_legal_action_and_no_other(closing, env_id):
    for env in (closing(gymnasium.make(env_id)), closing(gymnasium.make_vec(env_id, 2))):
        env.action_space.seed(0)
        mask = env.reset(seed=0)[1]["action_mask"]
        np.testing.assert_array_equal(env.action_masks().ravel(), mask.ravel())
        mask[..., 2::2] = mask[..., 12:] = 0
        drawn = np.array([env.action_space.sample(mask) for _ in range(200)])
        assert drawn[0] in env.action_space
        np.testing.assert_array_equal((drawn[..., None] == np.arange(mask.shape[-1])).any(0), mask)


def test_the_spaces_equal_gymnasiums_own_and_take_its_masks(closing):
    env = closing(broadside.Env())
    game, mask = env.batch.game, env.reset(seed=0)[1]["action_mask"]
    assert spaces.MultiDiscrete([len(game.actions)] * 3) == env.action_space
    assert env.observation_space == spaces.Box(0, np.float32([game.max_repeats] * 3), dtype=np.float32)
    assert env.action_space.sample(tuple(mask)) in env.action_space


def test_tight_bounds_hold_in_every_feature_set(closing, any_game):
    for name in broadside.describe(**any_game).feature_sets:
        envs = closing(broadside.VectorEnv(num_envs=64, self_play=True, feature_set=name, **any_game))
        envs.action_space.seed(0)
        (seen, info), high = envs.reset(seed=0), envs.single_observation_space.high
        for _ in range(100):
            observations, *_, info = envs.step(envs.action_space.sample(info["action_mask"]))
            np.maximum(seen, observations, out=seen)
        assert seen in envs.observation_space
        assert np.mean(high == 1) > 0.5


def test_the_state_joins_both_players_observations(closing):
    env = closing(ParallelEnv("caribbean", observation="planes"))
    observations, _ = env.reset(seed=1)
    assert env.state() in env.state_space
    np.testing.assert_array_equal(np.split(env.state(), 2), list(observations.values()))


@pytest.mark.parametrize("game", ["caribbean", "uttt"])
def test_features_have_names(game):
    described = broadside.describe(game)
    assert len(set(described.feature_names)) == described.features


def test_the_package_has_a_version():
    assert re.fullmatch(r"\d+\.\d+\.\d+", broadside.__version__)


def test_a_users_game_registers_and_is_its_programs_default(closing, stones, monkeypatch, tmp_path):
    monkeypatch.setattr(gymnasium.envs.registration, "registry", dict(gymnasium.registry))
    monkeypatch.chdir(stones.parent)
    assert broadside.register(binary=Path(stones.name), observation="indices") == "Broadside/Stones-v0"
    monkeypatch.chdir(tmp_path)
    env = closing(gymnasium.make("Broadside/Stones-v0", render_mode="ansi"))
    observation, info = env.reset(seed=0)
    assert (observation.tolist(), info["action_mask"].sum(), env.render()) == ([4000], 1024, "4000\n")
    with pytest.raises(ValueError, match="no planes"):
        env.batch.image()
    with pytest.raises(broadside.RequestError, match="want stones"):
        broadside.register("caribbean", binary=stones)
    monkeypatch.setenv("BROADSIDE_BIN", str(stones))
    assert broadside.describe().feature_sets == ["stones/1", "stones/coarse-1"]


def test_a_human_without_pygame_reads_every_step(closing, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygame", None)
    env = closing(gymnasium.make("Broadside/Shadows-v0", render_mode="human"))
    env.reset(seed=0)
    env.step(24)
    assert env.render() is None
    assert capsys.readouterr().out.count("jumps left") == 3


def test_a_human_with_pygame_sees_a_window(closing, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    env = closing(gymnasium.make("Broadside/UTTT-v0", render_mode="human"))
    env.reset(seed=0)
    shown = pygame.surfarray.array3d(pygame.display.get_surface())
    np.testing.assert_array_equal(shown.swapaxes(0, 1), env.batch.image())
    env.close()
    assert not pygame.display.get_init()


def test_a_human_with_pygame_and_no_screen_reads_text(closing, monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    pytest.importorskip("pygame")
    closing(gymnasium.make("Broadside/Shadows-v0", render_mode="human")).reset(seed=0)
    assert "jumps left" in capsys.readouterr().out


def test_pictures_show_rum_and_a_ship_under_a_cannonball(closing):
    batch = closing(broadside.Batch(views=["planes"], full_actions=True, game_options={"shipsPerPlayer": 1}))
    game, before = batch.game, batch.image()
    ship, ball = game.planes.index("own-ship-1"), game.planes.index("ball-1")
    ((y, x),) = np.argwhere(batch.observe().planes()[0, 0, ship])
    state = batch.step([[batch.actions.index(f"fire-{x}-{y}"), 0, 0], [0, 0, 0]]).state
    assert state.planes()[0, 0, ball, y, x]
    across, down = (round((axis + 1) * 24) for axis in game.centres(x, y))

    def count(picture, colour):
        return (picture == list(colour.to_bytes(3))).all(-1).sum()

    old, new = (
        picture[down - 10 : down + 11, across - 11 : across + 12] for picture in (before, batch.image())
    )
    assert count(new, game.colours[ship]) > count(new, game.colours[ball]) > 0
    assert not np.array_equal(old[10:19, 6:17], new[10:19, 6:17])  # 100 has become 99
    legend = before[round((game.centres(0, game.height)[1] + 1) * 24) :]
    assert all(count(legend, colour) for colour in game.colours if colour)
    assert before.shape[0] % 2 == before.shape[1] % 2 == 0


RELEASE_1 = {
    "Batch": "game games views auto_reset",
    "Batch.advise": "agent game player",
    "Batch.answers": "game player",
    "Batch.copy": "source target",
    "Batch.image": "game player",
    "Batch.reset": "seeds games",
    "Batch.step": "actions",
    "Batch.text": "game player",
    "Checkpoint": "game feature_set embedding hidden output reward discount league steps",
    "Checkpoint.builtin": "game binary",
    "Checkpoint.forward": "features",
    "Checkpoint.from_layers": "game embedding hidden output discount",
    "Checkpoint.load": "path",
    "Checkpoint.save": "path",
    "Env": "game observation render_mode",
    "Game": "name rules players units feature_set features max_active actions full_actions terms agents "
    "width height hexagonal planes colours",
    "Game.centres": "x y",
    "Layer": "matrix bias",
    "Step": "state rewards terminated truncated last",
    "VectorEnv": "game num_envs observation render_mode autoreset_mode max_episode_steps",
    "describe": "game binary",
    "find_binary": "binary",
    "parallel.ParallelEnv": "game observation render_mode",
    **{f"State.{name}": "" for name in ("games", "seeds", "turns", "scores", "results", "faults")},
    **{f"State.{name}": "" for name in ("active", "mask", "indices", "features", "planes")},
}


@pytest.mark.parametrize("name", RELEASE_1)
def test_release_1s_arguments_keep_their_names_and_order(name):
    found, wanted = broadside, RELEASE_1[name].split()
    for part in name.split("."):
        found = getattr(found, part)
    parameters = inspect.signature(found.__init__ if name.endswith("Env") else found).parameters
    assert [key for key in parameters if key in wanted] == wanted
    added = [x for key, x in parameters.items() if key not in [*wanted, "self", "settings"]]
    assert name == "Game" or all(x.default is not x.empty for x in added)  # only describe makes a Game


def test_release_1s_other_names_remain():
    errors = {"BinaryNotFoundError", "BroadsideError", "FormatError", "RequestError", "ServerError"}
    assert errors | {"ACTIVATION_LIMIT", "Settings"} <= set(broadside.__all__)
    settings = {"opponent", "player", "league", "game_options", "full_actions", "turn_limit", "weights"}
    assert settings | {"workers", "binary"} <= broadside.Settings.__annotations__.keys()
    assert dataclasses.replace(broadside.describe()) == broadside.describe("caribbean")


@pytest.mark.parametrize("name", ["env", "parallel"])
def test_release_1s_pickles_load(closing, name):
    env = closing(pickle.loads((Path(__file__).parent / f"testdata/{name}-1.pickle").read_bytes()))
    env.reset(seed=0)
    assert env.batch.game.name == "shadows"
