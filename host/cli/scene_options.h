#pragma once

#include "host/cli/command.h"
#include "raykiln/scene.h"

namespace raykiln {

void add_scene(CLI::App& command, std::filesystem::path& path);

/// Adds the flags that override a scene file.
void add_overrides(CLI::App& command, Overrides& overrides);

void print_warnings(const Scene& scene);

}  // namespace raykiln
