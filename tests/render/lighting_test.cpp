#include "host/image/compare.h"
#include "tests/support/chi_square.h"
#include "tests/support/every_backend.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

/// Shows irradiance / π.
std::string white_floor() { return floor_of(R"({"type": "lambertian", "albedo": 1})"); }

std::string lit_floor(const MapView& view, std::string_view lights) {
  return view.of(fmt::format(R"("objects": [{}], "lights": [{}])", white_floor(), lights));
}

template <class Irradiance>
auto shows_irradiance(const Image& image, const MapView& view, Irradiance irradiance,
                      float tolerance) {
  return matches(
      image,
      [&](uint32_t x, uint32_t y) {
        return Rgb::all(static_cast<float>(irradiance(view.under(x, y))) / pi);
      },
      tolerance);
}

constexpr std::string_view sun =
    R"({"type": "directional", "direction": [3, -4, 0], "intensity": 2})";
constexpr std::string_view bulb = R"({"type": "point", "position": [0.3, 1, 0], "intensity": 3})";
constexpr std::string_view spot =
    R"({"type": "spot", "position": [0, 1, 0], "direction": [0, -2, 0], "intensity": 3, "inner_angle": 20, "outer_angle": 45})";

double from_point(Vec3d position, Vec3d p) {
  return position.y / std::pow(length(position - p), 3);
}
double from_sun(Vec3d /*p*/) { return 2 * 0.8; }
double from_bulb(Vec3d p) { return 3 * from_point({0.3, 1, 0}, p); }
double from_spot(Vec3d p) {
  const auto cosine = [](double degrees) { return std::cos(degrees * std::numbers::pi / 180); };
  const double t = std::clamp(
      (1 / length(Vec3d{0, 1, 0} - p) - cosine(45)) / (cosine(20) - cosine(45)), 0.0, 1.0);
  return 3 * from_point({0, 1, 0}, p) * t * t * (3 - 2 * t);
}

TEST_P(EveryBackend, EachLampGivesItsIrradiance) {
  const MapView view;
  EXPECT_TRUE(shows_irradiance(render(lit_floor(view, sun)), view, from_sun, 1e-5F));
  EXPECT_TRUE(shows_irradiance(render(lit_floor(view, bulb)), view, from_bulb, 1e-5F));
  EXPECT_TRUE(shows_irradiance(render(lit_floor(view, spot)), view, from_spot, 1e-5F));
}

TEST_P(EveryBackend, ANarrowSpotKeepsItsLight) {
  // From 1,000 away, these angles are radii of 0.035 and 0.087.
  const MapView view{.pixels = 16, .side = 0.2};
  const Image image =
      render(lit_floor(view, R"({"type": "spot", "position": [0, 1000, 0], "direction": [0, -1, 0],
    "intensity": 1e6, "inner_angle": 0.002, "outer_angle": 0.005})"));
  const auto expected = [](Vec3d p) {
    const double degrees = length(p) / 1000 * 180 / std::numbers::pi;
    const double t =
        std::clamp((square(0.005) - square(degrees)) / (square(0.005) - square(0.002)), 0.0, 1.0);
    return t * t * (3 - 2 * t);
  };
  EXPECT_TRUE(shows_irradiance(image, view, expected, 1e-4F));
}

TEST_P(EveryBackend, LampsAdd) {
  const MapView view{.spp = 4096};
  const auto sum = [](Vec3d p) { return from_sun(p) + from_bulb(p) + from_spot(p); };
  EXPECT_TRUE(shows_irradiance(render(lit_floor(view, fmt::format("{}, {}, {}", sun, bulb, spot))),
                               view, sum, 3e-3F));
}

TEST_P(EveryBackend, ASphereLightActsLikeAPointAtItsCentre) {
  const MapView view{.spp = 1024};
  for (const double radius : {1e-7, 1e-3, 1.0}) {
    const Image image = render(view.of(fmt::format(
        R"("objects": [{}, {{"type": "sphere", "center": [3, 2, 0], "radius": {}, "material": {}}}])",
        white_floor(), radius, glowing(fmt::format("{}", 10 / square(radius))))));
    EXPECT_TRUE(shows_irradiance(
        image, view, [](Vec3d p) { return 10 * pi * from_point({3, 2, 0}, p); }, 5e-3F));
  }
}

