#pragma once

#include <string>
#include <vector>

#include "host/model/line_reader.h"

namespace raykiln {

struct PlyHeader {
  enum class Format : uint8_t { ascii, little_endian, big_endian };
  enum class Type : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

  struct Property {
    std::string name;  ///< In lower case, like the elements'.
    Type type;
    bool is_list = false;
    Type length_type = Type::uint8;
  };

  struct Element {
    std::string name;
    size_t count;
    std::vector<Property> properties;
  };

  Format format = Format::ascii;
  std::vector<Element> elements;

  /// Leaves `text` at the data, having checked that there is enough of it for the counts.
  static PlyHeader read(LineReader& text);
};

}  // namespace raykiln
