#!/usr/bin/env python3
"""Write scenes that look like users' own: make_everyday_scenes.py OUT [--seed N] [--scale F].

textured  smooth, textured and glossy meshes under a sky with a sun
forest    thousands of instances under a sun
room      an interior lit through one window
smoke     media in a lit box

--scale multiplies the numbers of triangles, texels and instances.
"""

import argparse
import math
import random
import struct
from pathlib import Path

from scene_text import Json, lambertian, quad, scene_text

IMAGE = {"width": 640, "height": 360, "spp": 16, "max_depth": 16}
Point = tuple[float, float, float]


def placed(scale: float, degrees: float, at: list[float]) -> list[Json]:
    turn = {"axis": [0, 1, 0], "degrees": degrees}
    return [{"scale": scale}, {"rotate": turn}, {"translate": at}]


def write_ring(path: Path, along: int, around: int, rng: random.Random) -> None:
    """A lumpy upright torus with normals and texture coordinates, about 2.8 high."""
    waves = [(rng.randrange(4, 28, 2), rng.randrange(2, 14), rng.uniform(0, 6)) for _ in range(6)]

    def point(i: int, j: int) -> Point:
        a, b = math.tau * i / along, math.tau * j / around
        tube = 0.35 + 0.015 * sum(math.sin(m * a + n * b + phase) for m, n, phase in waves)
        reach = 1 + tube * math.cos(b)
        return reach * math.cos(a), reach * math.sin(a) + 1.45, tube * math.sin(b)

    points = [[point(i, j) for j in range(-1, around + 2)] for i in range(-1, along + 2)]

    def vertex(i: int, j: int) -> bytes:
        ux, uy, uz = (b - a for a, b in zip(points[i][j + 1], points[i + 2][j + 1], strict=True))
        vx, vy, vz = (b - a for a, b in zip(points[i + 1][j], points[i + 1][j + 2], strict=True))
        normal = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
        unit = (c / math.hypot(*normal) for c in normal)
        return struct.pack("<8f", *points[i + 1][j + 1], *unit, i / along, j / around)

    step = around + 1
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {(along + 1) * step}"]
    header += [f"property float {name}" for name in "x y z nx ny nz u v".split()]
    header += [f"element face {2 * along * around}", "property list uchar int vertex_indices"]
    with path.open("wb") as out:
        out.write("\n".join([*header, "end_header", ""]).encode())
        out.writelines(vertex(i, j) for i in range(along + 1) for j in range(step))
        for a in (i * step + j for i in range(along) for j in range(around)):
            out.write(
                struct.pack("<B3iB3i", 3, a, a + step, a + step + 1, 3, a, a + step + 1, a + 1)
            )


def write_bands(path: Path, side: int, rng: random.Random) -> None:
    """In each channel, every row is the same wave, shifted."""
    texels = bytearray(3 * side * side)
    for channel in range(3):
        across, down = rng.randrange(3, 9), rng.randrange(3, 20)
        wave = bytes(int(150 + 70 * math.sin(math.tau * across * x / side)) for x in range(side))
        shifts = (math.sin(math.tau * down * y / side) / (math.pi * across) for y in range(side))
        starts = (int(shift * side) % side for shift in shifts)
        texels[channel::3] = b"".join(wave[start:] + wave[:start] for start in starts)
    path.write_bytes(f"P6\n{side} {side}\n255\n".encode() + texels)


