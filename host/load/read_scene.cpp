#include "host/load/read_scene.h"

#include <limits>

#include "host/file/gzip.h"
#include "host/file/read_file.h"
#include "host/input/error.h"
#include "host/input/text.h"
#include "host/json/field.h"
#include "host/json/parse_json.h"
#include "host/load/read_bare_model.h"
#include "host/load/read_objects.h"
#include "host/model/model.h"
#include "host/scene/place_camera.h"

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

Display read_display(const Field& image) {
  Display display;
  if (const auto transfer = image.find("transfer")) {
    display.transfer = transfer->choice<Transfer>(
        {{"srgb", Transfer::srgb}, {"gamma2", Transfer::gamma2}, {"linear", Transfer::linear}});
  }
  if (const auto tone_map = image.find("tonemap")) {
    display.tone_map =
        tone_map->choice<ToneMap>({{"clamp", ToneMap::clamp}, {"neutral", ToneMap::neutral}});
  }
  if (const auto exposure = image.find("exposure")) display.exposure = exposure->real(any_exposure);
  return display;
}

ImageSettings read_image_settings(const Field& field) {
  field.allow_keys({"width", "height", "spp", "max_depth", "seed", "sample_at", "transfer",
                    "exposure", "tonemap"});
  ImageSettings image;
  if (const auto width = field.find("width")) image.size.width = width->integer(1U, limits::side);
  if (const auto height = field.find("height"))
    image.size.height = height->integer(1U, limits::side);
  if (const auto spp = field.find("spp")) image.spp = spp->integer(1U, limits::spp);
  image.spp_was_given = field.find("spp").has_value();
  if (const auto depth = field.find("max_depth"))
    image.max_depth = depth->integer(1U, limits::depth);
  if (const auto seed = field.find("seed")) {
    image.seed = seed->integer<uint64_t>(0, std::numeric_limits<uint64_t>::max());
  }
  if (const auto sample_at = field.find("sample_at")) {
    const std::vector<Field> xy = sample_at->items(2, "[x, y]");
    image.sample_at = {xy[0].real(unit_range), xy[1].real(unit_range)};
  }
  image.display = read_display(field);
  return image;
}

View read_view(const Field& field) {
  field.allow_keys(
      {"from", "at", "up", "projection", "vfov", "view_height", "aperture", "focus_distance"});
  View view;
  const bool placed = field.find("from") || field.find("at");
  if (placed) {
    view.from = field["from"].point();
    view.at = field["at"].point();
  }
  if (const auto up = field.find("up")) view.up = up->direction();
  if (const auto projection = field.find("projection")) {
    view.projection = projection->choice<Projection>(
        {{"perspective", Projection::perspective}, {"orthographic", Projection::orthographic}});
  }
  const bool perspective = view.projection == Projection::perspective;
  if (const auto vfov = field.find("vfov")) {
    if (!perspective) vfov->fail(R"(an orthographic camera takes "view_height" instead)");
    view.vfov = vfov->number(any_vfov);
  }
  if (field.find("view_height") || (placed && !perspective)) {
    const Field height = field["view_height"];
    if (perspective) height.fail(R"(this key needs "projection": "orthographic")");
    view.view_height = height.number(any_length);
  }
  if (const auto aperture = field.find("aperture")) {
    view.aperture = aperture->number({0, limits::coordinate});
  }
  if (const auto focus = field.find("focus_distance"))
    view.focus_distance = focus->number(any_length);
  return view;
}

Background read_gradient(const Field& field) {
  field.allow_keys({"type", "bottom", "top"});
  Background background;
  if (const auto bottom = field.find("bottom")) background.bottom = bottom->color(any_radiance);
  if (const auto top = field.find("top")) background.top = top->color(any_radiance);
  return background;
}

Background read_constant(const Field& field) {
  field.allow_keys({"type", "color"});
  const Rgb color = field["color"].color(any_radiance);
  return {color, color};
}

EnvironmentMap read_environment(const Field& field, const std::filesystem::path& folder,
                                ImageLibrary& images) {
  field.allow_keys({"type", "file", "scale", "rotate"});
  const std::filesystem::path path = folder / field["file"].file_name();
  const auto [image, peak] =
      located(field["file"], [&] { return images.load(path, std::nullopt); });
  EnvironmentMap map{image};
  map.image.wrap_v = Wrap::clamp;
  if (const auto scale = field.find("scale"))
    map.scale = scale->color({0, limits::radiance / std::max(peak, 1.0F)});
  if (const auto rotate = field.find("rotate"))
    map.turn = static_cast<float>(std::remainder(rotate->number(any_coordinate), 360) / 360);
  return map;
}

void read_background(const Field& field, const std::filesystem::path& folder, ImageLibrary& images,
                     SceneDescription& scene) {
  const auto type = field.find("type");
  if (!type && field.find("color")) field["color"].fail(R"(this key needs "type": "constant")");
  if (!type && field.find("file")) field["file"].fail(R"(this key needs "type": "image")");
  using Read = decltype(&read_gradient);
  const Read read =
      type ? type->choice<Read>(
                 {{"gradient", read_gradient}, {"constant", read_constant}, {"image", nullptr}})
           : read_gradient;
  if (read != nullptr) {
    scene.background = read(field);
  } else {
    scene.environment = read_environment(field, folder, images);
  }
}

SceneDescription read_root(const Field& root, const std::filesystem::path& path,
                           std::string_view text, Definitions* kept) {
  // First, since a newer file's keys may all be unknown.
  if (const auto version = root.find("version")) static_cast<void>(version->integer(1U, 1U));
  root.allow_keys(root_keys);
  SceneDescription scene;
  scene.note_file(path, text);
  scene.text = std::make_shared<const std::string>(text);
  if (const auto integrator = root.find("integrator")) {
    scene.integrator = integrator->choice<Integrator>(
        {{"path", Integrator::path}, {"whitted", Integrator::whitted}});
  }
  const auto image = root.find("image");
  if (image) scene.image = read_image_settings(*image);
  if (const auto camera = root.find("camera")) scene.view = read_view(*camera);
  ImageLibrary images(scene);
  if (const auto background = root.find("background"))
    read_background(*background, path.parent_path(), images, scene);
  MaterialReader materials(root, path.parent_path(), images, scene);
  read_objects(root, path.parent_path(), materials, images, scene);
  // Light in a dense white cloud scatters thousands of times, and roulette ends it in any other.
  if (!(image && image->find("max_depth")) &&
      std::ranges::any_of(scene.materials, &Material::is<Isotropic>))
    scene.image.max_depth = limits::depth;
  located(root, [&] { place_camera(scene); });
  if (kept != nullptr) kept->materials = materials.names();
  return scene;
}

}  // namespace

SceneDescription parse_scene(std::string_view text, const std::filesystem::path& path,
                             Definitions* kept) {
  Json document = parse_json(text, path.native());
  SceneDescription scene = read_root(Field(document, path.native()), path, text, kept);
  if (kept != nullptr && document.contains("textures"))
    kept->textures["textures"] = std::move(document["textures"]);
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
