#include "host/model/mtl_material.h"

#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/input/text.h"
#include "host/model/side_files.h"

namespace raykiln {
namespace {

/// A bump map may hold heights or, as Blender writes it, normals: unit vectors that point outwards.
bool holds_normals(ImageTexture image, const uint32_t* words) {
  constexpr int side = 16;
  image.filter = Filter::nearest;
  int votes = 0;
  for (int i = 0; i < side * side; ++i) {
    const auto along = [](int step) { return (static_cast<float>(step) + 0.5F) / side; };
    const Rgb texel = image.value({along(i % side), along(i / side)}, words);
    const Vec3 normal = 2 * texel - Vec3::all(1);
    // Grey says nothing, as it may be the blank between a normal map's islands.
    if (max_component(texel) - min_component(texel) > 0.1F)
      votes += normal.z > 0 && std::abs(length(normal) - 1) < 0.3F ? 1 : -1;
  }
  return votes > 0;
}

class MtlConverter {
 public:
  MtlConverter(const MtlDefinition& definition, const ModelRequest& request, TextureLayers& layers)
      : mtl_(definition),
        request_(request),
        layers_(layers),
        model_(definition.illumination_model()),
        is_blender_metal_(definition.is_blenders && (model_ == 3 || model_ == 6)),
        is_mirror_(!is_blender_metal_ && (model_ == 3 || model_ == 5)),
        opacity_(definition.number("d", 1, 0, 1)),
        ior_(definition.number("ni", 1.5, 0.01, 100)) {}

  Look convert(bool vertex_colors) {
    const Look look =
        is_glass() ? Look{request_.scene.add_material(glass()), {}}
                   : Look{request_.scene.add_material(surface(vertex_colors)), mask(), &layers_};
    warn_of_the_rest();
    return look;
  }

 private:
  [[nodiscard]] bool is_glass() const {
    return ior_ > 1 && !is_blender_metal_ &&
           (model_ == 7 || ((model_ == 4 || model_ == 6) && opacity_ < 1));
  }

  /// Exporters disagree on whether a grey `Tf` is the light that passes or the light that stays, so
  /// only a coloured one tints.
  [[nodiscard]] Material glass() const {
    const Rgb filter = mtl_.color("tf", 1);
    if (filter == Rgb::all(filter.x)) return Dielectric{ior_};
    return Principled{
        .base_color = {filter}, .roughness = {}, .transmission = {Rgb::all(1)}, .ior = ior_};
  }

  std::optional<Mask> mask() {
    if (const auto holes = map("map_d", Transfer::linear, ImageLibrary::Part::alpha_or_color))
      return Mask{*holes, mtl_.is_blenders ? Mask::by_chance : 0.5F};
    // Some exporters write 0 for opaque. Blender means it, and then leaves the usual model.
    if (opacity_ == 1 || (opacity_ == 0 && !(mtl_.is_blenders && model_ != 2))) return std::nullopt;
    return Mask{{Rgb::all(opacity_)}, Mask::by_chance};
  }

  Material surface(bool vertex_colors) {
    TexturedColor diffuse = textured_color("kd", 0.5);
    // Blender's images replace their colour, which it used to write all the same.
    if (mtl_.is_blenders && diffuse.is_textured()) diffuse.color = Rgb::all(1);
    if (vertex_colors) diffuse = request_.scene.add_texture(VertexColorTexture{diffuse});
    const TexturedColor emission = textured_color("ke", 0, limits::radiance);
    const bool glows = emission.color != Rgb{};
    if (request_.scene.integrator == Integrator::whitted && !glows && !is_blender_metal_) {
      const TexturedColor specular = textured_color("ks", 0);
      return Phong{textured_color("ka", 0), diffuse, specular, shininess(),
                   is_mirror_ ? max_component(specular.color) : 0};
    }
    const Principled material = principled(diffuse, emission);
    const bool has_highlight =
        (mtl_.color("ks", 0) != Rgb{} || mtl_.maps.contains("map_ks")) && model_ >= 2;
    if (glows || has_highlight || mtl_.is_physical() || material.metallic.color != Rgb{} ||
        material.normal_map.is_textured())
      return material;
    return Lambertian{diffuse};
  }

