#include "physics/light/light.h"

#include "host/light/build_light_tree.h"
#include "host/light/sky_table.h"
#include "host/scene/make_shapes.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

constexpr Emissive white{{{1, 1, 1}}, 1};

// A kind with no examples here does not compile. All are seen from the origin.
std::vector<DirectionalLight> examples(DirectionalLight /*kind*/) {
  return {{{1, 2, 3}, {0, 0.6F, -0.8F}}};
}
std::vector<PointLight> examples(PointLight /*kind*/) { return {{{1, 2, 3}, {0, 3, 4}}}; }
std::vector<AreaLight<Sphere>> examples(AreaLight<Sphere> /*kind*/) {
  return {{{{1, 2, 1}, 1}, white, 0}, {{{1, 0, 0.3F}, -1}, white, 0}};
}
std::vector<AreaLight<Quad>> examples(AreaLight<Quad> /*kind*/) {
  return {{make_quad({-1, -0.5, 0.3}, {3, 0, 1}, {0, 2, 0}), white, 0},
          {make_quad({1, 2, -1}, {0.5, 1, 0.2}, {-3, -0.2, 2}), white, 0},
          {make_quad({0.5, -5, -0.02}, {0, 10, 1}, {10, 0, 0}), white, 0},
          {make_quad({10, -1, 0}, {0, 0.9, 0}, {0.5, 0, 0.9}), white, 0}};
}
std::vector<AreaLight<Ellipsoid>> examples(AreaLight<Ellipsoid> /*kind*/) {
  return {{make_ellipsoid({2, 1, 0}, {2, 2, 1}, 1, Affine::scale({1, 0.5, 1.5})), white, 0}};
}

std::vector<AreaLight<Triangle>> examples(AreaLight<Triangle> /*kind*/) {
  return {{{{1, 0, 0}, {0, 2, 0.5F}, {-1, 0, 1}}, white, 0}};
}

std::vector<AreaLight<Cutout>> examples(AreaLight<Cutout> /*kind*/) {
  return {{{{{1, 0, 0}, {0, 2, 0.5F}, {-1, 0, 1}}, {{Rgb::all(1)}, 0.5F}}, white, 0}};
}

/// A map of 8x4 texels, of which some are bright, and then its table.
const std::vector<uint32_t>& sky_words(EnvironmentLight& light) {
  static std::vector<uint32_t> words;
  words.clear();
  for (int i = 0; i < 3 * 32; ++i)
    words.push_back(std::bit_cast<uint32_t>(static_cast<float>(i / 3 % 5 == 0 ? i : 1)));
  light = build_sky_table(
              {{0, 8, 4, ImageTexture::Layout::floats, Filter::bilinear, Wrap::repeat, Wrap::clamp},
               Rgb::all(1),
               0.3F},
              words)
              .value_or(SkyTable{})
              .light;
  return words;
}
std::vector<EnvironmentLight> examples(EnvironmentLight kind) { return {kind}; }

