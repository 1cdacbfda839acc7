#include "host/scene/place_camera.h"

#include <algorithm>

#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/scene/outline.h"

namespace raykiln {
namespace {

/// Half the height of the film, one unit in front of a perspective camera.
double half_tilt(const View& view) { return std::tan(view.vfov * std::numbers::pi / 360); }

Frame orient(Vec3d forward, const std::optional<Vec3d>& up) {
  Vec3d right = cross(forward, normalize(up.value_or(Vec3d{0, 1, 0})));
  if (length(right) < 1e-9) {
    if (up) throw InputError("camera.up: expected a direction that is not parallel to the view");
    right = {1, 0, 0};  // Looking straight down, the image reads like a map with -z at the top.
  }
  right = normalize(right);
  return {right.as<float>(), cross(right, forward).as<float>(), forward.as<float>()};
}

struct Framing {
  Vec3d from, at;
  double view_height;
  size_t strays = 0;
};

/// From the front, right and above; but towards the broad side of what is long or flat.
Vec3d flattering_view(Vec3 size) {
  const double height = size.y < 0.2F * lesser(size.x, size.z) ? 1.1 : 0.4;
  return -normalize(size.z > 1.5F * size.x ? Vec3d{1, height, 0.35} : Vec3d{0.35, height, 1});
}

/// Fills in what the view leaves open, so that the objects just fit.
Framing frame_objects(const SceneDescription& scene) {
  View view = scene.view;
  if (view.from) view.from = *view.from - scene.origin;
  if (view.at) view.at = *view.at - scene.origin;
  const bool perspective = view.projection == Projection::perspective;
  if (view.from && view.at && !is_automatic(view))
    return {*view.from, *view.at, view.view_height.value_or(0)};
  const auto [outline, strays] = scene.outline ? *scene.outline : Outline::of(scene);
  Box box;
  for (const Box& part : outline) box.grow(part);
  const Vec3d at = view.at.value_or(box.center().as<double>());
  const Vec3d forward =
      view.from && *view.from != at ? normalize(at - *view.from) : flattering_view(box.size());
  const Frame frame = orient(forward, view.up);
  const double aspect = 1.0 * scene.image.size.width / scene.image.size.height;

  double half_height = 0;
  double distance = 0;
  for (size_t corner = 0; corner < 8 * outline.size(); ++corner) {
    const Box& part = outline[corner / 8];
    const auto end = [&](int axis) {
      return ((corner >> axis & 1) != 0 ? part.high : part.low)[axis] - at[axis];
    };
    const Vec3d offset{end(0), end(1), end(2)};
    const double needed = 1.08 * std::max(std::abs(dot(offset, frame.y.as<double>())),
                                          std::abs(dot(offset, frame.x.as<double>())) / aspect);
    half_height = std::max(half_height, needed);
    distance =
        std::max(distance, needed / (perspective ? half_tilt(view) : 1) - dot(offset, forward));
  }
  const Vec3d from = view.from.value_or(at - distance * forward);
  // Any farther, and squared distances to the objects overflow.
  if (length(from) > 12 * limits::coordinate)
    throw InputError(R"(camera: the objects are too large to frame; give "from" and "at")");
  if (half_height <= 16 * roundoff * length(at)) {
    throw InputError(
        "objects: they are too small for their distance from the origin; move them nearer to it");
  }
  return {from, at, view.view_height.value_or(2 * half_height), strays};
}

Camera camera_for(const Framing& placement, const SceneDescription& scene) {
  const View& view = scene.view;
  const double distance = length(placement.at - placement.from);
  if (distance == 0) throw InputError("camera.at: expected a point other than \"from\"");
  const double lens_tilt = view.aperture / 2 / view.focus_distance.value_or(distance);
  if (lens_tilt > 1e6) {
    throw InputError("camera.aperture: expected at most 2e6 times the focus distance");
  }

  const auto width = static_cast<float>(scene.image.size.width);
  const auto height = static_cast<float>(scene.image.size.height);
  const Vec2 within = scene.image.sample_at.value_or(Vec2{0, 0});
  const bool perspective = view.projection == Projection::perspective;
  return {
      .position = placement.from.as<float>(),
      .frame = orient((placement.at - placement.from) / distance, view.up),
      .first_sample = {within.x - width / 2, height / 2 - 1 + within.y},
      .jitter = scene.image.sample_at ? 0.0F : 1.0F,
      .tilt_per_pixel = perspective ? static_cast<float>(2 * half_tilt(view) / height) : 0,
      .shift_per_pixel = perspective ? 0 : static_cast<float>(placement.view_height / height),
      .lens_radius = static_cast<float>(view.aperture / 2),
      .lens_tilt = static_cast<float>(lens_tilt),
  };
}

}  // namespace

Camera place_camera(const SceneDescription& scene) {
  return camera_for(frame_objects(scene), scene);
}

RenderConstants render_constants(const SceneDescription& scene) {
  return {place_camera(scene), scene.image.seed, scene.image.size.width, scene.image.max_depth,
          scene.hides_background};
}

bool is_automatic(const View& view) {
  return !view.from || !view.at ||
         (view.projection != Projection::perspective && !view.view_height);
}

void check_camera(SceneDescription& scene) {
  const Framing framing = frame_objects(scene);
  camera_for(framing, scene);
  if (framing.strays > 0)
    scene.warn(fmt::format("the view is framed without stray points ({} in all)", framing.strays));
}

}  // namespace raykiln
