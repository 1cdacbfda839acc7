#pragma once

#include "host/output/preview.h"
#include "host/render/pilot.h"

namespace raykiln {

/// Renders the whole frame into the preview, ever more finely while that is cheap, and writes it
/// within two seconds. Returns the relative costs of some equal strips of the frame, from its top.
std::vector<double> take_first_look(const Pilot& pilot, uint32_t image_spp, Preview& preview);

}  // namespace raykiln
