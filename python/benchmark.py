"""The speed of the vector environment and of the batched expert: python python/benchmark.py [NAME...]

It does the work of the Go benchmarks Batch and SelfPlay in env/gym, and AgentAlone in cli/internal/server.
Under `taskset -c 0`, Python and its server share one core.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import broadside

GAMES = 256


def cycling_actions(players: int) -> list[NDArray[np.int64]]:
    return [(np.arange(GAMES * players * 3).reshape(-1, 3) + turn) % 6 for turn in range(6)]


def steps(players: int, turns: int = 1000, **settings: Any) -> str:
    envs = broadside.VectorEnv("caribbean", GAMES * players, feature_set="caribbean/1", **settings)
    envs.reset(seed=0)
    actions, start = cycling_actions(players), time.perf_counter()
    for turn in range(turns):
        envs.step(actions[turn % 6])
    seconds = time.perf_counter() - start
    envs.close()
    return f"{turns * GAMES / seconds:,.0f} steps/s"


def decisions(agent: str, turns: int) -> str:
    with broadside.Batch("caribbean", GAMES) as batch:
        batch.choices(agent, [])  # reads the model
        actions, seconds = cycling_actions(2), 0.0
        for turn in range(turns):
            start = time.perf_counter()
            batch.choices(agent)
            seconds += time.perf_counter() - start
            batch.step(actions[turn % 6].reshape(GAMES, 2, 3))
    return f"{turns * GAMES * 2 / seconds:,.0f} decisions/s"


BENCHMARKS: dict[str, Callable[[], str]] = {}
for view in ("indices", "features", "planes"):
    BENCHMARKS[f"batch/{view}"] = partial(steps, 1, opponent="random", observation=view)
    BENCHMARKS[f"self-play/{view}"] = partial(steps, 2, self_play=True, observation=view)
BENCHMARKS["same-step self-play/indices"] = partial(
    BENCHMARKS["self-play/indices"], autoreset_mode="SameStep"
)
for text, count in (("rule", 100), ("policy,model=builtin", 100), ("heuristic,iters=4", 4)):
    BENCHMARKS[f"choices/{text}"] = partial(decisions, text, count)

if __name__ == "__main__":
    for name, measure in BENCHMARKS.items():
        if any(wanted in name for wanted in sys.argv[1:] or [""]):
            print(f"{name:32}{measure()}")
