import json

import pytest


def test_tensorboard_reads_a_run_as_it_is_continued(run, tmp_path):
    accumulator = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    events = accumulator.EventAccumulator(str(tmp_path))
    for steps in (20_000, 40_000):
        run("train", "-game", "shadows", "-out", tmp_path, "-steps", steps, "-workers", 1)
        records = [json.loads(line) for line in (tmp_path / "metrics.jsonl").read_text().splitlines()]
        assert records[-1]["steps"] >= steps
        events.Reload()
        entropy = events.Scalars("train/entropy")
        assert [event.step for event in entropy] == [record["steps"] for record in records]
        assert [event.value for event in entropy] == pytest.approx([record["entropy"] for record in records])
        scores = [record["scores"]["solo"]["score"] for record in records if "scores" in record]
        assert [event.value for event in events.Scalars("score/solo")] == pytest.approx(scores)
