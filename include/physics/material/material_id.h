#pragma once

#include "physics/material/material.h"
#include "physics/math/packed_color.h"
#include "physics/registers.h"

namespace raykiln {

/// A primitive's material: an index or, so that millions of particles can each have their own
/// colour, a lambertian held in the word itself.
class MaterialId {
 public:
  MaterialId() = default;
  RAYKILN_HD MaterialId(uint32_t index) : bits_(index) {}

  static MaterialId matte(Rgb albedo) { return matte_flag | PackedColor::of(albedo).bits; }

  /// For an instance that keeps its prototype's materials.
  RAYKILN_HD static MaterialId none() { return ~0U; }

  [[nodiscard]] RAYKILN_HD bool is_none() const { return bits_ == ~0U; }
  [[nodiscard]] RAYKILN_HD bool is_index() const { return bits_ < matte_flag; }
  [[nodiscard]] RAYKILN_HD uint32_t index() const { return bits_; }

  [[nodiscard]] RAYKILN_HD uint32_t tag(const Material* materials) const {
    return is_index() ? materials[bits_].tag() : Material::Kinds::tag_of<Lambertian>();
  }

  /// The material, which must be of this kind.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind as(const Material* materials) const {
    if constexpr (std::same_as<Kind, Lambertian>) {
      if (!is_index()) return {{PackedColor{bits_}.unpack()}};
    }
    return fetch(materials[bits_]).as<Kind>();
  }

  [[nodiscard]] RAYKILN_HD Material look_up(const Material* materials) const {
    return is_index() ? materials[bits_] : Material(as<Lambertian>(materials));
  }

 private:
  static constexpr uint32_t matte_flag = 1U << 31;

  uint32_t bits_;
};

}  // namespace raykiln
