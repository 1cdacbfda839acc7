#pragma once

#include "host/model/gltf_materials.h"
#include "host/model/gltf_vertices.h"

namespace raykiln::gltf {

/// A posed mesh's triangles and its points, as one part each, in the mesh's own space. Throws
/// `InputError`.
Model shapes_of(const tinygltf::Mesh& mesh, const Pose& pose, const Document& document,
                Materials& materials, const ModelRequest& request);

}  // namespace raykiln::gltf
