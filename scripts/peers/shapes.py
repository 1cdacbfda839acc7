"""The benchmark scenes' objects, in the terms that every peer has."""

import math
import re
import struct
from array import array
from pathlib import Path

from scene_text import Json, quad

Vector = list[float]


def add(*vectors: Vector) -> Vector:
    return [sum(components) for components in zip(*vectors, strict=True)]


def corners(shape: Json) -> list[Vector]:
    corner, u, v = shape["corner"], shape["u"], shape["v"]
    return [corner, add(corner, u), add(corner, u, v), add(corner, v)]


def transformed(vector: Vector, steps: list[Json], is_point: bool) -> Vector:
    for step in steps:
        if "translate" in step:
            vector = add(vector, step["translate"]) if is_point else vector
        elif step["rotate"]["axis"] == [0, 1, 0]:
            (x, y, z), angle = vector, math.radians(step["rotate"]["degrees"])
            cosine, sine = math.cos(angle), math.sin(angle)
            vector = [cosine * x + sine * z, y, cosine * z - sine * x]
        else:
            raise ValueError(f"the comparison cannot apply {step}")
    return vector


def spheres_and_quads(item: Json) -> list[Json]:
    if item["type"] in ("sphere", "quad"):
        return [item]
    if item["type"] != "box":
        return []
    steps = item.get("transform", [])
    low = transformed(item["min"], steps, is_point=True)
    x, y, z = (
        transformed([(item["max"][i] - item["min"][i]) * (i == j) for j in range(3)], steps, False)
        for i in range(3)
    )
    faces = [(low, y, x), (low, z, y), (low, x, z)]
    faces += [(add(low, z), x, y), (add(low, x), y, z), (add(low, y), z, x)]
    return [quad(*face, item["material"]) for face in faces]


def read_ply(path: Path) -> "tuple[array[float], array[int]]":
    """Points and triangles, from a file as make_bench_scenes.py writes it."""
    header, data = path.read_bytes().split(b"end_header\n", 1)
    end = 12 * int(re.findall(rb"element vertex (\d+)", header)[0])
    triangles = array("I", (i for face in struct.iter_unpack("<x3I", data[end:]) for i in face))
    return array("f", data[:end]), triangles
