#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "host/model/ply_header.h"

// The numbers after a PLY header, in either encoding.

namespace raykiln::ply {

using Element = PlyHeader::Element;
using Property = PlyHeader::Property;
using Type = PlyHeader::Type;

class AsciiValues {
 public:
  explicit AsciiValues(const LineReader& text) : text_(text) {}

  void start_row() { text_.find_word(); }
  double next(Type type) {
    return type < Type::float32 ? static_cast<double>(text_.number<int64_t>()) : text_.number();
  }
  void end_row() {
    if (text_.has_word()) text_.fail("this row has more values than the header lists");
  }
  void end_file() {
    if (text_.find_word()) text_.fail("there are more rows than the header counts");
  }

 private:
  LineReader text_;
};

class BinaryValues {
 public:
  BinaryValues(std::string_view bytes, std::endian order)
      : bytes_(bytes), swapped_(order != std::endian::native) {}

  void start_row() {}
  void end_row() {}
  void end_file() const {
    if (bytes_.find_first_not_of(std::string_view("\0\r\n ", 4)) != std::string_view::npos) {
      throw InputError("{} bytes are left after all that the header lists", bytes_.size());
    }
  }

  double next(Type type) {
    switch (type) {
      case Type::int8:
        return take<int8_t>();
      case Type::uint8:
        return take<uint8_t>();
      case Type::int16:
        return take<int16_t>();
      case Type::uint16:
        return take<uint16_t>();
      case Type::int32:
        return take<int32_t>();
      case Type::uint32:
        return take<uint32_t>();
      case Type::float32:
        return take<float>();
      default:
        return take<double>();
    }
  }

 private:
  template <class T>
  T take() {
    std::array<char, sizeof(T)> raw{};
    if (bytes_.size() < raw.size()) throw InputError("the file is cut short");
    std::memcpy(raw.data(), bytes_.data(), raw.size());
    bytes_.remove_prefix(raw.size());
    if (swapped_) std::ranges::reverse(raw);
    return std::bit_cast<T>(raw);
  }

  std::string_view bytes_;
  bool swapped_;
};

/// One row's values, by property. A list's scalar is its length.
struct Row {
  std::vector<double> scalars;
  std::vector<std::vector<double>> lists;
};

template <class Values>
void read_row(Values& values, const Element& element, size_t number, Row& row) {
  values.start_row();
  for (size_t i = 0; i < row.scalars.size(); ++i) {
    const Property& property = element.properties[i];
    const double value = values.next(property.is_list ? property.length_type : property.type);
    row.scalars[i] = value;
    if (!property.is_list) continue;
    if (!(value >= 0 && value < 0x1p32))
      throw InputError("{} {}: a list's length is {}", excerpt(element.name), number, value);
    row.lists[i].clear();
    for (auto left = static_cast<size_t>(value); left > 0; --left)
      row.lists[i].push_back(values.next(property.type));
  }
  values.end_row();
}

/// Reads all that follows the header, and calls `take(element, row)` for each row.
template <class Take>
void read_rows(const PlyHeader& header, const LineReader& text, Take take) {
  const auto read = [&](auto values) {
    for (const Element& element : header.elements) {
      const size_t width = element.properties.size();
      Row row{std::vector<double>(width), std::vector<std::vector<double>>(width)};
      for (size_t number = 0; number < element.count && width > 0; ++number) {
        read_row(values, element, number, row);
        take(element, row);
      }
    }
    values.end_file();
  };
  if (header.format == PlyHeader::Format::ascii) {
    read(AsciiValues(text));
  } else {
    read(BinaryValues(text.rest(), header.format == PlyHeader::Format::big_endian
                                       ? std::endian::big
                                       : std::endian::little));
  }
}

}  // namespace raykiln::ply
