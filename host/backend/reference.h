#pragma once

#include <memory>

#include "host/backend/backend.h"
#include "host/backend/tuning.h"
#include "host/scene/scene.h"

namespace raykiln {

/// A loop in place of the launch.
void run_on_host(const Kernel& kernel);

/// The GPU kernel's own per-thread code and BVH layout, run scalar on host threads.
std::unique_ptr<Backend> make_reference_backend(SceneDescription scene, const Tuning& tuning);

}  // namespace raykiln
