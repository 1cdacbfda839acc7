#pragma once

#include "host/model/model.h"

// The material libraries and images that a mesh's file names.

namespace raykiln {

/// Exporters write quotes, backslashes, and folders of the machine that they ran on. If no file
/// fits, this is the path as it was named.
std::filesystem::path locate_side_file(std::string_view name, const std::filesystem::path& folder);

bool is_file(const std::filesystem::path& path);

/// False, after a warning, if an image that starts with these bytes is missing or has a codec that
/// raykiln lacks.
bool can_show_image(const ModelRequest& request, std::string_view name, std::string_view start);

/// Nothing if it cannot be shown. Throws `InputError` if it is corrupt.
std::optional<ImageTexture> load_side_image(const ModelRequest& request,
                                            const std::filesystem::path& path,
                                            std::optional<Transfer> encoding = {},
                                            ImageLibrary::Part part = ImageLibrary::Part::color);

}  // namespace raykiln
