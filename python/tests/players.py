"""Policies and networks that the tests share."""

import itertools

import numpy as np

from broadside import Checkpoint, Layer


def first_legal(observations, masks):
    return masks.argmax(-1)


def by_sight(observations, masks):
    """Pick a legal action by a hash of the observation, so that any change in it shows."""
    flat = observations.reshape(len(masks), -1).astype(np.int64)
    keys = flat @ (np.arange(flat.shape[1]) * 7919 % 1009 + 1) + 500
    ranks = keys.reshape(-1, *[1] * (masks.ndim - 2)) % masks.sum(-1)
    return (masks.cumsum(-1) > ranks[..., None]).argmax(-1)


def layers(*sizes):
    rng = np.random.default_rng(0)
    return [Layer(rng.normal(0, 0.2, (a, b)), rng.normal(0, 0.2, b)) for a, b in itertools.pairwise(sizes)]


def untrained(game, first=32, second=8):
    sizes = game.features, first, second, len(game.actions) + 1
    return Checkpoint.from_layers(game, *layers(*sizes), discount=0.99)
