"""Blender's Cycles, through the module bpy."""

import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from numpy.typing import NDArray

from peers.cycles_scene import build_scene
from peers.frame import Frame, Job
from peers.stage import Stage

BOUNCE_LIMITS = ("max_bounces", "diffuse_bounces", "glossy_bounces", "transmission_bounces")


def configure(job: Job, stage: Stage) -> None:
    render, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y = job.width, job.height
    render.threads_mode, render.threads = "FIXED", job.threads
    render.use_persistent_data = True
    render.image_settings.file_format, render.image_settings.color_depth = "OPEN_EXR", "32"

    cycles.pixel_filter_type = "BOX"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    for limit in BOUNCE_LIMITS:
        setattr(cycles, limit, stage.max_depth - 2)  # No bounces is direct light: two segments.

    cycles.use_light_tree = False  # It only pays with many lights.


def rendered_pixels() -> NDArray[np.float32]:
    """Through a file, since Python cannot read the render result."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "image.exr"))
        bpy.data.images["Render Result"].save_render(path)
        image = bpy.data.images.load(path)
        rgba = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(rgba.ravel())
        bpy.data.images.remove(image)
    return rgba[::-1, :, :3]


class Cycles:
    def __init__(self, job: Job) -> None:
        # job.avx2 asks nothing of it: neither its kernels nor its Embree go beyond AVX2.
        stage = Stage(job.scene)
        self.caveats = ["Cycles' glass spheres are smooth meshes."] if stage.glass_spheres else []
        build_scene(stage)
        configure(job, stage)
        self.statuses: list[tuple[float, str]] = []
        bpy.app.handlers.render_stats.append(self.note_status)

    def note_status(self, status: str, *_: object) -> None:
        self.statuses.append((time.perf_counter(), status))

    def render(self, spp: int, seed: int) -> Frame:
        bpy.context.scene.cycles.samples, bpy.context.scene.cycles.seed = spp, seed
        self.statuses.clear()
        bpy.ops.render.render()
        # Its status counts samples only once the scene is synchronised and built.
        sampling = [moment for moment, status in self.statuses if "Sample " in status]
        return Frame(sampling[-1] - sampling[0], rendered_pixels())