/// Lambert's formula for a polygon of radiance 1.
double from_polygon(const std::array<Vec3d, 4>& corners, Vec3d p) {
  double sum = 0;
  for (size_t i = 0; i < 4; ++i) {
    const Vec3d a = normalize(corners[i] - p);
    const Vec3d b = normalize(corners[(i + 1) % 4] - p);
    sum += std::acos(dot(a, b)) * normalize(cross(a, b)).y;
  }
  return std::abs(sum) / 2;
}

TEST_P(EveryBackend, AQuadLightFollowsLambertsFormula) {
  const MapView view{.spp = 2048};
  const Image image = render(view.of(fmt::format(
      R"("objects": [{}, {{"type": "quad", "corner": [1.1, 0, -1], "u": [0, 0.2, 2], "v": [0.5, 1, 0.5], "material": {}}}])",
      white_floor(), glowing("1"))));
  const auto expected = [](Vec3d p) {
    return from_polygon({{{1.1, 0, -1}, {1.1, 0.2, 1}, {1.6, 1.2, 1.5}, {1.6, 1, -0.5}}}, p);
  };
  EXPECT_TRUE(shows_irradiance(image, view, expected, 2e-3F));
}

TEST_P(EveryBackend, ALampFlushWithAWallShinesAndShows) {
  const auto room = [](double gap) {
    return render(
        fmt::format(R"({{"image": {{"width": 16, "height": 16, "spp": 16, "max_depth": 2}},
      "camera": {{"from": [0.1, 0.5, 0.2], "at": [0.9, 0.8, 0.5], "vfov": 110}},
      "objects": [{{"type": "box", "min": [0, 0, 0], "max": [1, 1, 1]}},
                  {{"type": "quad", "corner": [0.3, {}, 0.3], "u": [0.4, 0, 0], "v": [0, 0, 0.4], "material": {}}}]}})",
                    1 - gap, glowing("1")));
  };
  EXPECT_TRUE(near(mean_of(room(0)), mean_of(room(1e-4)), 3e-4F));
}

TEST_P(EveryBackend, FlushLampsShineFarFromTheOrigin) {
  for (const double thickness : {0.1, 0.2, 0.3, 0.7}) {
    const auto floor_under = [&](std::string_view object, std::string_view light) {
      return mean_of(
                 render(fmt::format(
                     R"({{"image": {{"width": 4, "height": 4, "spp": 64, "max_depth": 2}}, "background": {{"type": "constant", "color": 0}},
        "camera": {{"from": [0, 299.5, 0], "at": [0, 299, 0], "vfov": 1}}, "lights": [{}], "objects": [{}
        {{"type": "box", "min": [-9, 300, -9], "max": [9, {}, 9]}}, {{"type": "plane", "point": [0, 299, 0], "normal": [0, 1, 0]}}]}})",
                     light, object, 300 + thickness)))
          .x;
    };
    EXPECT_NEAR(floor_under("", R"({"type": "point", "position": [0, 300, 0], "intensity": 1})"),
                0.5 / pi, 1e-3);
    EXPECT_NEAR(
        floor_under(
            fmt::format(
                R"({{"type": "quad", "corner": [-0.5, 300, -0.5], "u": [1, 0, 0], "v": [0, 0, 1], "material": {}}},)",
                glowing("1")),
            ""),
        0.5 * 0.23946, 1e-3);
  }
}

