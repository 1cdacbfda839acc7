#include "host/model/ply_header.h"

#include <array>

namespace raykiln {
namespace {

using Type = PlyHeader::Type;

struct TypeInfo {
  std::string_view name, old_name;
  size_t bytes;
};

constexpr std::array<TypeInfo, 8> types{{{"int8", "char", 1},
                                         {"uint8", "uchar", 1},
                                         {"int16", "short", 2},
                                         {"uint16", "ushort", 2},
                                         {"int32", "int", 4},
                                         {"uint32", "uint", 4},
                                         {"float32", "float", 4},
                                         {"float64", "double", 8}}};

Type type_named(const std::string& name, const LineReader& text) {
  for (size_t i = 0; i < types.size(); ++i) {
    if (name == types[i].name || name == types[i].old_name) return static_cast<Type>(i);
  }
  text.fail(fmt::format("unknown property type '{}'", excerpt(name)));
}

PlyHeader::Property read_property(LineReader& text) {
  const std::string first = lower_case(text.word());
  PlyHeader::Property property{{}, {}, first == "list"};
  if (property.is_list) property.length_type = type_named(lower_case(text.word()), text);
  property.type = type_named(property.is_list ? lower_case(text.word()) : first, text);
  property.name = lower_case(text.word());
  return property;
}

PlyHeader::Format read_format(LineReader& text) {
  const std::string name = lower_case(text.word());
  if (name == "ascii") return PlyHeader::Format::ascii;
  if (name == "binary_little_endian") return PlyHeader::Format::little_endian;
  if (name == "binary_big_endian") return PlyHeader::Format::big_endian;
  text.fail(fmt::format("unknown format '{}'", excerpt(name)));
}

void require_data(const PlyHeader& header, size_t available) {
  double needed = 0;
  for (const PlyHeader::Element& element : header.elements) {
    for (const PlyHeader::Property& property : element.properties) {
      const size_t bytes =
          types[static_cast<size_t>(property.is_list ? property.length_type : property.type)].bytes;
      needed += static_cast<double>(element.count) *
                static_cast<double>(header.format == PlyHeader::Format::ascii ? 2 : bytes);
    }
  }
  if (needed > static_cast<double>(available + 1)) {
    throw InputError("the file is cut short: {} bytes follow its header, which needs at least {}",
                     available, needed);
  }
}

}  // namespace

const PlyHeader::Element& PlyHeader::element(std::string_view name) const {
  static const Element none{};
  const auto found = std::ranges::find(elements, name, &Element::name);
  return found == elements.end() ? none : *found;
}

PlyHeader PlyHeader::read(LineReader& text) {
  text.find_word();
  if (lower_case(text.word()) != "ply") text.fail("expected 'ply'");
  // A binary file's data may start with LF, so its last line can only end as its first one did.
  const bool ends_with_cr_alone = text.rest().starts_with('\r') && !text.rest().starts_with("\r\n");
  PlyHeader header;
  for (text.next_line(); text.find_word(); text.next_line()) {
    const std::string keyword = lower_case(text.word());
    if (keyword == "format") header.format = read_format(text);
    if (keyword == "comment" && lower_case(text.word()) == "texturefile")
      header.texture_files.emplace_back(text.rest_of_line());
    if (keyword == "element")
      header.elements.push_back({lower_case(text.word()), text.number<size_t>(), {}});
    if (keyword == "property") {
      if (header.elements.empty()) text.fail("expected an element before its properties");
      header.elements.back().properties.push_back(read_property(text));
    }
    if (keyword == "end_header") {
      if (!(ends_with_cr_alone && text.skip('\r'))) text.next_line();
      require_data(header, text.rest().size());
      return header;
    }
  }
  text.fail("expected 'end_header', but the file is cut short");
}

}  // namespace raykiln
