#pragma once

#include "host/model/model.h"

// Points as scanners and spreadsheets write them: a row each, after any titles, header and count.

namespace raykiln {

Model read_point_rows(std::string_view bytes, const ModelRequest& request);

bool is_comment(std::string_view line);

/// Whether a line starts with numbers, however they are separated.
bool is_point_row(std::string_view line);

}  // namespace raykiln
