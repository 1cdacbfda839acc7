#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "raykiln/light.h"
#include "raykiln/object.h"
#include "raykiln/settings.h"

namespace raykiln {

/// A digest of typed values in their order, which stands in for that of a scene's text.
class SpecDigest {
 public:
  /// Only `sample_at`. Checkpoints either outlive a change to the rest, or name it themselves.
  void add(const spec::Image& image);

  void add(spec::Integrator integrator);
  void add(const spec::Camera& camera);
  void add(const spec::Background& background);
  void add(std::string_view name, const spec::Texture& texture);
  void add(std::string_view name, const spec::Material& material);
  void add(std::string_view name, const std::vector<spec::Object>& group);
  void add(const spec::Light& light);
  void add(const spec::Object& object);
  void add(const spec::MaterialChoice& material);

  [[nodiscard]] uint64_t value() const { return value_; }

 private:
  template <class... Values>
  void mix(std::string_view kind, const Values&... values);

  uint64_t value_ = 0;
};

}  // namespace raykiln
