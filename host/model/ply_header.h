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
  std::vector<std::string>
      texture_files;  ///< From comments, as MeshLab and CloudCompare write them.

  /// One with no rows, if the file has none of this name.
  [[nodiscard]] const Element& element(std::string_view name) const;
  [[nodiscard]] const Element& vertices() const { return element("vertex"); }
  [[nodiscard]] const Element& faces() const {
    return element(element("face").count > 0 ? "face" : "tristrips");
  }

  /// Leaves `text` at the data, having checked that there is enough of it for the counts.
  static PlyHeader read(LineReader& text);
};

}  // namespace raykiln
