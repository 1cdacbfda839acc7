#include "host/load/read_scene.h"

#include "host/builder/scene_draft.h"
#include "host/file/gzip.h"
#include "host/file/read_file.h"
#include "host/input/text.h"
#include "host/json/parse_json.h"
#include "host/load/read_bare_model.h"
#include "host/load/read_lights.h"
#include "host/load/read_materials.h"
#include "host/load/read_objects.h"
#include "host/load/read_settings.h"
#include "host/load/read_textures.h"
#include "host/load/read_values.h"

namespace raykiln {
namespace {

const Field::Names root_keys{"$schema", "version",    "image",    "integrator",
                             "camera",  "background", "textures", "materials",
                             "groups",  "objects",    "lights"};

bool opens_like_json(std::string_view text) {
  text = without_byte_order_mark(text);
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first < text.size() && (text[first] == '{' || text[first] == '/');
}

std::string read_text(const std::filesystem::path& path) {
  std::string bytes = read_file(path);
  return naming_file(path, [&] { return gunzipped(std::move(bytes)); });
}

template <class Item>
LazyList<Item> read_lazily(const Field& list, Item (*read)(const Field&)) {
  return {list.size(), [list, read](size_t index) { return read(list.item(index)); }};
}

template <class Read>
auto read_named(const Field& table, Read read) {
  ByName<decltype(read(table))> values;
  for (const auto& [name, field] : table.members()) values.emplace(name, read(field));
  return values;
}

/// The order fixes how materials and textures are numbered, and with that the pixels.
void read_sections(const Field& root, SceneDraft& draft) {
  if (const auto image = root.find("image")) draft.set_image(read_image_settings(*image));
  if (const auto camera = root.find("camera")) draft.set_camera(read_camera(*camera));
  if (const auto sky = root.find("background")) draft.set_background(read_background(*sky));
  if (const auto table = root.find("textures"))
    draft.define_textures(read_named(*table, read_texture));
  if (const auto table = root.find("materials")) {
    for (const auto& [name, field] : table->members())
      draft.define_material(std::string(name), read_material(field));
  }
  const auto read_objects = [](const Field& list) { return read_lazily(list, read_object); };
  if (const auto table = root.find("groups")) draft.define_groups(read_named(*table, read_objects));
  if (const auto lights = root.find("lights")) draft.add(read_lazily(*lights, read_light));
  if (const auto objects = root.find("objects")) draft.add(read_objects(*objects));
  draft.finish();
}

}  // namespace

SceneDescription parse_scene(std::string_view text, const std::filesystem::path& path,
                             Definitions* kept) {
  const Json document = parse_json(text, path.native());
  const Field root(document, path.native());
  // First, since a newer file's keys may all be unknown.
  if (const auto version = root.find("version")) static_cast<void>(version->integer(1, 1));
  root.allow_keys(root_keys);
  SceneDescription scene;
  scene.note_file(path, text);
  scene.text = std::make_shared<const std::string>(text);
  auto integrator = spec::Integrator::path;
  read_optional(root, "integrator", integrator, read_integrator);
  Definitions definitions{path};
  SceneDraft draft(integrator, definitions, scene);
  blaming_keys(root, [&] { read_sections(root, draft); });
  if (kept != nullptr) *kept = std::move(definitions);
  return scene;
}

SceneDescription read_scene(const std::filesystem::path& path, Definitions* kept) {
  if (is_model_file(path)) return read_bare_model(path);
  const std::string text = read_text(path);
  if (!opens_like_json(text) && lower_case(name_without_gz(path).extension().string()) != ".json") {
    throw InputError("{}: expected a scene in JSON, or a file with one of the extensions {}",
                     path.string(), model_extensions(ModelRequest::Kind::either));
  }
  return parse_scene(text, path, kept);
}

bool holds_scene(const std::filesystem::path& path) {
  if (is_model_file(path)) return true;
  // By its keys alone, since a scene with a mistake in it is worth keeping too.
  const std::string text = read_text(path);
  return opens_like_json(text) && std::ranges::any_of(root_keys, [&](std::string_view key) {
           return text.find(in_quotes(key)) != std::string::npos;
         });
}

}  // namespace raykiln
