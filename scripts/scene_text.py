"""Pieces of scene files, for the scripts that generate them."""

import json
from typing import Any

Json = dict[str, Any]


def lambertian(albedo: Any) -> Json:
    return {"type": "lambertian", "albedo": albedo}


def metal(albedo: Any, fuzz: float) -> Json:
    return {"type": "metal", "albedo": albedo, "fuzz": fuzz}


def dielectric() -> Json:
    return {"type": "dielectric", "ior": 1.5}


def sphere(center: list[float], radius: float, material: Json | str) -> Json:
    return {"type": "sphere", "center": center, "radius": radius, "material": material}


def quad(corner: list[float], u: list[float], v: list[float], material: Json) -> Json:
    return {"type": "quad", "corner": corner, "u": u, "v": v, "material": material}


def one_line(value: Any) -> str:
    """With five significant digits, which is plenty and reads well."""
    return json.dumps(json.loads(json.dumps(value), parse_float=lambda x: float(f"{float(x):.5}")))


def scene_text(scene: Json) -> str:
    """A line for each top-level key and for each object."""
    settings = {"version": 1} | {key: value for key, value in scene.items() if key != "objects"}
    lines = [f'  "{key}": {one_line(value)},' for key, value in settings.items()]
    objects = ",\n".join(f"    {one_line(item)}" for item in scene["objects"])
    return "\n".join(["{", *lines, '  "objects": [', objects, "  ]", "}"])
