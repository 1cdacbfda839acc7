#include "host/builder/spec_digest.h"

#include <ranges>

#include "host/file/source_file.h"

namespace raykiln {
namespace {

/// Writes values out so that different ones give different bytes.
class SpecBytes {
 public:
  template <class... Values>
  void all(const Values&... values) {
    (put(values), ...);
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void put(Number number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  template <std::ranges::sized_range List>
  void put(const List& list) {
    put(uint64_t{list.size()});
    for (const auto& item : list) put(item);
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(uint64_t{value.index()});
    std::visit([this](const auto& kind) { this->put(kind); }, value);
  }

  void put(std::monostate /*nothing*/) {}
  void put(const std::filesystem::path& path) { put(path.native()); }

  void put(const spec::Color& c) { all(c.r, c.g, c.b); }
  void put(const spec::Camera& c) {
    all(c.from, c.at, c.up, c.projection, c.vfov, c.view_height, c.aperture, c.focus_distance);
  }
  void put(const spec::GradientBackground& b) { all(b.bottom, b.top); }
  void put(const spec::ConstantBackground& b) { all(b.color); }
  void put(const spec::ImageBackground& b) { all(b.file, b.scale, b.rotate); }

  void put(const spec::Texture& t) { all(t.kind); }
  void put(const std::shared_ptr<const spec::Checker>& t) {
    if (t) all(t->size, t->even, t->odd);
  }
  void put(const spec::Uv& t) { all(t.blue); }
  void put(const spec::ImageTexture& t) { all(t.file, t.filter, t.colorspace); }
  void put(const spec::Noise& t) { all(t.scale, t.style, t.color); }

  void put(const spec::Lambertian& m) { all(m.albedo); }
  void put(const spec::Metal& m) { all(m.albedo, m.fuzz); }
  void put(const spec::Dielectric& m) { all(m.ior); }
  void put(const spec::Emissive& m) { all(m.radiance, m.two_sided); }
  void put(const spec::Principled& m) {
    all(m.base_color, m.metallic, m.roughness, m.transmission, m.emission, m.ior, m.normal_map,
        m.thin_walled, m.attenuation_color, m.attenuation_distance);
  }
  void put(const spec::Phong& m) {
    all(m.ambient, m.diffuse, m.specular, m.shininess, m.reflectivity);
  }
  void put(const spec::Medium& m) { all(m.density, m.albedo); }

  void put(const spec::DirectionalLight& l) {
    all(l.direction, l.intensity, l.ambient, l.specular);
  }
  void put(const spec::PointLight& l) { all(l.position, l.intensity, l.ambient, l.specular); }
  void put(const spec::SpotLight& l) {
    all(l.position, l.direction, l.intensity, l.inner_angle, l.outer_angle, l.ambient, l.specular);
  }

  void put(const spec::Translate& t) { all(t.x, t.y, t.z); }
  void put(const spec::Rotate& t) { all(t.axis, t.degrees); }
  void put(const spec::Scale& t) { all(t.factors); }
  void put(const spec::Matrix& t) { all(t.by_rows); }

  void put(const spec::Sphere& o) {
    all(o.center, o.radius, o.center_end, o.material, o.transform, o.medium);
  }
  void put(const spec::Quad& o) { all(o.corner, o.u, o.v, o.material, o.transform); }
  void put(const spec::Plane& o) { all(o.point, o.normal, o.material, o.transform); }
  void put(const spec::Box& o) { all(o.min, o.max, o.material, o.transform, o.medium); }
  void put(const spec::MeshFile& o) { all(o.file, o.material, o.transform, o.medium); }
  void put(const spec::ParticlesFile& o) { all(o.file, o.radius, o.material, o.transform); }
  void put(const spec::Instance& o) { all(o.group, o.material, o.transform, o.medium); }

  std::string bytes_;
};

}  // namespace

template <class... Values>
void SpecDigest::mix(std::string_view kind, const Values&... values) {
  SpecBytes written;
  written.all(value_, kind, values...);
  value_ = digest_of(written.bytes());
}

void SpecDigest::add(const spec::Image& image) { mix("image", image.sample_at); }
void SpecDigest::add(spec::Integrator integrator) { mix("integrator", integrator); }
void SpecDigest::add(const spec::Camera& camera) { mix("camera", camera); }
void SpecDigest::add(const spec::Background& background) { mix("background", background); }
void SpecDigest::add(const spec::Light& light) { mix("light", light); }
void SpecDigest::add(const spec::Object& object) { mix("object", object); }
void SpecDigest::add(const spec::MaterialChoice& material) { mix("arrays", material); }

void SpecDigest::add(std::string_view name, const spec::Texture& texture) {
  mix("texture", name, texture);
}

void SpecDigest::add(std::string_view name, const spec::Material& material) {
  mix("material", name, material);
}

void SpecDigest::add(std::string_view name, const std::vector<spec::Object>& group) {
  mix("group", name, group);
}

}  // namespace raykiln
