"""A checkpoint's layers. The limits here are those of the Go package models."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import FormatError

LAYERS = ("embedding", "hidden", "output", "candidate", "score")
_MAX_FEATURES, _MAX_VALUES, _MAX_HIDDEN, _MAX_ACTIONS = 1 << 16, 512, 512, 1024

Floats = NDArray[np.float32]


@dataclass(eq=False)
class Layer:
    """A dense layer, `x @ matrix + bias`. The matrix is the transpose of a torch.nn.Linear's weight."""

    matrix: Floats  # (inputs, outputs)
    bias: Floats  # (outputs,), or empty in the two layers that score candidates
    values: int = 0  # how many of the inputs, the last ones, are real values


def encode_layer(name: str, layer: Layer) -> dict[str, Any]:
    inputs, outputs = layer.matrix.shape
    stored = {"name": name, "inputs": inputs, "outputs": outputs}
    stored |= {"matrix": layer.matrix.tobytes(), "bias": layer.bias.tobytes()}
    return stored | {"values": layer.values} if layer.values else stored


def decode_layer(stored: dict[str, Any]) -> Layer:
    matrix, bias = (
        np.frombuffer(x, "<f4").astype(np.float32) for x in (stored["matrix"], stored["bias"] or b"")
    )
    return Layer(matrix.reshape(stored["inputs"], stored["outputs"]), bias, stored.get("values", 0))


def check_layers(layers: dict[str, Layer]) -> None:
    if tuple(layers) not in (LAYERS[:3], LAYERS):
        raise FormatError("the layers candidate and score go together")
    for name, layer in layers.items():
        if layer.matrix.ndim != 2:
            raise FormatError(
                f"the {name} layer has a matrix of {layer.matrix.shape}: want (inputs, outputs)"
            )
        if not (np.isfinite(layer.matrix).all() and np.isfinite(layer.bias).all()):
            raise FormatError(f"the {name} layer holds NaN or infinity")
        most = min(len(layer.matrix), _MAX_VALUES) if name in ("embedding", "candidate") else 0
        if not (isinstance(layer.values, int | np.integer) and 0 <= layer.values <= most):
            raise FormatError(f"the {name} layer has {layer.values!r} real values: want 0 to {most}")
    embedding, candidate = layers["embedding"], layers.get("candidate")
    first, second, outputs = (layers[name].matrix.shape[1] for name in LAYERS[:3])
    shapes = {
        "embedding": ((len(embedding.matrix), first), (first,)),
        "hidden": ((first, second), (second,)),
        "output": ((second, outputs), (outputs,)),
    }
    fewest = 0 if embedding.values or candidate else 1
    sizes = [
        ("features", len(embedding.matrix) - embedding.values, fewest, _MAX_FEATURES, 1),
        ("units in the first layer", first, 32, _MAX_HIDDEN, 32),
        ("units in the second layer", second, 1, _MAX_HIDDEN, 1),
    ]
    if candidate is None:
        sizes.append(("actions", outputs - 1, 1, _MAX_ACTIONS, 1))
    else:
        shapes["candidate"] = (len(candidate.matrix), outputs - 1), (0,)
        shapes["score"] = (outputs - 1, 1), (0,)
        features, fewest = len(candidate.matrix) - candidate.values, 0 if candidate.values else 1
        sizes.append(("features for a candidate", features, fewest, _MAX_FEATURES, 1))
        sizes.append(("units in the scorer", outputs - 1, 32, _MAX_HIDDEN, 32))
    for name, (matrix, bias) in shapes.items():
        layer = layers[name]
        if (layer.matrix.shape, layer.bias.shape) != (matrix, bias):
            raise FormatError(
                f"the {name} layer has a matrix of {layer.matrix.shape} and a bias of {layer.bias.shape}: "
                f"want {matrix} and {bias}"
            )
    for what, size, least, limit, step in sizes:
        if size not in range(least, limit + 1, step):
            raise FormatError(f"the model has {size} {what}: want {least} to {limit}, in steps of {step}")
