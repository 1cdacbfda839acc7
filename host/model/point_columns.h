#pragma once

#include "host/model/particle_table.h"

namespace raykiln {

/// A header's names, in lower case and without units. Empty unless x, y and z are among them.
std::vector<std::string> point_column_names(std::string_view line);

/// The roles of the columns, up to the last that is used. Without fitting names, the first three
/// are the position, and a colour is told from a normal or an intensity by the sample's values.
std::vector<ColumnRole> choose_point_columns(const std::vector<std::string>& names,
                                             const std::vector<std::string_view>& sample,
                                             const ModelRequest& request);

}  // namespace raykiln
