"""Mitsuba 3's path tracer, compiled for the CPU's vectors by Dr.Jit and LLVM."""

import ctypes
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np

from peers.frame import CannotRenderAlike, Frame, Job
from peers.stage import Stage
from scene_text import Json


def limit_to_avx2() -> None:
    """Calls jit_llvm_set_target(cpu, features, lanes), which Dr.Jit does not bind for Python."""
    core = ctypes.CDLL(str(Path(dr.__file__).with_name("libdrjit-core.so")))
    core._Z19jit_llvm_set_targetPKcS0_j(b"haswell", b"+avx,+avx2,+fma,+f16c", 8)


def rgb(color: list[float]) -> Json:
    return {"type": "rgb", "value": color}


def bsdf(material: Json) -> Json:
    if material["type"] == "dielectric":
        return {"type": "dielectric", "int_ior": material["ior"], "ext_ior": 1.0}
    albedo = rgb(material["albedo"])
    if material["type"] == "metal":
        return {"type": "conductor", "specular_reflectance": albedo}
    return {"type": "diffuse", "reflectance": albedo}


def two_sided(material: Json) -> Json:
    inner = bsdf(material)
    return inner if material["type"] == "dielectric" else {"type": "twosided", "inner": inner}


def sphere(shape: Json) -> Json:
    place = {"center": shape["center"], "radius": shape["radius"]}
    return {"type": "sphere", "bsdf": bsdf(shape["material"])} | place


def mesh(item: Json) -> Json:
    shape = {"type": "ply", "filename": str(item["file"]), "face_normals": True}
    return shape | {"bsdf": two_sided(item["material"])}


def rectangle(quad: Json) -> Json:
    half_u, half_v = np.array(quad["u"]) / 2, np.array(quad["v"]) / 2
    normal = np.cross(half_u, half_v)
    columns = [half_u, half_v, normal / np.linalg.norm(normal), quad["corner"] + half_u + half_v]
    matrix = np.vstack([np.column_stack(columns), [0, 0, 0, 1]])
    return {"type": "rectangle", "to_world": mi.ScalarTransform4f(matrix.tolist())}


def lamp(quad: Json) -> Json:
    emitter = {"type": "area", "radiance": rgb(quad["material"]["radiance"])}
    return rectangle(quad) | {"emitter": emitter}


def sensor(job: Job, view: Json) -> Json:
    size = {"width": job.width, "height": job.height}
    return {
        "type": "perspective",
        "fov": view["vfov"],
        "fov_axis": "y",
        "to_world": mi.ScalarTransform4f().look_at(view["from"], view["at"], view["up"]),
        "film": {"type": "hdrfilm", "rfilter": {"type": "box"}} | size,
        "sampler": {"type": "multijitter"},
    }


def scene(job: Job, stage: Stage) -> Json:
    if stage.particles:
        raise CannotRenderAlike("Mitsuba's ellipsoids give another image of the particles.")
    parts = [
        sensor(job, stage.camera),
        {"type": "path", "max_depth": stage.max_depth},
        *(rectangle(quad) | {"bsdf": two_sided(quad["material"])} for quad in stage.quads),
        *map(lamp, stage.lamps),
        *map(mesh, stage.meshes),
        *map(sphere, stage.spheres),
    ]
    parts += [{"type": "constant", "radiance": rgb(stage.sky)}] if stage.sky else []
    return {"type": "scene"} | {f"part{i}": part for i, part in enumerate(parts)}


class Mitsuba:
    def __init__(self, job: Job) -> None:
        self.caveats: list[str] = []
        mi.set_variant("llvm_ad_rgb")
        dr.set_thread_count(job.threads)
        dr.set_flag(dr.JitFlag.KernelHistory, True)
        if job.avx2:
            limit_to_avx2()
            self.caveats.append("Mitsuba's kernels are limited to AVX2, but its Embree cannot be.")
        self.scene = mi.load_dict(scene(job, Stage(job.scene)))

    def render(self, spp: int, seed: int) -> Frame:
        dr.kernel_history_clear()
        pixels = np.array(mi.render(self.scene, spp=spp, seed=seed))
        # The kernels' own times leave out tracing and compiling them.
        milliseconds = sum(kernel["execution_time"] for kernel in dr.kernel_history())
        return Frame(milliseconds / 1000, pixels)
