#pragma once

#include <filesystem>
#include <string>

namespace raykiln {

/// What gzip packed into these bytes, or else the bytes themselves. Throws `InputError`.
std::string gunzipped(std::string bytes);

/// The file's name once it is unpacked.
std::filesystem::path name_without_gz(const std::filesystem::path& path);

}  // namespace raykiln
