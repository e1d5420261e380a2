"""PyTorch's speed at the learner's work, on one thread: python python/benchmark_learner.py

It has the network, the batch and the loss of the Go benchmark Update in train/internal/learner.
"""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

import broadside

ROWS, HIDDEN1, HIDDEN2 = 1024, 96, 48


def experience() -> tuple[Tensor, Tensor]:
    """Return the dense features and the legal actions of some decisions in games of random moves."""
    rng, features, masks = np.random.default_rng(1), [], []
    with broadside.Batch("caribbean", 8, feature_set="caribbean/1") as batch:
        for _ in range(60):
            state = batch.observe()
            due = state.mask().sum(-1) > 1
            features.append(state.features()[due])
            masks.append(state.mask()[due])
            batch.step((rng.random(state.mask().shape) * state.mask()).argmax(-1))
    rows = rng.choice(sum(map(len, masks)), ROWS, replace=False)
    return torch.from_numpy(np.concatenate(features)[rows]), torch.from_numpy(np.concatenate(masks)[rows])


def rate(features: Tensor, legal: Tensor, embed: Callable[[Tensor], Tensor]) -> float:
    """Return the decisions a second that PPO learns from, given a way to multiply the features by a table."""
    table = nn.Parameter(0.1 * torch.randn(features.shape[1], HIDDEN1))
    bias, clip = nn.Parameter(torch.zeros(HIDDEN1)), nn.Hardtanh(0, broadside.ACTIVATION_LIMIT)
    rest = nn.Sequential(clip, nn.Linear(HIDDEN1, HIDDEN2), clip, nn.Linear(HIDDEN2, legal.shape[1] + 1))
    optimiser = torch.optim.AdamW([table, bias, *rest.parameters()], lr=1e-5, fused=True)
    taken, played = torch.multinomial(legal.float(), 1), -legal.sum(1).log()
    advantages, returns = torch.randn(2, ROWS)
    times = []
    for _ in range(500):
        start = time.perf_counter()
        output = rest(embed(table) + bias)
        logs = output[:, :-1].masked_fill(~legal, -60).log_softmax(1)
        ratio = (logs.gather(1, taken)[:, 0] - played).exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(0.8, 1.2) * advantages)
        loss = 0.75 * (output[:, -1] - returns) ** 2 - gain + 0.3 * (logs.exp() * logs).sum(1)
        optimiser.zero_grad()
        loss.sum().backward()
        optimiser.step()
        times.append(time.perf_counter() - start)
    return ROWS / float(np.median(times))


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    features, legal = experience()
    counts = features.long()
    indices = torch.arange(counts.shape[1]).repeat(ROWS).repeat_interleave(counts.flatten())
    offsets = counts.sum(1).cumsum(0) - counts.sum(1)
    embeddings: dict[str, Callable[[Tensor], Tensor]] = {
        "embedding_bag": lambda table: nn.functional.embedding_bag(indices, table, offsets, mode="sum"),
        "dense product": lambda table: features @ table,
    }
    for name, embed in embeddings.items():
        print(f"{name:16}{rate(features, legal, embed):,.0f} decisions/s")


if __name__ == "__main__":
    main()