def write_sky(path: Path, rows: int) -> None:
    """A gradient, and a low sun that gives about as much light as all the rest."""

    def texel(x: int, y: int) -> bytes:
        height = max(2 * y / rows - 1, 0)
        sun = 0.3 * rows**2 if (x, y) == (rows // 3, 2 * rows // 3) else 0
        return struct.pack(
            "<3f", 1 - 0.6 * height + 1.2 * sun, 1 - 0.3 * height + sun, 1.2 + 0.7 * sun
        )

    texels = b"".join(texel(x, y) for y in range(rows) for x in range(2 * rows))
    path.write_bytes(f"PF\n{2 * rows} {rows}\n-1\n".encode() + texels)


def ring(index: int, material: Json, transform: list[Json]) -> Json:
    return {
        "type": "mesh",
        "file": f"ring{index}.ply",
        "material": material,
        "transform": transform,
    }


def textured(rng: random.Random) -> Json:
    paint = lambertian({"type": "image", "file": "bands.ppm"})
    steel = {"type": "principled", "base_color": 1, "metallic": 1, "roughness": 0.3}
    rings = [
        ring(i, material, placed(1, rng.uniform(-50, 50), [2.7 * i - 2.7, 0, 0]))
        for i, material in enumerate([paint, steel, paint])
    ]
    return {
        "camera": {"from": [1.5, 4, 7.5], "at": [0, 1.1, 0], "vfov": 32},
        "background": {"type": "image", "file": "sky.pfm", "scale": 0.5},
        "objects": [quad([-12, 0, -12], [0, 0, 24], [24, 0, 0], paint), *rings],
    }


def forest(rng: random.Random, count: int) -> Json:
    def tree() -> Json:
        at = [rng.uniform(-70, 70), 0, rng.uniform(-130, 10)]
        transform = placed(rng.uniform(0.4, 1.3), rng.uniform(0, 360), at)
        return {"type": "instance", "group": "tree", "transform": transform}

    ground = quad([-200, 0, -200], [0, 0, 400], [400, 0, 0], lambertian(0.4))
    leaves = lambertian([0.3, 0.6, 0.25])
    return {
        "camera": {"from": [0, 16, 24], "at": [0, 0, -12], "vfov": 35},
        "background": {"type": "constant", "color": [0.3, 0.4, 0.55]},
        "lights": [{"type": "directional", "direction": [0.6, -0.6, -0.3], "intensity": 2.5}],
        "groups": {"tree": [{"type": "mesh", "file": "small_ring.ply", "material": leaves}]},
        "objects": [ground, *(tree() for _ in range(count))],
    }


def room(rng: random.Random) -> Json:
    wall = lambertian(0.75)
    walls = [
        quad([-4, 0, -4], [0, 0, 10], [8, 0, 0], lambertian([0.6, 0.45, 0.3])),
        quad([-4, 3.5, -4], [8, 0, 0], [0, 0, 10], wall),
        quad([-4, 0, -4], [8, 0, 0], [0, 3.5, 0], wall),
        quad([-4, 0, 6], [0, 3.5, 0], [8, 0, 0], wall),
        quad([4, 0, -4], [0, 0, 10], [0, 3.5, 0], wall),
        quad([-4, 0, -4], [0, 1.2, 0], [0, 0, 10], wall),
        quad([-4, 2.8, -4], [0, 0.7, 0], [0, 0, 10], wall),
        quad([-4, 1.2, -4], [0, 1.6, 0], [0, 0, 2], wall),
        quad([-4, 1.2, 0], [0, 1.6, 0], [0, 0, 6], wall),
    ]
    colors = [[rng.uniform(0.2, 0.8) for _ in "rgb"] for _ in range(2)]
    rings = [
        ring(i, lambertian(color), placed(0.6, rng.uniform(-50, 50), [2.5 * i - 0.6, 0, -2]))
        for i, color in enumerate(colors)
    ]
    return {
        "camera": {"from": [1, 1.7, 5], "at": [-0.5, 1.2, -2], "vfov": 45},
        "background": {"type": "constant", "color": [3, 4, 5.5]},
        "lights": [{"type": "directional", "direction": [0.7, -0.6, 0.15], "intensity": 18}],
        "objects": walls + rings,
    }


def smoke(rng: random.Random) -> Json:
    white = lambertian(0.73)
    lamp = {"type": "emissive", "radiance": 12, "two_sided": False}
    walls = [
        quad([-3, 0, -2], [0, 0, 4], [6, 0, 0], white),
        quad([-3, 3.5, -2], [6, 0, 0], [0, 0, 4], white),
        quad([-3, 0, -2], [6, 0, 0], [0, 3.5, 0], white),
        quad([-3, 0, -2], [0, 3.5, 0], [0, 0, 4], lambertian([0.65, 0.05, 0.05])),
        quad([3, 0, -2], [0, 0, 4], [0, 3.5, 0], lambertian([0.12, 0.45, 0.15])),
        quad([-0.8, 3.49, -0.6], [1.6, 0, 0], [0, 0, 1.2], lamp),
    ]
    clouds = [
        {
            "type": "sphere",
            "center": [2.4 * i - 1.2, 1.2, rng.uniform(-0.5, 0.5)],
            "radius": 1.1,
            "medium": {"density": density, "albedo": albedo},
        }
        for i, (density, albedo) in enumerate([(3, 0.95), (1, 0.4)])
    ]
    return {
        "camera": {"from": [0, 1.75, 8], "at": [0, 1.75, 0], "vfov": 30},
        "background": {"type": "constant", "color": 0},
        "objects": walls + clouds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    rng = random.Random(args.seed)

    def side(count: int) -> int:
        return max(round(count * math.sqrt(args.scale)), 4)

    write_sky(args.out / "sky.pfm", side(512))
    write_bands(args.out / "bands.ppm", side(2048), rng)
    for i in range(3):
        write_ring(args.out / f"ring{i}.ply", side(500), side(160), rng)
    write_ring(args.out / "small_ring.ply", side(160), side(60), rng)
    scenes = {
        "textured": textured(rng),
        "forest": forest(rng, math.ceil(8000 * args.scale)),
        "room": room(rng),
        "smoke": smoke(rng),
    }
    for name, scene in scenes.items():
        (args.out / f"{name}.json").write_text(scene_text({"image": IMAGE} | scene) + "\n")


if __name__ == "__main__":
    main()
