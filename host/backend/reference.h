#pragma once

#include "host/backend/device_scene.h"
#include "host/backend/tuning.h"
#include "host/scene/scene.h"

namespace raykiln {

/// A loop in place of the launch.
void run_on_host(const Kernel& kernel);

/// The GPU kernel's own per-thread code and BVH layout, run scalar on host threads.
DeviceScene build_on_reference(SceneDescription scene, const Tuning& tuning);

}  // namespace raykiln
