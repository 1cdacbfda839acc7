#pragma once

#include <tiny_gltf.h>

// Each of these decodes into new buffers and points the model at them, so that the rest of the
// reader sees a plain file. They throw `InputError`.

namespace raykiln::gltf {

void expand_meshopt_views(tinygltf::Model& model);
void expand_draco_primitives(tinygltf::Model& model);

}  // namespace raykiln::gltf