  Principled principled(TexturedColor diffuse, TexturedColor emission) {
    Principled material{.base_color = diffuse, .emission = emission};
    float metallic = is_blender_metal_ ? mtl_.number("ka", 0, 0, 1) : 0;
    if (is_mirror_ && max_component(mtl_.color("ks", mtl_.maps.contains("map_ks") ? 1 : 0)) >
                          max_component(mtl_.color("kd", 0.5))) {
      material.base_color = textured_color("ks", 0);
      metallic = 1;
    }
    material.metallic = scalar("pm", "map_refl", metallic);
    // Blender's own rule, or else the roughness whose highlight is as wide as Phong's.
    material.roughness = scalar("pr", "map_ns",
                                mtl_.is_blenders ? 1 - std::sqrt(shininess() / 1000)
                                                 : std::pow(2 / (shininess() + 2), 0.25));
    if (mtl_.is_blenders && mtl_.is_physical() && mtl_.color("tf", 0) != Rgb{}) {
      material.transmission = {mtl_.color("tf", 0)};
      material.ior = ior_;
    }
    add_normal_map(material);
    return material;
  }

  [[nodiscard]] float shininess() const { return mtl_.number("ns", 32, 0, 1e6); }

  void add_normal_map(Principled& material) {
    const std::string key = mtl_.maps.contains("norm") ? "norm" : "map_bump";
    const std::optional<ImageTexture> picture = image(key, Transfer::linear);
    if (!picture) return;
    const MtlMap& source = mtl_.maps.at(key);
    if (key != "norm" && !holds_normals(*picture, request_.scene.image_words.data())) {
      leave_out(fmt::format("the height map {}", excerpt(source.path.filename().string())));
      return;
    }
    material.normal_map = {
        Rgb::all(1), layers_.add(*picture, {0, source.transform}, TextureLayers::Use::normals)};
    material.normal_scale = static_cast<float>(std::clamp(source.bump_strength, -1e3, 1e3));
  }

  /// A colour such as Kd, times its map. Beside a map, black means that the exporter left it unset.
  TexturedColor textured_color(const std::string& key, double fallback, double most = 1) {
    const std::optional<TexturedColor> texture = map("map_" + key, std::nullopt);
    if (!texture) return {mtl_.color(key, fallback, most)};
    const Rgb color = mtl_.color(key, 1, most);
    return {color != Rgb{} ? color : Rgb::all(1), texture->texture};
  }

  /// A number such as Pr, or in its place a map, which Blender may write under another key.
  TexturedColor scalar(const std::string& key, const std::string& blenders_map, double fallback) {
    const bool is_renamed = mtl_.is_blenders && mtl_.maps.contains(blenders_map);
    return map(is_renamed ? blenders_map : "map_" + key, Transfer::linear)
        .value_or(TexturedColor{Rgb::all(mtl_.number(key, fallback, 0, 1))});
  }

  std::optional<TexturedColor> map(const std::string& key, std::optional<Transfer> encoding,
                                   ImageLibrary::Part part = ImageLibrary::Part::color) {
    const std::optional<ImageTexture> picture = image(key, encoding, part);
    if (!picture) return std::nullopt;
    return TexturedColor{Rgb::all(1), layers_.add(*picture, {0, mtl_.maps.at(key).transform})};
  }

  std::optional<ImageTexture> image(const std::string& key, std::optional<Transfer> encoding,
                                    ImageLibrary::Part part = ImageLibrary::Part::color) {
    const auto found = mtl_.maps.find(key);
    if (found == mtl_.maps.end()) return std::nullopt;
    used_maps_.insert(key);
    auto picture = load_side_image(request_, found->second.path, encoding, part);
    if (picture && found->second.is_clamped) picture->wrap_u = picture->wrap_v = Wrap::clamp;
    return picture;
  }

  void warn_of_the_rest() const {
    for (const std::string& what : mtl_.unread) leave_out("MTL's " + what);
    for (const auto& [key, unused] : mtl_.maps) {
      // Paths find the ambient light for themselves.
      if (!used_maps_.contains(key) && key != "map_ka") leave_out("MTL's " + excerpt(key));
    }
    for (const auto& [key, name] :
         {std::pair{"ps", "sheen"}, {"pc", "clear coat"}, {"aniso", "anisotropy"}}) {
      if (mtl_.number(key, 0, 0, 1) > 0) leave_out(name);
    }
  }

  void leave_out(std::string_view what) const {
    request_.warn(fmt::format("leaving out {}", what));
  }

  const MtlDefinition& mtl_;
  const ModelRequest& request_;
  TextureLayers& layers_;
  int model_;
  bool is_blender_metal_, is_mirror_;
  float opacity_, ior_;
  std::set<std::string> used_maps_;
};

}  // namespace

Look look_from_mtl(const MtlDefinition& definition, bool vertex_colors, const ModelRequest& request,
                   TextureLayers& layers) {
  return MtlConverter(definition, request, layers).convert(vertex_colors);
}

}  // namespace raykiln
