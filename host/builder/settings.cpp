#include "host/builder/settings.h"

namespace raykiln {
namespace {

Transfer make_transfer(spec::Transfer transfer) {
  if (transfer == spec::Transfer::gamma2) return Transfer::gamma2;
  return transfer == spec::Transfer::linear ? Transfer::linear : Transfer::srgb;
}

EnvironmentMap make_environment(const spec::ImageBackground& given, const Parameter& at,
                                const Definitions& definitions, ImageLibrary& images) {
  const auto [image, peak] = located(
      at["file"], [&] { return images.load(definitions.locate(given.file), std::nullopt); });
  EnvironmentMap map{image};
  map.image.wrap_v = Wrap::clamp;
  map.scale = at["scale"].color(given.scale, {0, limits::radiance / std::max(peak, 1.0F)});
  const double degrees = at["rotate"].number(given.rotate, any_coordinate);
  map.turn = static_cast<float>(std::remainder(degrees, 360) / 360);
  return map;
}

}  // namespace

ImageSettings make_image_settings(const spec::Image& image, const Parameter& at) {
  ImageSettings settings;
  settings.size = {at["width"].count(image.width, limits::side),
                   at["height"].count(image.height, limits::side)};
  if (image.spp) settings.spp = at["spp"].count(*image.spp, limits::spp);
  settings.spp_was_given = image.spp.has_value();
  if (image.max_depth) settings.max_depth = at["max_depth"].count(*image.max_depth, limits::depth);
  settings.seed = image.seed;
  if (const auto& point = image.sample_at) {
    settings.sample_at = {at["sample_at"][0].real((*point)[0], unit_range),
                          at["sample_at"][1].real((*point)[1], unit_range)};
  }
  settings.display = {make_transfer(image.transfer), image.tonemap,
                      at["exposure"].real(image.exposure, any_exposure)};
  return settings;
}

View make_view(const spec::Camera& camera, const Parameter& at) {
  View view;
  if (camera.from) view.from = at["from"].point(*camera.from);
  if (camera.at) view.at = at["at"].point(*camera.at);
  if (view.from.has_value() != view.at.has_value()) at[view.from ? "at" : "from"].missing();
  if (camera.up) view.up = at["up"].direction(*camera.up);
  view.projection = camera.projection;
  const bool perspective = view.projection == Projection::perspective;
  if (camera.vfov) {
    if (!perspective) at["vfov"].fail(R"(an orthographic camera takes "view_height" instead)");
    view.vfov = at["vfov"].number(*camera.vfov, any_vfov);
  }
  const Parameter height = at["view_height"];
  if (camera.view_height) {
    if (perspective) height.fail(R"(this parameter needs "projection": "orthographic")");
    view.view_height = height.number(*camera.view_height, any_length);
  } else if (view.from && !perspective) {
    height.missing();
  }
  view.aperture = at["aperture"].number(camera.aperture, {0, limits::coordinate});
  if (camera.focus_distance)
    view.focus_distance = at["focus_distance"].number(*camera.focus_distance, any_length);
  return view;
}

Surroundings make_surroundings(const spec::Background& background, const Definitions& definitions,
                               ImageLibrary& images) {
  const Parameter at("background");
  if (const auto* gradient = std::get_if<spec::GradientBackground>(&background)) {
    return {.background = {at["bottom"].color(gradient->bottom, any_radiance),
                           at["top"].color(gradient->top, any_radiance)}};
  }
  if (const auto* constant = std::get_if<spec::ConstantBackground>(&background)) {
    const Rgb color = at["color"].color(constant->color, any_radiance);
    return {.background = {color, color}};
  }
  const auto& image = std::get<spec::ImageBackground>(background);
  return {.environment = make_environment(image, at, definitions, images)};
}

}  // namespace raykiln
