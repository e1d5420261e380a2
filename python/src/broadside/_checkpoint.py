"""Checkpoints as NumPy arrays. The limits here are those of the Go package models."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import FormatError
from ._files import write_file
from ._frame import HEADER_SIZE, Format
from ._game import Game
from ._server import StrPath, ask_once

ACTIVATION_LIMIT = 255 / 64
"""Where the ReLU of both hidden layers is clipped."""

_FORMAT = Format("checkpoint", b"BSCK", max_size=1 << 28)
_LAYERS = ("embedding", "hidden", "output")
_MAX_FEATURES, _MAX_HIDDEN, _MAX_ACTIONS, _MAX_TERMS = 1 << 16, 512, 1024, 8

Floats = NDArray[np.float32]


@dataclass(eq=False)
class Layer:
    """A dense layer, `x @ matrix + bias`. The matrix is the transpose of a torch.nn.Linear's weight."""

    matrix: Floats  # (inputs, outputs)
    bias: Floats  # (outputs,)


@dataclass(eq=False)
class Checkpoint:
    """A policy and value network, which is run once for each unit."""

    game: str
    feature_set: str
    embedding: Layer
    hidden: Layer
    output: Layer  # the compact actions' logits, then the value
    reward: list[float]  # the weights of the game's terms, in order, that the value was trained on
    discount: float
    league: int = 3
    steps: int = 0

    @classmethod
    def from_layers(
        cls, game: Game, embedding: Layer, hidden: Layer, output: Layer, *, discount: float
    ) -> Self:
        """Wrap a network that was trained elsewhere on the game's default reward."""
        made = cls(
            game.name, game.feature_set, embedding, hidden, output, list(game.terms.values()), discount
        )
        made._validate()
        ends, wanted = (len(embedding.matrix), len(output.bias)), (game.features, len(game.actions) + 1)
        if ends != wanted:
            raise FormatError(f"the network's inputs and outputs are {ends}, but {game.name} needs {wanted}")
        return made

    @classmethod
    def builtin(
        cls, game: str | None = None, *, feature_set: str | None = None, binary: StrPath | None = None
    ) -> Self:
        """Return the model that "builtin" names in the `broadside` program, or the one for a feature set."""
        data = ask_once(binary, "builtin", game=game, feature_set=feature_set)["checkpoint"]
        return cls._decode(data[:HEADER_SIZE], data[HEADER_SIZE:])

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a checkpoint, or a run folder's best one."""
        path = Path(path).expanduser()
        if path.is_dir():
            path /= "best.msgpack"
        try:
            with path.open("rb") as file:
                header = file.read(HEADER_SIZE)
                return cls._decode(header, file.read(_FORMAT.body_size(header) + 1))
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from None

    def save(self, path: StrPath) -> None:
        """Write the checkpoint atomically. On any error, a file that was there is left as it was.

        It replaces another checkpoint. Any other file, or one of a training run's own, is kept as NAME.old.
        """
        write_file(Path(path).expanduser().resolve(), self._encode(), _is_replaceable)

    def forward(self, features: ArrayLike) -> tuple[Floats, Floats]:
        """Return logits (..., actions) and values (...) for dense features, before quantisation."""
        x = np.asarray(features, np.float32)
        if x.shape[-1:] != self.embedding.matrix.shape[:1]:
            raise ValueError(
                f"got features of shape {x.shape}, but the model reads {len(self.embedding.matrix)}: "
                f"play with feature_set={self.feature_set!r}"
            )
        for layer in (self.embedding, self.hidden):
            x = np.clip(x @ layer.matrix + layer.bias, 0, ACTIVATION_LIMIT)
        x = x @ self.output.matrix + self.output.bias
        return x[..., :-1], x[..., -1]

    def _layers(self) -> dict[str, tuple[Floats, Floats]]:
        layers = zip(_LAYERS, (self.embedding, self.hidden, self.output), strict=True)
        return {name: (np.asarray(x.matrix, "<f4"), np.asarray(x.bias, "<f4")) for name, x in layers}

    def _encode(self) -> bytes:
        self._validate()
        layers = [
            {
                "name": name,
                "inputs": len(matrix),
                "outputs": len(bias),
                "matrix": matrix.tobytes(),
                "bias": bias.tobytes(),
            }
            for name, (matrix, bias) in self._layers().items()
        ]
        fields = {
            "game": self.game,
            "feature_set": self.feature_set,
            "league": self.league,
            "steps": self.steps,
            "discount": float(self.discount),
            "reward": [float(weight) for weight in self.reward],
            "layers": layers,
        }
        return _FORMAT.pack(fields)

    @classmethod
    def _decode(cls, header: bytes, body: bytes) -> Self:
        fields = _FORMAT.unpack(header, body)
        try:
            if (names := tuple(layer["name"] for layer in fields["layers"])) != _LAYERS:
                raise ValueError(f"its layers are {names}, not {_LAYERS}")
            layers: dict[str, Any] = dict(zip(_LAYERS, map(_decode_layer, fields["layers"]), strict=True))
            others = {key: fields[key] for key in ("game", "feature_set", "discount", "league", "steps")}
            if not isinstance(fields["reward"], list | None):
                raise TypeError("its reward is not a list")
            checkpoint = cls(**layers, **others, reward=[float(weight) for weight in fields["reward"] or ()])
            checkpoint._validate()
        except FormatError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise FormatError(f"the checkpoint is damaged: {error!r}") from None
        return checkpoint

    def _validate(self) -> None:
        sizes: list[int] = []
        for name, (matrix, bias) in self._layers().items():
            if matrix.ndim != 2 or bias.shape != matrix.shape[1:] or sizes[-1:] not in ([], [len(matrix)]):
                raise FormatError(
                    f"the {name} layer has a matrix of {matrix.shape} and a bias of {bias.shape}: "
                    f"want ({sizes[-1] if sizes else 'inputs'}, outputs) and (outputs,)"
                )
            if not (np.isfinite(matrix).all() and np.isfinite(bias).all()):
                raise FormatError(f"the {name} layer holds NaN or infinity")
            sizes[-1:] = matrix.shape
        features, hidden1, hidden2, outputs = sizes
        for what, size, step, limit in (
            ("features", features, 1, _MAX_FEATURES),
            ("units in the first layer", hidden1, 32, _MAX_HIDDEN),
            ("units in the second layer", hidden2, 1, _MAX_HIDDEN),
            ("actions", outputs - 1, 1, _MAX_ACTIONS),
        ):
            if size not in range(step, limit + 1, step):
                raise FormatError(f"the model has {size} {what}: want {step} to {limit}, in steps of {step}")
        if not all(isinstance(name, str) and name for name in (self.game, self.feature_set)):
            raise FormatError("the model does not name its game and feature set")
        if not all(isinstance(n, int | np.integer) and n >= 0 for n in (self.league, self.steps)):
            raise FormatError(
                f"the model's league and steps are {self.league!r} and {self.steps!r}: want whole numbers"
            )
        if not 0 <= self.discount <= 1:
            raise FormatError(f"the model's discount is {self.discount}, not from 0 to 1")
        if len(self.reward) > _MAX_TERMS or not np.isfinite(np.asarray(self.reward, np.float32)).all():
            raise FormatError(f"the model's reward is {self.reward}: want up to {_MAX_TERMS} finite weights")


def _decode_layer(stored: dict[str, Any]) -> Layer:
    matrix, bias = (np.frombuffer(stored[key], "<f4").astype(np.float32) for key in ("matrix", "bias"))
    return Layer(matrix.reshape(stored["inputs"], stored["outputs"]), bias)


def _is_replaceable(path: Path) -> bool:
    in_run = path.with_name("settings.toml").exists() or path.with_name("metrics.jsonl").exists()
    if in_run and (path.name == "best.msgpack" or path.match("checkpoint-*.msgpack")):
        return False
    try:
        Checkpoint.load(path)
    except FormatError:
        return False
    return True
