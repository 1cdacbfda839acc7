#include "host/model/mtl.h"

#include "host/file/read_file.h"
#include "host/limits.h"
#include "host/model/line_reader.h"

namespace raykiln {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code unusable;
  return fs::is_regular_file(path, unusable);
}

/// Exporters write quotes, backslashes, and folders of the machine that they ran on.
fs::path locate(std::string_view name, const fs::path& folder) {
  if (name.size() > 1 && name.front() == '"' && name.back() == '"')
    name = name.substr(1, name.size() - 2);
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  fs::path named = (folder / slashed).lexically_normal();
  if (is_file(named)) return named;
  // Windows does not mind letter case.
  std::error_code unreadable;
  for (const fs::path& place : {named.parent_path(), folder}) {
    for (const auto& entry : fs::directory_iterator(place / ".", unreadable)) {
      if (lower_case(entry.path().filename().native()) == lower_case(named.filename().native()))
        return entry.path().lexically_normal();
    }
  }
  return named;
}

/// Passes over options such as `-bm 0.5` or `-clamp on` to the file's name.
std::string_view read_map_name(LineReader& text) {
  while (text.has_word() && text.rest().starts_with('-')) {
    text.word();
    text.word();
    for (LineReader ahead = text;
         ahead.word().find_first_not_of("+-.0123456789eE") == std::string_view::npos &&
         ahead.has_word();)
      text = ahead;
  }
  return text.rest_of_line();
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

}  // namespace

void MtlLibrary::load(std::string_view names) {
  const fs::path folder = request_.path.parent_path();
  std::vector<fs::path> paths{locate(names, folder)};
  if (LineReader words(names);
      !is_file(paths.front()) && lower_case(LineReader(names).word()).ends_with(".mtl")) {
    for (paths.clear(); words.has_word();) paths.push_back(locate(words.word(), folder));
  }
  for (const fs::path& path : paths) {
    if (!is_file(path)) {
      warn_missing(path, "using the default material");
      continue;
    }
    const std::string bytes = read_file(path);
    has_library_ = true;
    request_.scene.note_file(path, bytes);
    naming_file(path, [&] { parse(without_byte_order_mark(bytes), path.parent_path()); });
  }
}

void MtlLibrary::parse(std::string_view bytes, const fs::path& folder) {
  Definition before_any;
  Definition* definition = &before_any;
  for (LineReader text(bytes, LineReader::Dialect::wavefront); text.find_word(); text.next_line()) {
    const std::string key = lower_case(text.word());
    if (key == "newmtl") {
      definition = &(definitions_[std::string(text.rest_of_line())] = {});
    } else if (is_one_of(key,
                         {"ka", "kd", "ks", "ke", "ns", "ni", "d", "tr", "pr", "pm", "illum"})) {
      const double first = text.number();
      const Vec3d value = key.starts_with('k') && text.has_word()
                              ? Vec3d{first, text.number(), text.number()}
                              : Vec3d::all(first);
      if (!std::isfinite(value.x + value.y + value.z)) text.fail("expected a finite number");
      definition->numbers[key] = value;
    } else if (key.starts_with("map_") || key == "norm") {
      if (const std::string_view name = read_map_name(text); !name.empty())
        definition->maps[key] = locate(name, folder);
    } else {
      text.require_keyword(key);
    }
  }
}

Look MtlLibrary::look_of(const std::string& name, bool vertex_colors) {
  const auto found = definitions_.find(name);
  if (found != definitions_.end()) return convert(found->second, vertex_colors);
  SceneDescription& scene = request_.scene;
  if (!name.empty() && has_library_) {
    scene.warn(fmt::format("{}: no material is named '{}'; using the default",
                           request_.path.string(), excerpt(name)));
  }
  return plain_look(scene, vertex_colors);
}

