"""Checkpoints as NumPy arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ._errors import FormatError
from ._files import write_file
from ._frame import HEADER_SIZE, Format
from ._game import Game
from ._layers import LAYERS, Floats, Layer, check_layers, decode_layer, encode_layer
from ._server import StrPath, ask_once

ACTIVATION_LIMIT = 255 / 64
"""Where every ReLU is clipped."""

_FORMAT = Format("checkpoint", b"BSCK", max_size=1 << 29, version=2)
_MAX_TERMS = 16


@dataclass(eq=False)
class Checkpoint:
    """A policy and value network, which is run once for each decision."""

    game: str
    feature_set: str
    embedding: Layer
    hidden: Layer
    output: Layer  # the compact actions' logits, or else the scorer's units, and then the value
    reward: list[float]  # the weights of the game's terms, in order, that the value was trained on
    discount: float
    league: int = 3
    steps: int = 0
    candidate: Layer | None = None  # from a candidate's inputs to the scorer's units, to which it is added
    score: Layer | None = None  # from those units, clipped, to the candidate's logit

    @classmethod
    def from_layers(
        cls,
        game: Game,
        embedding: Layer,
        hidden: Layer,
        output: Layer,
        candidate: Layer | None = None,
        score: Layer | None = None,
        *,
        discount: float,
    ) -> Self:
        """Wrap a network that was trained elsewhere on the game's default reward."""
        if bool(game.max_candidates) != (candidate is not None):
            raise FormatError(
                f"a network for {game.feature_set} has {5 if game.max_candidates else 3} layers"
            )
        if candidate is None:
            ends, wanted = len(output.bias), len(game.actions) + 1
        else:
            ends, wanted = len(candidate.matrix), game.candidate.features + game.candidate.values
            candidate = replace(candidate, values=game.candidate.values)
        if (len(embedding.matrix), ends) != (game.features + game.values, wanted):
            other = "outputs" if candidate is None else "inputs for a candidate"
            raise FormatError(
                f"the network's inputs and {other} are "
                f"{len(embedding.matrix), ends}, but {game.name} needs {game.features + game.values, wanted}"
            )
        embedding, reward = replace(embedding, values=game.values), list(game.terms.values())
        made = cls(
            game.name,
            game.feature_set,
            embedding,
            hidden,
            output,
            reward,
            discount,
            candidate=candidate,
            score=score,
        )
        made._validate()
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

    def forward(self, features: ArrayLike | Mapping[str, ArrayLike]) -> tuple[Floats, Floats]:
        """Return logits (..., actions) and values (...) before quantisation.

        It takes dense features, or the dict that an environment shows with `observation="features"`.
        """
        parts = features if isinstance(features, Mapping) else {"features": features}
        x = self._inputs(parts, "", self.embedding)
        for layer in (self.embedding, self.hidden):
            x = np.clip(x @ layer.matrix + layer.bias, 0, ACTIVATION_LIMIT)
        x = x @ self.output.matrix + self.output.bias
        if self.candidate is None or self.score is None:
            return x[..., :-1], x[..., -1]
        units = self._inputs(parts, "candidate_", self.candidate) @ self.candidate.matrix + x[..., None, :-1]
        return (np.clip(units, 0, ACTIVATION_LIMIT) @ self.score.matrix)[..., 0], x[..., -1]

    def _inputs(self, parts: Mapping[str, ArrayLike], prefix: str, layer: Layer) -> Floats:
        """Join the binary features and the real values that a layer reads."""
        arrays = []
        for kind, size in (("features", len(layer.matrix) - layer.values), ("values", layer.values)):
            array = np.asarray(parts.get(prefix + kind, ()), np.float32)
            if array.shape[-1:] != (size,):
                raise ValueError(
                    f"got {prefix}{kind} of shape {array.shape}, but the model reads {size}: "
                    f"play with feature_set={self.feature_set!r}"
                )
            if size:
                arrays.append(array)
        return np.concatenate(arrays, -1) if arrays else np.zeros(0, np.float32)

    def _layers(self) -> dict[str, Layer]:
        layers = {name: getattr(self, name) for name in LAYERS}
        return {
            name: Layer(np.asarray(x.matrix, "<f4"), np.asarray(x.bias, "<f4"), x.values)
            for name, x in layers.items()
            if x is not None
        }

    def _encode(self) -> bytes:
        self._validate()
        layers = [encode_layer(name, layer) for name, layer in self._layers().items()]
        fields = {
            "game": self.game,
            "feature_set": self.feature_set,
            "league": self.league,
            "steps": self.steps,
            "discount": float(self.discount),
            "reward": [float(weight) for weight in self.reward],
            "layers": layers,
        }
        # Version 2 adds real values and candidates. Every release reads a model that has neither.
        extended = self.embedding.values or self.candidate is not None
        return replace(_FORMAT, version=2 if extended else 1).pack(fields)

    @classmethod
    def _decode(cls, header: bytes, body: bytes) -> Self:
        fields = _FORMAT.unpack(header, body)
        try:
            names = tuple(layer["name"] for layer in fields["layers"])
            if names not in (LAYERS[:3], LAYERS):
                raise ValueError(f"its layers are {names}, not {LAYERS} or the first three of those")
            layers: dict[str, Any] = dict(zip(names, map(decode_layer, fields["layers"]), strict=True))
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
        check_layers(self._layers())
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


def _is_replaceable(path: Path) -> bool:
    in_run = path.with_name("settings.toml").exists() or path.with_name("metrics.jsonl").exists()
    if in_run and (path.name == "best.msgpack" or path.match("checkpoint-*.msgpack")):
        return False
    try:
        Checkpoint.load(path)
    except FormatError:
        return False
    return True
