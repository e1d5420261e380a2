import html
import json
import re
import shlex

import numpy as np
import pytest
from players import by_sight, first_legal

import broadside
from broadside import Checkpoint, Layer


def results(report):
    timed = ("players", "late", "turns", "peak_memory_mb")
    return {key: value for key, value in report.items() if key not in timed and not key.endswith("_ms")}


def always_first_legal(name):
    """A checkpoint that plays as first_legal does, even once quantised."""
    game = broadside.describe(name)
    sizes = [(game.features, 32), (32, 8), (8, len(game.actions) + 1)]
    layers = [Layer(np.zeros(size), np.zeros(size[1])) for size in sizes]
    layers[2].bias -= np.arange(sizes[2][1]) / 8
    return Checkpoint.from_layers(game, *layers, discount=1)


@pytest.mark.parametrize(("game", "opponent"), [("caribbean", "flee"), ("uttt", "random"), ("shadows", None)])
def test_a_callable_gets_the_report_that_eval_gives_its_twin(run, tmp_path, game, opponent):
    always_first_legal(game).save(tmp_path / "twin.msgpack")
    flags = ["-json", "-game", game, "-games", 21, "-seed", 7, "-timeout", "1m", "-save", "go"]
    want = json.loads(run("eval", *flags, "policy,model=twin.msgpack", *filter(None, [opponent])))
    got = broadside.evaluate(
        first_legal, opponent, 21, game=game, seed=7, timeout=60, save=tmp_path / "python"
    )
    assert list(got) == list(want)
    assert results(got) == results(want)
    assert got["players"][0] == "first_legal"
    for saved in (tmp_path / "go").iterdir():
        theirs, ours = (json.loads(x.read_text()) for x in (saved, tmp_path / "python" / saved.name))
        assert ours["turns"] == theirs["turns"]
    assert results(broadside.evaluate(always_first_legal(game), opponent, 21, seed=7)) == results(want)


@pytest.mark.parametrize(
    "settings", [{}, {"observation": "indices"}, {"observation": "planes", "full_actions": True}]
)
def test_a_policy_gets_the_vector_environments_arrays(closing, settings):
    envs, sizes = closing(broadside.VectorEnv(**settings)), []
    mask = envs.reset()[1]["action_mask"]

    def policy(observations, masks):
        assert observations[0] in envs.single_observation_space
        assert (masks.shape[1:], masks.dtype) == (mask.shape[1:], mask.dtype)
        sizes.append(len(observations))
        return masks.argmax(-1)

    assert broadside.evaluate(policy, "rule", games=12, **settings)["games"] == 12
    assert max(sizes) == 6


def test_a_seeded_policy_repeats_with_any_number_of_workers():
    def play(workers):
        rng = np.random.default_rng(0)

        def policy(_, masks):
            return (rng.random(masks.shape) * masks).argmax(-1)

        return results(broadside.evaluate(policy, by_sight, 300, game="uttt", workers=workers))

    assert play(1) == play(3)


def test_an_outside_opponent_plays_and_an_illegal_move_is_a_fault(capsys):
    command = f"exec:{shlex.quote(broadside.find_binary())} bot -game uttt random"
    report = broadside.evaluate(lambda _, masks: np.full(len(masks), 40), command, 2, game="uttt", timeout=60)
    assert (report["faults"], report["score"]) == ([2, 0], 0)
    assert "4 4 is not a valid move" in capsys.readouterr().err


def test_a_policys_exception_ends_the_match():
    with pytest.raises(ZeroDivisionError):
        broadside.evaluate(lambda *_: 1 / 0, "rule", games=10**9)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": 0}, "0 games"),
        ({"games": 1e3}, "games must be an integer"),
        ({"opponent": 3}, "a player must be"),
        ({"opponent": ["rule", "flee"]}, "3 agents for the 2 players"),
        ({"opponent": "nobody"}, "unknown agent"),
        ({"game": "shadows", "opponent": "random"}, "no opponent"),
        ({"observation": "pixels"}, "unknown observation"),
        ({"losses": True}, "needs a folder"),
        ({"league": 9}, "no league 9"),
        ({"game": "uttt", "openings": 500}, "opening"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        broadside.evaluate(first_legal, **settings)


def test_replays_are_added_to_a_folder_and_display_as_the_viewers_page(run, tmp_path):
    (tmp_path / "game-00001.json").write_text("mine")
    broadside.evaluate(first_legal, "rule", games=1, save=tmp_path)
    assert (tmp_path / "game-00001.json").read_text() == "mine"
    path = tmp_path / "game-00001-2.json"
    assert "verified" in run("replay", "-verify", path)
    (framed,) = re.findall(r'srcdoc="([^"<]*)"></iframe>$', broadside.Replay(path)._repr_html_())
    assert (
        html.unescape(framed)
        == run("replay", "-o", "-", path)
        != broadside.Replay(path, model="builtin").html
    )
    with pytest.raises(broadside.FormatError, match=r"game-00001\.json"):
        broadside.Replay(tmp_path / "game-00001.json")
    with pytest.raises(FileNotFoundError):
        broadside.Replay(tmp_path / "nothing.json")
