#pragma once

#include "host/model/mesh_builder.h"
#include "host/model/mtl_parser.h"
#include "host/model/texture_layers.h"

namespace raykiln {

/// Adds the nearest of the scene's materials, with its images in `layers`, and warns of what that
/// leaves out.
Look look_from_mtl(const MtlDefinition& definition, bool vertex_colors, const ModelRequest& request,
                   TextureLayers& layers);

}  // namespace raykiln
