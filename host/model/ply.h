#pragma once

#include "host/model/model.h"
#include "host/model/ply_header.h"

// The three things that a PLY file can hold. Each reader takes `text` at the end of the header.

namespace raykiln::ply {

Model read_mesh(const PlyHeader& header, const LineReader& text, const ModelRequest& request);
Model read_points(const PlyHeader& header, const LineReader& text, const ModelRequest& request);

/// Gaussian splats, plain or as SuperSplat compresses them.
bool holds_splats(const PlyHeader& header);
Model read_splats(const PlyHeader& header, const LineReader& text, const ModelRequest& request);

}  // namespace raykiln::ply
