import dataclasses
import json
from pathlib import Path

import msgpack
import numpy as np
import pytest
from players import layers, untrained

import broadside
from broadside import Checkpoint, FormatError, Layer
from broadside._checkpoint import _FORMAT


def made_elsewhere(name):
    return untrained(broadside.describe(name))


@pytest.mark.parametrize("game", ["caribbean", "shadows", "uttt"])
def test_go_evaluates_and_exports_a_network_made_here(run, tmp_path, game):
    made_elsewhere(game).save(tmp_path / "mine.msgpack")
    opponent = [] if game == "shadows" else ["random"]
    report = json.loads(
        run("eval", "-game", game, "-games", 6, "-json", "policy,model=mine.msgpack", *opponent)
    )
    assert (report["games"], any(report["faults"])) == (6, False)
    assert "func main()" in run("export", "-game", game, "-o", "-", "mine.msgpack")


@pytest.mark.parametrize("game", ["caribbean", "shadows"])
def test_forward_chooses_as_the_policy_agent_does(closing, game):
    model = Checkpoint.builtin(game)
    batch = closing(broadside.Batch(game, feature_set=model.feature_set))
    state, regrets = batch.observe(), []
    for _ in range(40):
        logits = np.where(state.mask(), model.forward(state.features())[0], -np.inf)
        chosen = np.array(batch.answers()[0]) == batch.advise("policy,model=builtin")[0]
        if state.active()[0, 0, 0]:
            own = logits[0, 0, 0]
            regrets.append((own.max() - own[chosen].max()) / own[np.isfinite(own)].std())
        state = batch.step(logits.argmax(-1)).state
    assert np.mean(regrets) < 0.15  # quantisation flips only close calls; a random choice is above 1


def test_the_first_format_survives_a_round_trip(tmp_path):
    original = Path(__file__).parents[2] / "models/testdata/format1.msgpack"
    Checkpoint.load(original).save(tmp_path / "best.msgpack")
    assert (tmp_path / "best.msgpack").read_bytes() == original.read_bytes()
    Checkpoint.load(tmp_path).hidden.matrix[0] += 1  # the arrays are the caller's to change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hidden": Layer(np.zeros((8, 32)), np.zeros(8))}, "hidden layer"),
        ({"hidden": Layer(np.full((32, 8), np.nan), np.zeros(8))}, "NaN"),
        (dict(zip(["embedding", "hidden"], layers(5, 40, 8), strict=True)), "steps of 32"),
        ({"discount": 2}, "discount"),
        ({"steps": 1.5}, "whole numbers"),
        ({"reward": [np.inf]}, "reward"),
        ({"game": ""}, "name its game"),
    ],
)
def test_a_bad_model_leaves_the_old_file(tmp_path, change, message):
    good, path = made_elsewhere("shadows"), tmp_path / "model.msgpack"
    good.save(path)
    before = path.read_bytes()
    with pytest.raises(FormatError, match=message):
        dataclasses.replace(good, **change).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_network_must_fit_its_game():
    with pytest.raises(FormatError, match="shadows needs"):
        Checkpoint.from_layers(broadside.describe("shadows"), *layers(5, 32, 8, 4), discount=1)


def test_damaged_files_are_refused_by_name(tmp_path):
    path = tmp_path / "model.msgpack"
    made_elsewhere("shadows").save(path)
    data = path.read_bytes()
    fields = msgpack.unpackb(data[16:])
    cases = [
        (b"", "cut short"),
        (data[:-1], "cut short"),
        (data + b"\n", "bytes follow"),
        (data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (b"PK" + data, "not a Broadside"),
        (data[:8] + b"\xff" * 8, "too large"),
        (dataclasses.replace(_FORMAT, version=3).pack(fields), "newer"),
    ]
    for junk in ([[]], b"x", {"name": 1}):
        cases += [(_FORMAT.pack(fields | {key: junk}), "") for key in fields]
    for content, message in cases:
        path.write_bytes(content)
        with pytest.raises(FormatError, match=rf"model\.msgpack: .*{message}"):
            Checkpoint.load(path)


@pytest.mark.filterwarnings("error")
def test_saving_keeps_what_it_did_not_write(tmp_path):
    model = made_elsewhere("shadows")
    for _ in range(2):
        model.save(tmp_path / "best.msgpack")
    trained = (tmp_path / "best.msgpack").read_bytes()
    (tmp_path / "settings.toml").touch()  # now that is a run's model
    (tmp_path / "notes.txt").write_text("notes")
    (tmp_path / "notes.txt.old").write_text("older notes")
    model.steps += 1
    for name, kept, content in (("best.msgpack", "old", trained), ("notes.txt", "old2", b"notes")):
        with pytest.warns(UserWarning, match=f"kept as {name}.{kept}"):
            model.save(tmp_path / name)
        assert (tmp_path / f"{name}.{kept}").read_bytes() == content
        assert Checkpoint.load(tmp_path / name).steps == 1
    assert (tmp_path / "notes.txt.old").read_text() == "older notes"
    with pytest.raises(IsADirectoryError):
        model.save(tmp_path)


def test_a_checkpoint_names_its_feature_set_and_may_have_1024_actions(closing, stones):
    for name in broadside.describe(binary=stones).feature_sets:
        model = untrained(broadside.describe(feature_set=name, binary=stones))
        assert broadside.evaluate(model, games=2, binary=stones)["faults"] == [0, 0]
        batch = closing(broadside.Batch(feature_set=model.feature_set, binary=stones))
        assert model.forward(batch.observe().features())[0].shape == batch.observe().mask().shape
    with pytest.raises(ValueError, match="feature_set='stones/coarse-1'"):
        model.forward(closing(broadside.Batch(binary=stones)).observe().features())