Look MtlLibrary::convert(const Definition& definition, bool vertex_colors) {
  const int model = definition.illumination_model();
  const float opacity = definition.number("d", 1 - definition.number("tr", 0, 0, 1), 0, 1);
  const float ior = definition.number("ni", 1.5, 0.01, 100);
  const bool is_glass =
      ior > 1 && (model == 7 || ((model == 4 || model == 6 || model == 9) && opacity < 1));
  if (is_glass) return {request_.scene.add_material(Dielectric{ior}), {}};

  Look look{request_.scene.add_material(opaque_material(definition, vertex_colors)), {}};
  if (const auto holes =
          map(definition, "map_d", Transfer::linear, ImageLibrary::Part::alpha_or_color)) {
    look.mask = {*holes, 0.5F};
  } else if (opacity > 0 && opacity < 1) {  // Some exporters write 0 for opaque.
    look.mask = {{Rgb::all(opacity)}, Mask::by_chance};
  }
  return look;
}

Material MtlLibrary::opaque_material(const Definition& definition, bool vertex_colors) {
  const Paint kd = paint(definition, "kd", 0.5);
  const Paint diffuse = vertex_colors ? request_.scene.add_texture(VertexColorTexture{kd}) : kd;
  const Paint specular = paint(definition, "ks", 0);
  const Paint emission = paint(definition, "ke", 0, limits::radiance);
  const float shininess = definition.number("ns", 32, 0, 1e6);
  const int model = definition.illumination_model();
  const bool is_mirror = model == 3 || model == 5;
  const bool glows = emission.color != Rgb{};
  if (request_.scene.integrator == Integrator::whitted && !glows) {
    return Phong{paint(definition, "ka", 0), diffuse, specular, shininess,
                 is_mirror ? max_component(specular.color) : 0};
  }
  const Paint normals = map(definition, "norm", Transfer::linear).value_or(Paint{});
  const bool is_physical = definition.numbers.contains("pr") || definition.numbers.contains("pm") ||
                           normals.is_textured();
  const bool has_highlight = specular.color != Rgb{} && model >= 2;
  if (!glows && !is_physical && !has_highlight) return Lambertian{diffuse};

  // The roughness whose highlight is as wide as Phong's.
  const float roughness = definition.number("pr", std::pow(2 / (shininess + 2), 0.25), 0, 1);
  const bool metal = is_mirror && max_component(specular.color) > max_component(kd.color);
  return Principled{.base_color = metal ? specular : diffuse,
                    .metallic = {Rgb::all(definition.number("pm", metal ? 1 : 0, 0, 1))},
                    .roughness = {Rgb::all(roughness)},
                    .emission = emission,
                    .normal_map = normals};
}

/// A colour such as Kd, times its map. Beside a map, black means that the exporter left it unset.
Paint MtlLibrary::paint(const Definition& definition, const std::string& key, double fallback,
                        double most) {
  const auto given = definition.numbers.find(key);
  const bool is_given = given != definition.numbers.end();
  const Vec3d value = is_given ? given->second : Vec3d::all(fallback);
  const Rgb color = Vec3d{std::clamp(value.x, 0.0, most), std::clamp(value.y, 0.0, most),
                          std::clamp(value.z, 0.0, most)}
                        .as<float>();
  const auto texture = map(definition, "map_" + key, std::nullopt);
  if (!texture) return {color};
  return {is_given && color != Rgb{} ? color : Rgb::all(1), texture->texture};
}

std::optional<Paint> MtlLibrary::map(const Definition& definition, std::string_view key,
                                     std::optional<Transfer> encoding, ImageLibrary::Part part) {
  const auto found = definition.maps.find(key);
  if (found == definition.maps.end()) return std::nullopt;
  if (!is_file(found->second)) {
    warn_missing(found->second, "leaving the texture out");
    return std::nullopt;
  }
  return request_.scene.add_texture(request_.images.load(found->second, encoding, part).texture);
}

void MtlLibrary::warn_missing(const fs::path& path, std::string_view consequence) {
  request_.scene.warn(fmt::format("{}: cannot find {}; {}", request_.path.string(),
                                  excerpt(path.string(), 400), consequence));
}

}  // namespace raykiln
