"""The frame around every file and message: magic, version, length, CRC-32, then msgpack."""

import os
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgpack
import numpy as np

from ._errors import FormatError

_HEADER = struct.Struct("<4sIII")
HEADER_SIZE = _HEADER.size
_CHECKED = HEADER_SIZE - 4  # the checksum covers all of the header but itself


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"cannot send or store {value!r}")


@dataclass(frozen=True)
class Format:
    name: str
    magic: bytes
    max_size: int
    version: int = 1
    verified: bool = True  # whether reading works out the checksum

    def pack(self, fields: dict[str, Any]) -> bytes:
        # Go reads a float32 field only from a single float.
        body: bytes = msgpack.packb(fields, default=_plain, use_single_float=True)
        start = _HEADER.pack(self.magic, self.version, len(body), 0)[:_CHECKED]
        return _HEADER.pack(self.magic, self.version, len(body), zlib.crc32(body, zlib.crc32(start))) + body

    def check_magic(self, start: bytes) -> None:
        if not self.magic.startswith(start[:4]):
            raise FormatError(f"not a Broadside {self.name}: it starts with {start[:4]!r}")

    def body_size(self, header: bytes) -> int:
        self.check_magic(header)
        if len(header) < HEADER_SIZE:
            raise self._refuse("cut short: it ends inside its header")
        size: int = _HEADER.unpack(header)[2]
        if size > self.max_size:
            raise self._refuse(f"too large: {size} bytes, and the limit is {self.max_size}")
        return size

    def unpack(self, header: bytes, body: bytes) -> dict[str, Any]:
        size = self.body_size(header)
        _, version, _, checksum = _HEADER.unpack(header)
        if len(body) < size:
            raise self._refuse(f"cut short: {HEADER_SIZE + len(body)} of {HEADER_SIZE + size} bytes")
        if len(body) > size:
            raise self._refuse("damaged: bytes follow its end")
        if version == 0 or (self.verified and zlib.crc32(body, zlib.crc32(header[:_CHECKED])) != checksum):
            raise self._refuse("damaged: its checksum or version is wrong")
        if version > self.version:
            raise self._refuse(
                f"from a newer Broadside: it has format {version}, and this package reads up to "
                f"{self.version}; upgrade broadside-gym"
            )
        try:
            fields = msgpack.unpackb(body, max_array_len=1 << 16, max_map_len=1 << 10)
        except (ValueError, TypeError) as error:
            raise self._refuse(f"damaged: {error!r}") from None
        if not isinstance(fields, dict):
            raise self._refuse("damaged: it holds no map")
        return fields

    def _refuse(self, why: str) -> FormatError:
        return FormatError(f"the {self.name} is {why}")
