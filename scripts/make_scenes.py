#!/usr/bin/env python3
"""Print a book's cover, whose objects are random: make_scenes.py weekend > scenes/weekend.json."""

import argparse
import math
import random

from scene_text import Json, dielectric, lambertian, metal, quad, scene_text, sphere


def small_material(rng: random.Random) -> Json:
    kind = rng.random()
    if kind < 0.8:
        return lambertian([rng.random() * rng.random() for _ in range(3)])
    if kind < 0.95:
        return metal([rng.uniform(0.5, 1) for _ in range(3)], fuzz=rng.uniform(0, 0.5))
    return dielectric()


def weekend(rng: random.Random) -> Json:
    objects = [
        sphere([0, -1000, 0], 1000, lambertian([0.5, 0.5, 0.5])),
        sphere([0, 1, 0], 1, dielectric()),
        sphere([-4, 1, 0], 1, lambertian([0.4, 0.2, 0.1])),
        sphere([4, 1, 0], 1, metal([0.7, 0.6, 0.5], fuzz=0)),
    ]
    for x in range(-11, 11):
        for z in range(-11, 11):
            center = [x + 0.9 * rng.random(), 0.2, z + 0.9 * rng.random()]
            if math.dist(center, [4, 0.2, 0]) > 0.9:
                objects.append(sphere(center, 0.2, small_material(rng)))
    # The book's defocus angle of 0.6 degrees, as a diameter at its focus distance.
    lens = {"aperture": 2 * 10 * math.tan(math.radians(0.3)), "focus_distance": 10}
    return {
        "image": {"width": 1200, "height": 675, "spp": 500, "max_depth": 50, "transfer": "gamma2"},
        "camera": {"from": [13, 2, 3], "at": [0, 0, 0], "vfov": 20, **lens},
        "objects": objects,
    }


def ground_of_boxes(rng: random.Random) -> list[Json]:
    corners = [(x, z) for x in range(-1000, 1000, 100) for z in range(-1000, 1000, 100)]
    return [
        {"type": "box", "min": [x, 0, z], "max": [x + 100, rng.uniform(1, 101), z + 100]}
        | {"material": "ground"}
        for x, z in corners
    ]


def cube_of_foam(rng: random.Random) -> list[Json]:
    transform = [{"rotate": {"axis": [0, 1, 0], "degrees": 15}}, {"translate": [-100, 270, 395]}]
    centers = ([rng.uniform(0, 165) for _ in range(3)] for _ in range(1000))
    return [sphere(center, 10, "white") | {"transform": transform} for center in centers]


def next_week(rng: random.Random) -> Json:
    blue_inside = {"medium": {"density": 0.2, "albedo": [0.2, 0.4, 0.9]}}
    mist = {"medium": {"density": 0.0001, "albedo": 1}}
    objects = [
        quad([123, 554, 147], [300, 0, 0], [0, 0, 265], {"type": "emissive", "radiance": 7}),
        sphere([400, 400, 200], 50, lambertian([0.7, 0.3, 0.1])) | {"center_end": [430, 400, 200]},
        sphere([260, 150, 45], 50, dielectric()),
        sphere([0, 150, 145], 50, metal([0.8, 0.8, 0.9], fuzz=1)),
        sphere([360, 150, 145], 70, dielectric()) | blue_inside,
        {"type": "sphere", "center": [0, 0, 0], "radius": 5000} | mist,
        sphere([400, 200, 400], 100, lambertian({"type": "image", "file": "globe_map.png"})),
        sphere([220, 280, 300], 80, lambertian({"type": "noise", "scale": 0.2, "style": "marble"})),
    ]
    return {
        "image": {"width": 800, "height": 800, "spp": 1024, "max_depth": 40, "transfer": "gamma2"},
        "camera": {"from": [478, 278, -600], "at": [278, 278, 0], "vfov": 40},
        "background": {"type": "constant", "color": 0},
        "materials": {"ground": lambertian([0.48, 0.83, 0.53]), "white": lambertian(0.73)},
        "objects": objects + ground_of_boxes(rng) + cube_of_foam(rng),
    }


def main() -> None:
    covers = {"weekend": weekend, "next_week": next_week}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cover", choices=covers)
    parser.add_argument("--seed", type=int, default=1, help="another seed scatters other objects")
    args = parser.parse_args()
    print(scene_text(covers[args.cover](random.Random(args.seed))))


if __name__ == "__main__":
    main()
