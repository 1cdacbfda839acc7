#include "host/model/mtl_parser.h"

#include <ranges>

#include "host/model/line_reader.h"
#include "host/model/side_files.h"

namespace raykiln {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

double read_finite(LineReader& text) {
  const double value = text.number();
  if (!std::isfinite(value)) text.fail("expected a finite number");
  return value;
}

/// The last word is the file's name, even if it looks like a number.
bool has_numeric_argument(LineReader ahead) {
  return ahead.word().find_first_not_of("+-.0123456789eE") == std::string_view::npos &&
         ahead.has_word();
}

/// Up to three numbers.
Vec3d read_arguments(LineReader& text, double fallback) {
  const auto next = [&] { return has_numeric_argument(text) ? read_finite(text) : fallback; };
  return {next(), next(), next()};
}

MtlMap read_mtl_map(LineReader& text, const std::filesystem::path& folder,
                    std::set<std::string>& unread) {
  MtlMap map;
  while (text.has_word() && text.rest().starts_with('-')) {
    const std::string option = lower_case(text.word());
    if (option == "-s") {
      map.transform.linear = Affine::scale(read_arguments(text, 1)).linear;
    } else if (option == "-o") {
      map.transform.offset = read_arguments(text, 0) * Vec3d{1, 1, 0};
    } else if (option == "-bm") {
      map.bump_strength = read_arguments(text, 1).x;
    } else if (option == "-clamp") {
      map.is_clamped = lower_case(text.word()) == "on";
    } else {
      text.word();
      read_arguments(text, 0);
      if (is_one_of(option, {"-mm", "-t", "-imfchan"})) unread.insert(option);
    }
  }
  if (text.has_word()) map.path = locate_side_file(text.rest_of_line(), folder);
  return map;
}

void read_mtl_numbers(LineReader& text, const std::string& key, MtlDefinition& definition) {
  if (const std::string form = lower_case(LineReader(text).word());
      is_one_of(form, {"spectral", "xyz", "-halo"})) {
    definition.unread.insert(key + " " + form);
    return;
  }
  const double first = read_finite(text);
  const bool is_color = key.starts_with('k') || key == "tf";
  definition.numbers[key] = is_color && text.has_word()
                                ? Vec3d{first, read_finite(text), read_finite(text)}
                                : Vec3d::all(first);
}

/// Whether Blender could have written it: that always gives emission and an index, one number for
/// `Ks`, and in `Ka` either 1 or how metallic the material is.
bool looks_like_blenders(const MtlDefinition& definition) {
  const Rgb ambient = definition.color("ka", definition.is_physical() ? 1 : 0);
  const Rgb specular = definition.color("ks", 0);
  const int model = definition.illumination_model();
  const bool may_be_metal = model == 1 || model == 3 || model == 6;
  return (definition.numbers.contains("ke") || definition.maps.contains("map_ke")) &&
         definition.numbers.contains("ni") && !definition.numbers.contains("tr") &&
         specular == Rgb::all(specular.x) && ambient == Rgb::all(ambient.x) &&
         (may_be_metal ? ambient.x > 0 : ambient.x == 1);
}

void settle_conventions(MtlDefinitions& definitions, std::string_view first_line) {
  const auto all = definitions | std::views::values;
  const bool is_blenders =
      first_line.starts_with("# Blender") || std::ranges::all_of(all, looks_like_blenders);
  // MeshLab writes opacity as Tr, and nobody means a material to be wholly invisible.
  const bool tr_is_opacity = std::ranges::any_of(all, [](const MtlDefinition& definition) {
    return !definition.numbers.contains("d") && definition.number("tr", 0, 0, 1) == 1;
  });
  for (MtlDefinition& definition : all) {
    definition.is_blenders = is_blenders;
    if (!definition.numbers.contains("tr")) continue;
    const double tr = definition.number("tr", 0, 0, 1);
    definition.numbers.try_emplace("d", Vec3d::all(tr_is_opacity ? tr : 1 - tr));
  }
}

}  // namespace

MtlDefinitions parse_mtl(std::string_view bytes, const std::filesystem::path& folder) {
  MtlDefinitions definitions;
  MtlDefinition before_any;
  MtlDefinition* definition = &before_any;
  for (LineReader text(bytes, LineReader::Dialect::wavefront); text.find_word(); text.next_line()) {
    const std::string key = lower_case(text.word());
    if (key == "newmtl") {
      definition = &(definitions[std::string(text.rest_of_line())] = {});
    } else if (is_one_of(key, {"ka", "kd", "ks", "ke", "tf", "ns", "ni", "d", "tr", "pr", "pm",
                               "ps", "pc", "aniso", "illum"})) {
      read_mtl_numbers(text, key, *definition);
    } else if (key.starts_with("map_") ||
               is_one_of(key, {"norm", "bump", "disp", "decal", "refl"})) {
      if (MtlMap map = read_mtl_map(text, folder, definition->unread); !map.path.empty())
        definition->maps[key == "bump" || key == "refl" ? "map_" + key : key] = std::move(map);
    } else {
      text.require_keyword(key);
    }
  }
  LineReader start(bytes);
  start.find_word();
  settle_conventions(definitions, start.rest_of_line());
  return definitions;
}

}  // namespace raykiln
