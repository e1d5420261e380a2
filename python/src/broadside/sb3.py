"""A native vector environment for Stable-Baselines3, and a network for its CnnPolicy that suits planes."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
from torch import nn

from ._adapter import Info
from ._observation import Observed
from ._vector import VectorEnv

__all__ = ["PlanesExtractor", "VecEnv"]


def _row_info(info: Info, row: int) -> Info:
    keys = (key for key in info if key[0] != "_" and info["_" + key][row])
    return {key: info[key][row] for key in keys}


class VecEnv(vec_env.VecEnv):
    """Many games in one server. It takes VectorEnv's arguments, and gives MaskablePPO its masks.

    A row's info is empty until its game ends. Then it has that game's last info and `terminal_observation`.
    """

    def __init__(self, game: str | None = None, num_envs: int | None = None, **settings: Any) -> None:
        self.vector = vector = VectorEnv(game, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **settings)
        self.batch = vector.batch
        super().__init__(vector.num_envs, vector.single_observation_space, vector.single_action_space)
        self.metadata = vector.metadata

    def reset(self) -> Observed:
        seeded = any(seed is not None for seed in self._seeds)
        observations, info = self.vector.reset(seed=self._seeds if seeded else None, options=self._options[0])
        self.reset_infos = [_row_info(info, row) for row in range(self.num_envs)]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.vector.step(self._actions)
        ended = terminated | truncated
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        finals, lasts = info.pop("final_info", None), info.pop("final_obs", None)
        for row in np.flatnonzero(ended).tolist():
            ending = {"terminal_observation": lasts[row], "TimeLimit.truncated": bool(truncated[row])}
            infos[row], self.reset_infos[row] = _row_info(finals, row) | ending, _row_info(info, row)
        return observations, rewards, ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self.vector.action_masks()

    def close(self) -> None:
        self.vector.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return (self.render_mode == "rgb_array" and self.vector.render()) or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Return the one vector environment's attribute, once for each row."""
        single = f"single_{attr_name}" if attr_name in ("observation_space", "action_space") else attr_name
        return [getattr(self.vector, single) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the rows are one environment, so an attribute can be set only for all of them")
        setattr(self.vector, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"a row has no method {method_name!r}: want action_masks or render")
        results = getattr(self.vector, method_name)(*args, **kwargs)
        return [None if results is None else results[row] for row in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class PlanesExtractor(BaseFeaturesExtractor):
    """Convolutions of 3 by 3 for CnnPolicy, whose default network needs a byte image of at least 36 by 36."""

    def __init__(
        self, observation_space: gymnasium.spaces.Box, features_dim: int = 128, channels: int = 16
    ) -> None:
        super().__init__(observation_space, features_dim)
        planes, height, width = observation_space.shape
        self.layers = nn.Sequential(
            nn.Conv2d(planes, channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(channels * height * width, features_dim),
            nn.ReLU(),
        )

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        features: torch.Tensor = self.layers(observations)
        return features
