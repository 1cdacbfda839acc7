#!/usr/bin/env python3
"""Write the mesh and the particles that the shipped scenes use: make_models.py FOLDER."""

import argparse
import math
import random
import struct
from collections.abc import Sequence
from pathlib import Path

Point = tuple[float, ...]


def write_ply(path: Path, properties: str, rows: list[bytes], faces: Sequence[bytes] = ()) -> None:
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(rows)}"]
    header += [f"property {entry}" for entry in properties.split(", ")]
    if faces:
        header += [f"element face {len(faces)}", "property list uchar ushort vertex_indices"]
    path.write_bytes("\n".join([*header, "end_header", ""]).encode() + b"".join([*rows, *faces]))


def unit(v: Point) -> Point:
    return tuple(c / math.hypot(*v) for c in v)


def cross(a: Point, b: Point) -> Point:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def trefoil(t: float) -> Point:
    return math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t), -math.sin(3 * t)


def write_knot(path: Path, along: int, around: int, smooth: bool) -> None:
    rows, faces = [], []
    for i in range(along):
        center, ahead = trefoil(math.tau * i / along), trefoil(math.tau * i / along + 1e-4)
        tangent = unit(tuple(b - a for a, b in zip(center, ahead, strict=True)))
        side = unit(cross(tangent, (0, 0, 1)))
        up = cross(tangent, side)
        for j in range(around):
            cosine, sine = math.cos(math.tau * j / around), math.sin(math.tau * j / around)
            normal = [cosine * s + sine * u for s, u in zip(side, up, strict=True)]
            point = [c + 0.6 * n for c, n in zip(center, normal, strict=True)]
            rows.append(struct.pack("<6f", *point, *normal)[: 24 if smooth else 12])
            ring, after, k = i * around, (i + 1) % along * around, (j + 1) % around
            faces.append(struct.pack("<B3H", 3, ring + j, ring + k, after + k))
            faces.append(struct.pack("<B3H", 3, ring + j, after + k, after + j))
    normals = ", float nx, float ny, float nz" if smooth else ""
    write_ply(path, "float x, float y, float z" + normals, rows, faces)


def write_galaxy(path: Path, rng: random.Random) -> None:
    rows = []
    for i in range(20_000):
        reach = min(rng.expovariate(1 / 1.5), rng.uniform(3, 6))
        angle = math.pi * (i % 2) + 1.3 * reach + rng.gauss(0, 0.22 + 0.5 * math.exp(-2 * reach))
        x, z = (reach * f(angle) + rng.gauss(0, 0.13) for f in (math.cos, math.sin))
        y = rng.gauss(0, 0.06 + 0.25 * math.exp(-reach))
        cool = min(1, max(0, reach / 3.5 + rng.gauss(0, 0.12)))
        color = [round(a + cool * (b - a)) for a, b in [(250, 60), (190, 130), (90, 245)]]
        rows.append(struct.pack("<4f3B", x, y, z, 0.015 + 0.045 * rng.random() ** 4, *color))
    colors = "uchar red, uchar green, uchar blue"
    write_ply(path, f"float x, float y, float z, float radius, {colors}", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    write_knot(folder / "knot.ply", along=192, around=24, smooth=True)
    write_galaxy(folder / "galaxy.ply", random.Random(1))


if __name__ == "__main__":
    main()
