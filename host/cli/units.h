#pragma once

#include <string>

// Quantities as people read them.

namespace raykiln {

/// Such as "41.3 M", to stand before a unit.
std::string metric(double count);

/// Such as "12.0 MiB".
std::string byte_size(double bytes);

/// Such as "0.35 s" or "2 h 05 min".
std::string duration(double seconds);

}  // namespace raykiln