void expect_samples_to_follow_pdf(EnvironmentLight light) {
  const uint32_t* const words = sky_words(light).data();
  Uniform uniform;
  EXPECT_TRUE(follows_pdf([&] { return light.sample(uniform.pair(), words).direction; },
                          [&](Vec3 direction) { return light.pdf(direction, words); },
                          {.samples = 50'000, .fine = 100}));
}

template <class Kind>
void expect_samples_to_follow_pdf(const Kind& light) {
  Uniform uniform;
  RayQuery query{{}, Sampler(1, 2), 0};
  const auto draw = [&]() -> std::optional<Vec3> {
    const LightSample sample = sample_light(Light(light), query, uniform.pair(), nullptr);
    if (sample.weight.x == 0) return std::nullopt;
    EXPECT_NEAR(sample.weight.x * sample.pdf, 1, 1e-5);
    return sample.direction;
  };
  const auto pdf = [&](Vec3 direction) {
    query.direction = direction;
    return intersect(light.shape, query) < infinity ? light_pdf(Light(light), query, nullptr) : 0;
  };
  EXPECT_TRUE(follows_pdf(draw, pdf, {.samples = 20'000, .fine = 100}));
}

template <class Kind>
class EveryLight : public testing::Test {};
TYPED_TEST_SUITE(EveryLight, Light::Kinds::Apply<testing::Types>, );

TYPED_TEST(EveryLight, SamplesFollowThePdfOrAreExact) {
  for (const TypeParam& light : examples(TypeParam{})) {
    if constexpr (HasShape<TypeParam> || std::same_as<TypeParam, EnvironmentLight>) {
      expect_samples_to_follow_pdf(light);
    } else {
      const LightSample sample = sample_light(Light(light), RayQuery{}, {}, nullptr);
      const float falloff = sample.distance < infinity ? 1 / square(sample.distance) : 1;
      EXPECT_TRUE(near(sample.weight, falloff * light.intensity, 1e-5F));
      EXPECT_EQ(sample.pdf, infinity);
    }
  }
}

TEST(RectangleView, ACubesFaceTakesASixthOfTheSphere) {
  for (const float size : {1e-15F, 1.0F, 1e17F}) {
    EXPECT_NEAR(1 / RectangleView({-size, -size}, {size, size}, size).pdf(1), 4 * pi / 6, 1e-6);
  }
}

std::vector<LightExtent> scattered_lights(size_t count) {
  Uniform uniform;
  std::vector<LightExtent> lights(count);
  for (LightExtent& light : lights) {
    const Vec3 center = uniform.point(10);
    light = {{center, center},
             uniform.direction().as<double>(),
             uniform.between(0.1F, 3),
             uniform.between(0.1F, 10)};
  }
  lights.push_back({.irradiance = 0.5});
  return lights;
}

TEST(LightTree, ChoicesFollowTheirProbabilities) {
  const std::vector<LightNode> nodes = build_light_tree(scattered_lights(300));
  const LightTree tree{nodes.data()};
  const Receiver receiver{{1, 2, 3}, {0, 0.6F, 0.8F}};
  std::vector<double> expected(302);
  std::vector<double> observed(302);
  expected.back() = chi_square_samples;
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].first_child != 0) continue;
    expected[nodes[node].light] = chi_square_samples * double{tree.probability(receiver, node)};
    expected.back() -= expected[nodes[node].light];
  }
  Uniform uniform;
  for (size_t i = 0; i < chi_square_samples; ++i) {
    const LightChoice choice = tree.choose(receiver, uniform());
    ++(choice.probability > 0 ? observed[choice.light] : observed.back());
    ASSERT_TRUE(choice.probability == 0 ||
                std::abs(choice.probability * chi_square_samples / expected[choice.light] - 1) <
                    1e-4);
  }
  EXPECT_TRUE(passes_chi_square(observed, expected));
}

TEST(LightTree, EveryLightThatCanReachAPointCanBeChosen) {
  const std::vector<LightExtent> lights = scattered_lights(300);
  const std::vector<LightNode> nodes = build_light_tree(lights);
  Uniform uniform(2);
  for (int i = 0; i < 100; ++i) {
    const Receiver receiver{uniform.point(20), uniform.direction()};
    for (uint32_t node = 0; node < nodes.size(); ++node) {
      if (nodes[node].first_child != 0) continue;
      const LightExtent& light = lights[nodes[node].light];
      const Vec3d to_light = normalize((light.box.low - receiver.point).as<double>());
      const bool reaches =
          light.irradiance > 0 || (dot(to_light, receiver.normal.as<double>()) > 0 &&
                                   -dot(to_light, light.axis) > std::cos(light.spread));
      ASSERT_TRUE(!reaches || LightTree{nodes.data()}.probability(receiver, node) > 0);
    }
  }
}

}  // namespace
}  // namespace raykiln::test
