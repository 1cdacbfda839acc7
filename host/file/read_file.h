#pragma once

#include <filesystem>
#include <string>

namespace raykiln {

/// All of a file's bytes. Throws `InputError` with the path and the system's reason.
std::string read_file(const std::filesystem::path& path);

}  // namespace raykiln
