#pragma once

#include "host/output/preview.h"
#include "host/render/pilot.h"

namespace raykiln {

/// Renders the whole frame into the preview, ever more finely while that is cheap, and writes it
/// within two seconds. `image_spp` is what the real render will trace. Returns the relative costs
/// of some equal strips of the frame, from its top.
std::vector<double> take_first_look(const Pilot& pilot, double image_spp, Preview& preview);

}  // namespace raykiln
