#pragma once

#include "host/model/from_srgb.h"
#include "host/model/mesh_builder.h"
#include "host/model/ply_values.h"

namespace raykiln::ply {

/// Where the attributes are in the rows of vertices, or of faces.
class RowLayout {
 public:
  using Row = std::vector<double>;

  explicit RowLayout(const Element& element)
      : properties_(element.properties),
        position_(find_all<3>({{"x", "y", "z"}})),
        normal_(find_all<3>({{"nx", "ny", "nz"}})),
        color_(find_all<3>({{"red", "green", "blue"},
                            {"r", "g", "b"},
                            {"diffuse_red", "diffuse_green", "diffuse_blue"}})),
        uv_(find_all<2>(
            {{"u", "v"}, {"s", "t"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}})),
        radius_(find_all<1>({{"radius"}})) {
    if (position_.empty() && element.name == "vertex")
      throw InputError("expected the vertices to have x, y and z");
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

}  // namespace raykiln::ply
