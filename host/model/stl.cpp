#include <cstring>

#include "host/model/from_srgb.h"
#include "host/model/line_reader.h"
#include "host/model/local_origin.h"
#include "host/model/mesh_builder.h"
#include "host/model/model.h"

// Facets' normals are passed over: they say nothing that the corners do not.

namespace raykiln {
namespace {

constexpr size_t stl_header_bytes = 84;
constexpr size_t stl_facet_bytes = 50;

template <class Value>
Value stl_value(std::string_view bytes, size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Value value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

/// Five bits each. Materialise, which marks its header, starts with red and clears the top bit;
/// VisCAM starts with blue and sets it.
std::optional<Rgb> stl_facet_color(uint32_t bits, bool is_materialise) {
  if ((bits >> 15 != 0) == is_materialise) return std::nullopt;
  const Rgb color =
      from_srgb(Vector3<uint32_t>{bits & 31, bits >> 5 & 31, bits >> 10 & 31}.as<double>() / 31);
  return is_materialise ? color : Rgb{color.z, color.y, color.x};
}

Model read_binary_stl(std::string_view bytes, const ModelRequest& request) {
  if (bytes.size() < stl_header_bytes) throw InputError("the file is cut short within its header");
  const size_t room = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
  // Writers that stream leave the count at zero, and some pad the end with zeros.
  const size_t stated = stl_value<uint32_t>(bytes, 80);
  const size_t count = stated == 0 ? room : stated;
  if (count > room ||
      (count < room &&
       bytes.find_first_not_of('\0', stl_header_bytes + count * stl_facet_bytes) < bytes.size())) {
    throw InputError("{}its header gives {} triangles, but it holds {}",
                     count > room ? "the file is cut short: " : "", count, room);
  }
  const std::string_view header = bytes.substr(0, 80);
  const size_t mark = header.find("COLOR=");
  const bool is_materialise = mark < header.size();
  MaterialId plain = request.scene.default_material();
  if (is_materialise)
    plain = MaterialId::matte(
        from_srgb(stl_value<Vector3<uint8_t>>(bytes, mark + 6).as<double>() / 255));
  LocalOrigin origin;
  MeshBuilder mesh(request.scene);
  mesh.reserve(count, false);
  for (size_t i = 0; i < count; ++i) {
    const size_t start = stl_header_bytes + i * stl_facet_bytes;
    std::array<MeshBuilder::Vertex, 3> corners{};
    for (size_t k = 0; k < 3; ++k)
      corners[k].position =
          origin.localize(stl_value<Vec3>(bytes, start + 12 * (k + 1)).as<double>());
    const auto bits = stl_value<uint16_t>(bytes, start + 48);
    // Most programs that mark the header leave every facet's bits at zero.
    const auto color = bits != 0 ? stl_facet_color(bits, is_materialise) : std::nullopt;
    mesh.add_face(corners, false, {color ? MaterialId::matte(*color) : plain, {}});
  }
  return Model::of(mesh.take(), origin.get());
}

Model read_text_stl(LineReader text, const ModelRequest& request) {
  const Look look = plain_look(request.scene, false);
  LocalOrigin origin;
  MeshBuilder mesh(request.scene);
  std::vector<MeshBuilder::Vertex> corners;
  std::string keyword;
  for (; text.find_word(); text.next_line()) {
    keyword = lower_case(text.word());
    if (keyword == "vertex") {
      const Vec3d position = text.triple();
      corners.push_back({located(text, [&] { return origin.localize(position); }), {}});
    } else if (keyword == "endloop") {
      if (corners.size() < 3) text.fail("expected three vertices in this facet");
      mesh.add_face(corners, false, look);
      corners.clear();
    } else if (!corners.empty()) {
      text.fail(fmt::format("expected vertex or endloop, found '{}'", excerpt(keyword)));
    } else {
      text.require_keyword(keyword);
    }
  }
  if (keyword != "endsolid" && keyword != "end")
    throw InputError("the file is cut short: expected endsolid");
  return Model::of(mesh.take(), origin.get());
}

}  // namespace

Model read_stl(std::string_view bytes, const ModelRequest& request) {
  // Binary headers may start with "solid" too, but a count or a coordinate soon has a zero byte.
  LineReader text(bytes);
  const bool is_text = text.find_word() && lower_case(text.rest().substr(0, 5)) == "solid" &&
                       bytes.substr(0, 512).find('\0') == std::string_view::npos;
  return is_text ? read_text_stl(text, request) : read_binary_stl(bytes, request);
}

}  // namespace raykiln