TEST_P(EveryBackend, CoincidentLightsShineOnce) {
  const std::string lamp = fmt::format(
      R"({{"type": "quad", "corner": [1, 1, 0], "u": [1, 0, 0], "v": [0, 0, 1], "material": {}}})",
      glowing("1"));
  const auto mean_under = [](std::string_view lamps) {
    return mean_of(render(
        MapView{.spp = 1024}.of(fmt::format(R"("objects": [{}, {}])", white_floor(), lamps))));
  };
  EXPECT_TRUE(near(mean_under(lamp + "," + lamp), mean_under(lamp), 5e-4F));
}

TEST_P(EveryBackend, InsideAnEmissiveSphereAllIsFiniteAndUnbiased) {
  const MapView view{.side = 1, .spp = 8};
  const Image image = render(view.of(fmt::format(
      R"("objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": 1}}, {{"type": "sphere", "center": [1, 2, 3], "radius": 80, "material": {}}}])",
      glowing("2"))));
  EXPECT_TRUE(is_uniform(image, 1));
  EXPECT_TRUE(is_uniform(render(view.of(fmt::format(R"("objects": [{}])", white_floor()))), 0));
}

TEST_P(EveryBackend, LightSamplingOnAndOffAgree) {
  SceneDescription scene =
      parse_scene(R"({"image": {"width": 32, "height": 32, "spp": 512, "max_depth": 6},
    "camera": {"from": [0, 3, 6], "at": [0, 0.5, 0]}, "background": {"type": "constant", "color": 0.02},
    "materials": {"lamp": {"type": "emissive", "radiance": [3, 2, 1], "two_sided": false}},
    "objects": [
      {"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0], "material": {"type": "metal", "albedo": 0.8, "fuzz": 0.6}},
      {"type": "sphere", "center": [0, 0.7, 0], "radius": 0.7},
      {"type": "box", "min": [-2, 0, 0], "max": [-1, 1, 2], "medium": {"density": 1, "albedo": 0.9}},
      {"type": "sphere", "center": [2, 3, 0], "radius": 1, "material": "lamp"},
      {"type": "sphere", "center": [-2, 3, 0], "center_end": [0, 4, 0], "radius": 1, "material": "lamp", "transform": [{"scale": [1, 1, 0.4]}]},
      {"type": "box", "min": [2.5, 0, 1], "max": [3, 1, 3], "material": "lamp"},
      {"type": "quad", "corner": [-3, 0.1, 3], "u": [0, 0, -4], "v": [-1, 2, 1],
       "material": {"type": "emissive", "radiance": {"type": "checker", "even": 0, "odd": [0, 2, 4]}}}]})",
                  "test.json");
  const Image on = render(scene);
  scene.samples_lights = false;
  const Image off = render(scene);
  EXPECT_GT(measure_difference(on, off).rmse, 1e-3);
  EXPECT_TRUE(agree_within_noise(on, off));
  EXPECT_TRUE(near(mean_of(on), mean_of(off), 2e-3F));
}

TEST_P(EveryBackend, TenThousandSmallLightsConverge) {
  const MapView view{.pixels = 16, .side = 40, .spp = 256, .max_depth = 2};
  SceneDescription scene =
      parse_scene(view.of(fmt::format(R"("objects": [{}])", white_floor())), "test.json");
  constexpr float radius = 1e-3F;
  const uint32_t glow = scene.add_material(Emissive{{Rgb::all(1 / (pi * square(radius)))}, 1});
  Uniform uniform;
  for (int i = 0; i < 10'000; ++i) {
    scene.add(
        Sphere{{uniform.between(-100, 100), uniform.between(1, 3), uniform.between(-100, 100)},
               radius},
        glow);
  }
  const Image image = render(scene);
  // Choosing among the lights evenly would leave errors of about 100%.
  double squares = 0;
  for (uint32_t i = 0; i < image.pixels.size(); ++i) {
    double irradiance = 0;
    for (const Sphere& light : scene.shapes.of<Sphere>())
      irradiance += from_point(light.center.as<double>(), view.under(i % 16, i / 16));
    squares += square(image.pixels[i].x * pi / irradiance - 1);
  }
  EXPECT_LT(std::sqrt(squares / 256), 0.06);
}

}  // namespace
}  // namespace raykiln::test
