#include <bit>
#include <cstring>

#include "host/model/mesh_builder.h"
#include "host/model/particle_builder.h"
#include "host/model/ply_header.h"

namespace raykiln {
namespace {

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
  void end_file() {}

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

/// Calls `take(scalars, list)` for each row: its values by property, and the items of the list
/// property `wanted`.
template <class Values, class Take>
void read_rows(Values& values, const Element& element, const Property* wanted, Take take) {
  std::vector<double> scalars(element.properties.size());
  std::vector<double> list;
  for (size_t row = 0; row < element.count && !scalars.empty(); ++row) {
    values.start_row();
    list.clear();
    for (size_t i = 0; i < scalars.size(); ++i) {
      const Property& property = element.properties[i];
      scalars[i] = values.next(property.is_list ? property.length_type : property.type);
      if (!property.is_list) continue;
      if (!(scalars[i] >= 0 && scalars[i] < 0x1p32))
        throw InputError("{} {}: a list's length is {}", excerpt(element.name), row, scalars[i]);
      for (auto left = static_cast<size_t>(scalars[i]); left > 0; --left) {
        const double item = values.next(property.type);
        if (&property == wanted) list.push_back(item);
      }
    }
    values.end_row();
    take(scalars, list);
  }
}

/// Where a vertex's attributes are in its row.
class VertexLayout {
 public:
  using Row = std::vector<double>;

  explicit VertexLayout(const Element& vertices)
      : properties_(vertices.properties),
        position_(find_all<3>({{"x", "y", "z"}})),
        normal_(find_all<3>({{"nx", "ny", "nz"}})),
        color_(find_all<3>({{"red", "green", "blue"},
                            {"r", "g", "b"},
                            {"diffuse_red", "diffuse_green", "diffuse_blue"}})),
        uv_(find_all<2>(
            {{"u", "v"}, {"s", "t"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}})),
        radius_(find_all<1>({{"radius"}})) {
    if (position_.empty()) throw InputError("expected the vertices to have x, y and z");
    if (color_.empty()) return;
    const Type type = properties_[color_[0]].type;
    if (type < Type::float32) color_range_ = type == Type::uint16 ? 65535 : 255;
    for (size_t i = 0; i < byte_colors_.size(); ++i)
      byte_colors_[i] = to_linear(static_cast<float>(i) / 255, Transfer::srgb);
  }

  [[nodiscard]] bool has_color() const { return !color_.empty(); }
  [[nodiscard]] bool has_detail() const { return has_color() || !normal_.empty() || !uv_.empty(); }
  [[nodiscard]] Vec3d position(const Row& row) const { return triple(row, position_); }
  [[nodiscard]] std::optional<double> radius(const Row& row) const {
    return radius_.empty() ? std::nullopt : std::optional(row[radius_[0]]);
  }

  [[nodiscard]] std::optional<Rgb> color(const Row& row) const {
    if (!has_color()) return std::nullopt;
    const Vec3d value = triple(row, color_);
    if (color_range_ != 255) return from_srgb(value / color_range_);
    const auto decode = [&](double byte) {
      return byte_colors_[byte > 0 ? static_cast<size_t>(std::min(byte, 255.0)) : 0];
    };
    return Rgb{decode(value.x), decode(value.y), decode(value.z)};
  }

  [[nodiscard]] TriangleDetail::Corner detail(const Row& row) const {
    return {normal_.empty() ? Vec3{} : MeshBuilder::to_normal(triple(row, normal_)),
            uv_.empty() ? Vec2{} : MeshBuilder::to_uv(row[uv_[0]], row[uv_[1]]),
            PackedColor::of(color(row).value_or(Rgb::all(1)))};
  }

 private:
  using Places = std::vector<size_t>;

  static Vec3d triple(const Row& row, const Places& at) {
    return {row[at[0]], row[at[1]], row[at[2]]};
  }

  /// The places of the first set of names that are all there.
  template <size_t Count>
  [[nodiscard]] Places find_all(
      std::initializer_list<std::array<std::string_view, Count>> spellings) const {
    for (const auto& names : spellings) {
      Places places;
      for (const std::string_view name : names) {
        const auto found = std::ranges::find(properties_, name, &Property::name);
        if (found != properties_.end() && !found->is_list)
          places.push_back(static_cast<size_t>(found - properties_.begin()));
      }
      if (places.size() == Count) return places;
    }
    return {};
  }

