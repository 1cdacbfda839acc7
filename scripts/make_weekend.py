#!/usr/bin/env python3
"""Print the cover scene of Ray Tracing in One Weekend: make_weekend.py > scenes/weekend.json."""

import argparse
import math
import random

from scene_text import Json, dielectric, lambertian, metal, scene_text, sphere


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="another seed scatters other spheres")
    print(scene_text(weekend(random.Random(parser.parse_args().seed))))


if __name__ == "__main__":
    main()
