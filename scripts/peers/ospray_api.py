"""As much of OSPRay 3's C interface as the comparison needs."""

import ctypes
from array import array
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_float, c_int, c_int64, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Values of OSPDataType.
BOOL, STRING, INT, UINT, VEC3UI, VEC4UI, FLOAT, VEC3F = (
    250,
    1500,
    4000,
    4500,
    4502,
    4503,
    6000,
    6002,
)
OBJECT_KINDS = (
    "Data Camera FrameBuffer Future GeometricModel Geometry Group ImageOperation Instance Light "
    "Material Renderer Texture TransferFunction Volume VolumetricModel World"
)
OBJECT_TYPES = {kind: 0x8000000 + 100 + i for i, kind in enumerate(OBJECT_KINDS.split())}


@dataclass(frozen=True)
class Handle:
    kind: str
    pointer: c_void_p


class Api:
    def __init__(self, library: Path, threads: int) -> None:
        self.library = ctypes.CDLL(str(library), mode=ctypes.RTLD_GLOBAL)
        self.shared: list[Any] = []  # OSPRay reads these arrays in place.
        flags = [b"ospray", b"--osp:num-threads=%d" % threads, b"--osp:error-output=cerr"]
        if self.library.ospInit(byref(c_int(len(flags))), (c_char_p * len(flags))(*flags)) != 0:
            raise RuntimeError(f"{library}: OSPRay did not start")

    def call(self, function: str, *arguments: Any) -> c_void_p:
        entry = getattr(self.library, function)
        entry.restype = c_void_p
        return c_void_p(entry(*(a.pointer if isinstance(a, Handle) else a for a in arguments)))

    def new(self, kind: str, argument: str | Handle | None = None, **parameters: Any) -> Handle:
        """A committed object. A parameter whose name has a dot is written with two underscores."""
        first = argument.encode() if isinstance(argument, str) else argument
        handle = Handle(kind, self.call(f"ospNew{kind}", first))
        for name, value in parameters.items():
            self.call("ospSetParam", handle, name.replace("__", ".").encode(), *self.typed(value))
        self.call("ospCommit", handle)
        return handle

    def typed(self, value: Any) -> tuple[int, Any]:
        """A value's OSPDataType, and a pointer to it."""
        if isinstance(value, Handle):
            return OBJECT_TYPES[value.kind], byref(value.pointer)
        if isinstance(value, bool):
            return BOOL, byref(c_int(value))
        if isinstance(value, c_uint32):
            return UINT, byref(value)
        if isinstance(value, int):
            return INT, byref(c_int(value))
        if isinstance(value, float):
            return FLOAT, byref(c_float(value))
        if isinstance(value[0], Handle):
            pointers = array("Q", [item.pointer.value for item in value])
            return self.typed(self.data(pointers, OBJECT_TYPES[value[0].kind]))
        return FLOAT + len(value) - 1, (c_float * len(value))(*value)

    def data(self, values: "array[Any]", data_type: int) -> Handle:
        self.shared.append(values)
        count = len(values) // {VEC3F: 3, VEC3UI: 3, VEC4UI: 4}.get(data_type, 1)
        shape = c_uint64(count), c_int64(0), c_uint64(1), c_int64(0), c_uint64(1), c_int64(0)
        start = c_void_p(values.buffer_info()[0])
        return Handle("Data", self.call("ospNewSharedData", start, data_type, *shape, None, None))

    def points(self, points: Sequence[Sequence[float]]) -> Handle:
        return self.data(array("f", [c for point in points for c in point]), VEC3F)