  const std::vector<Property>& properties_;
  Places position_, normal_, color_, uv_, radius_;
  double color_range_ = 1;
  std::array<float, 256> byte_colors_{};
};

const Element* find_element(const PlyHeader& header, std::string_view name) {
  const auto found = std::ranges::find(header.elements, name, &Element::name);
  return found == header.elements.end() || found->count == 0 ? nullptr : &*found;
}

/// Reads the whole file, and hands over the rows of one element.
template <class Values, class Take>
void read_element(Values values, const PlyHeader& header, const Element& wanted,
                  const Property* list, Take take) {
  for (const Element& element : header.elements) {
    if (&element == &wanted) {
      read_rows(values, element, list, take);
    } else {
      read_rows(values, element, nullptr, [](const auto& /*scalars*/, const auto& /*list*/) {});
    }
  }
  values.end_file();
}

template <class Values>
Model read_particles(const Values& values, const PlyHeader& header, const Element& vertices,
                     const ModelRequest& request) {
  const VertexLayout layout(vertices);
  ParticleBuilder particles(request, vertices.count);
  read_element(values, header, vertices, nullptr, [&](const auto& row, const auto& /*list*/) {
    // Depth cameras mark the points they missed with NaN.
    if (!std::isnan(layout.position(row).x))
      particles.add(layout.position(row), layout.radius(row), layout.color(row));
  });
  return particles.finish();
}

template <class Values>
Model read_mesh(Values values, const PlyHeader& header, const Element& vertices,
                const Element& faces, const ModelRequest& request) {
  const VertexLayout layout(vertices);
  const auto indices = std::ranges::find_if(faces.properties, [](const Property& property) {
    return property.is_list && property.name.starts_with("vertex_ind");
  });
  if (indices == faces.properties.end())
    throw InputError("expected the faces to have a list named vertex_indices");

  LocalOrigin origin;
  std::vector<MeshBuilder::Vertex> points;
  points.reserve(vertices.count);
  // Faces may come before their vertices, so they wait as a corner count and then the corners.
  std::vector<uint32_t> outlines;
  for (const Element& element : header.elements) {
    read_rows(values, element, &*indices, [&](const auto& row, const auto& list) {
      if (&element == &vertices)
        points.push_back({origin.localize(layout.position(row)),
                          layout.has_detail() ? layout.detail(row) : TriangleDetail::Corner{}});
      if (&element != &faces) return;
      outlines.push_back(static_cast<uint32_t>(list.size()));
      for (const double index : list) {
        if (!(index >= 0 && index < static_cast<double>(vertices.count))) {
          throw InputError("a face uses vertex {}, but there are {}", index, vertices.count);
        }
        outlines.push_back(static_cast<uint32_t>(index));
      }
    });
  }
  values.end_file();

  const Look look = plain_look(request.scene, layout.has_color() && request.wants_materials);
  MeshBuilder mesh(request.scene);
  mesh.reserve(outlines.size() / 4, layout.has_detail());
  std::vector<MeshBuilder::Vertex> corners;
  for (size_t at = 0; at < outlines.size();) {
    corners.resize(outlines[at++]);
    for (MeshBuilder::Vertex& corner : corners) corner = points[outlines[at++]];
    mesh.add_face(corners, layout.has_detail(), look);
  }
  return Model::of(mesh.take(), origin.get());
}

}  // namespace

Model read_ply(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  const PlyHeader header = PlyHeader::read(text);
  const Element* const vertices = find_element(header, "vertex");
  const Element* const faces =
      request.kind == ModelRequest::Kind::particles ? nullptr : find_element(header, "face");
  if (vertices == nullptr) throw InputError("the file has no vertices");
  if (faces == nullptr && request.kind == ModelRequest::Kind::mesh) {
    throw InputError(R"(the file has no faces; for its points, use "type": "particles")");
  }
  const auto read = [&](const auto& values) {
    return faces != nullptr ? read_mesh(values, header, *vertices, *faces, request)
                            : read_particles(values, header, *vertices, request);
  };
  if (header.format == PlyHeader::Format::ascii) return read(AsciiValues(text));
  return read(BinaryValues(text.rest(), header.format == PlyHeader::Format::big_endian
                                            ? std::endian::big
                                            : std::endian::little));
}

}  // namespace raykiln
