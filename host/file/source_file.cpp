#include "host/file/source_file.h"

#include <xxhash.h>

namespace raykiln {

uint64_t digest_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace raykiln
