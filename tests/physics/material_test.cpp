#include "physics/material/material.h"

#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

// A kind with no examples here does not compile, so none escapes the tests below.
constexpr TexturedColor orange{{1, 0.5F, 0}};
std::vector<Lambertian> examples(Lambertian /*kind*/) { return {{orange}}; }
std::vector<Metal> examples(Metal /*kind*/) { return {{orange, 0.4F}, {orange, 1}}; }
std::vector<Dielectric> examples(Dielectric /*kind*/) { return {{1.5F}, {1 / 1.5F}, {1}, {100}}; }
std::vector<Emissive> examples(Emissive /*kind*/) { return {{orange, 1}}; }
std::vector<Isotropic> examples(Isotropic /*kind*/) { return {{orange}}; }
std::vector<Phong> examples(Phong /*kind*/) { return {{orange, orange, orange, 8, 0.5F}}; }

std::vector<Principled> examples(Principled /*kind*/) {
  const TexturedColor one{Rgb::all(1)};
  const TexturedColor most{Rgb::all(0.7F)};
  return {{.base_color = one},
          {.base_color = orange, .metallic = one, .roughness = most},
          {.base_color = orange,
           .metallic = {Rgb::all(0.3F)},
           .roughness = one,
           .transmission = most,
           .emission = orange}};
}

Surface surface_facing(Vec3 normal, bool front = true) {
  return {
      .point = {}, .facet = normal, .normal = normal, .clearance = 0, .side = front ? 1.0F : -1.0F};
}

/// Arrives at a floor whose normal is +z.
Vec3 incident_at(float degrees) {
  return {std::sin(degrees * pi / 180), 0, -std::cos(degrees * pi / 180)};
}

template <class Kind>
class EveryMaterial : public testing::Test {};
TYPED_TEST_SUITE(EveryMaterial, Material::Kinds::Apply<testing::Types>, );

template <class Kind>
void expect_no_new_energy(const Kind& material, const Surface& surface, Vec3 incident,
                          Uniform& uniform) {
  constexpr int samples = 10'000;
  Vec3d sum{};
  for (int i = 0; i < samples; ++i) {
    const BsdfDraws draws{uniform.pair(), uniform()};
    const BsdfSample plain = sample(material, surface, incident, draws);
    ASSERT_GE(min_component(plain.weight), 0);
    // Flux is what is conserved, and radiance goes with the square of the index.
    const float ior = glass_of(material).ior;
    const float across = surface.is_front() ? ior : 1 / ior;
    const float ratio = dot(plain.direction, surface.normal) >= 0 ? 1 : across;
    sum += (square(ratio) * plain.weight).as<double>();
    ASSERT_GT(length(plain.direction), 0);
    ASSERT_EQ(sample(Material(material), surface, incident, draws).direction, plain.direction);
    ASSERT_EQ(emitter(Material(material)).emitted(surface), emitter(material).emitted(surface));
  }
  EXPECT_LE(max_component((sum / samples).as<float>()), 1.01F);
}

TYPED_TEST(EveryMaterial, CreatesNoEnergyAndIsTheSameWhenTagged) {
  Uniform uniform;
  for (const TypeParam& material : examples(TypeParam{})) {
    for (const float degrees : {0.0F, 20.0F, 40.0F, 60.0F, 80.0F, 89.9F}) {
      for (const bool front : {true, false}) {
        SCOPED_TRACE(fmt::format("at {} degrees to the {}", degrees, front ? "front" : "back"));
        const Surface surface = surface_facing(uniform.direction(), front);
        expect_no_new_energy(material, surface,
                             Frame::around(surface.normal).to_world(incident_at(degrees)), uniform);
      }
    }
  }
}

template <class Kind>
void expect_samples_to_follow_pdf(const Kind& material, Vec3 incident) {
  Uniform uniform;
  const Surface surface = surface_facing({0, 0, 1});
  const auto draw = [&]() -> std::optional<Vec3> {
    const BsdfSample turn = material.sample(surface, incident, {uniform.pair(), uniform()});
    // Pdfs leave refraction out; it has a test of its own below.
    if (!std::same_as<Kind, Isotropic> && turn.direction.z <= 0) return std::nullopt;
    const BsdfEval bsdf = material.evaluate(surface, incident, normalize(turn.direction));
    EXPECT_TRUE(near(bsdf.value, bsdf.pdf * turn.weight, 1e-4F * bsdf.pdf));
    return max_component(turn.weight) > 0 ? std::optional(normalize(turn.direction)) : std::nullopt;
  };
  EXPECT_TRUE(
      follows_pdf(draw, [&](Vec3 v) { return material.evaluate(surface, incident, v).pdf; }))
      << "incident " << incident;
}

TYPED_TEST(EveryMaterial, SamplesFollowThePdfIfThereIsOne) {
  if constexpr (HasPdf<TypeParam>) {
    for (const TypeParam& material : examples(TypeParam{})) {
      for (const float degrees : {10.0F, 50.0F, 85.0F}) {
        expect_samples_to_follow_pdf(material, incident_at(degrees));
      }
    }
  } else {
    EXPECT_TRUE((std::same_as<TypeParam, Dielectric> || !Scatters<TypeParam>));
  }
}

TYPED_TEST(EveryMaterial, HandsOverEveryInputItHas) {
  for (TypeParam material : examples(TypeParam{})) {
    if constexpr (HasInputs<TypeParam>)
      material.for_each_input([](TexturedColor& input) { input = {}; });
    // With all its inputs black, nothing of the example's orange may be left.
    const Surface surface = surface_facing({0, 0, 1});
    const PhongTerms look = phong_terms(material, surface, incident_at(30));
    const Rgb all = look.ambient + look.diffuse + look.specular + look.mirrored +
                    emitter(material).emitted(surface) +
                    sample(material, surface, incident_at(30), {{0.5F, 0.5F}, 0.5F}).weight;
    EXPECT_EQ(all.x, all.z);
  }
}

TEST(Principled, MetalIsGgxWithSchlicksFresnel) {
  const Principled gold{
      .base_color = orange, .metallic = {Rgb::all(1)}, .roughness = {Rgb::all(0.6F)}};
  const Vec3d view = -incident_at(70).as<double>();
  const Vec3d light = normalize(Vec3d{0.7, 0.3, 0.5});
  // As in the appendix of the glTF 2.0 specification.
  const Vec3d half = normalize(view + light);
  const double a2 = std::pow(0.6, 4);
  const double d = a2 / (std::numbers::pi * square(square(half.z) * (a2 - 1) + 1));
  const double v = 0.5 / (light.z * std::sqrt(a2 + (1 - a2) * square(view.z)) +
                          view.z * std::sqrt(a2 + (1 - a2) * square(light.z)));
  const Vec3d f = orange.color.as<double>() +
                  std::pow(1 - dot(view, half), 5) * (Vec3d::all(1) - orange.color.as<double>());
  // Further reflections add to it, and each takes the colour once more. The furnace checks how
  // much.
  const Rgb further = Rgb::all(1) + Ggx{0.36F}.multiple_scattering(view.as<float>()) * orange.color;
  EXPECT_TRUE(
      near(gold.evaluate(surface_facing({0, 0, 1}), incident_at(70), light.as<float>()).value,
           further * (d * v * light.z * f).as<float>(), 1e-5F));
}

/// The pdf with which visible facets send light in a direction, up to a constant: equations 38
/// to 40 of Walter and others (2007). `ratio` is the index beyond the surface over that before.
struct Facets {
  Vec3d view;
  double ratio, alpha;

  [[nodiscard]] double refracting(Vec3d direction) const {
    const Vec3d sum = view + ratio * direction;
    const Vec3d half = std::copysign(1.0, sum.z) * normalize(sum);
    const double in = dot(view, half);
    const double out = -dot(direction, half);
    if (in <= 0 || out <= 0) return 0;
    return (1 - reflectance(in)) * spread(half) * in * out * square(ratio) / dot(sum, sum);
  }

  [[nodiscard]] double reflecting(Vec3d direction) const {
    const Vec3d half = normalize(view + direction);
    return half.z > 0 ? reflectance(dot(view, half)) * spread(half) / 4 : 0;
  }

  [[nodiscard]] double spread(Vec3d half) const {
    return 1 / square(square(half.z) * (square(alpha) - 1) + 1);
  }

  [[nodiscard]] double reflectance(double in) const {
    const double out = std::sqrt(std::max(1 - (1 - square(in)) / square(ratio), 0.0));
    return (square((in - ratio * out) / (in + ratio * out)) +
            square((ratio * in - out) / (ratio * in + out))) /
           2;
  }
};

/// Whether glass of index 1.5 refracts as glass of the index `claimed` should.
testing::AssertionResult refracts_as(double claimed, float degrees, bool front) {
  constexpr float roughness = 0.8F;
  const Principled glass{.base_color = {Rgb::all(1)},
                         .roughness = {Rgb::all(roughness)},
                         .transmission = {Rgb::all(1)}};
  const Vec3 incident = incident_at(degrees);
  Uniform uniform;
  const auto draw = [&] {
    return glass.sample(surface_facing({0, 0, 1}, front), incident, {uniform.pair(), uniform()});
  };
  float heaviest = 0;
  for (size_t i = 0; i < chi_square_samples; ++i) {
    if (const BsdfSample turn = draw(); turn.direction.z < 0)
      heaviest = std::max(heaviest, turn.weight.x);
  }
  if (heaviest == 0) return testing::AssertionFailure() << "nothing is refracted";
  // Samples kept in proportion to their weights follow the BSDF itself.
  const auto weighted_draw = [&]() -> std::optional<Vec3> {
    for (;;) {
      if (const BsdfSample turn = draw();
          turn.direction.z < 0 && uniform() * heaviest < turn.weight.x)
        return normalize(turn.direction);
    }
  };
  const auto shape = [&](Vec3 v) {
    if (v.z >= 0) return 0.0F;
    // Whatever a facet sends to the wrong side of the surface goes through it.
    const Facets facets{-incident.as<double>(), front ? claimed : 1 / claimed, square(roughness)};
    const Vec3d down = v.as<double>();
    return static_cast<float>(facets.refracting(down) +
                              facets.refracting({down.x, down.y, -down.z}) +
                              facets.reflecting(down));
  };
  return follows_shape(weighted_draw, shape);
}

TEST(Principled, RoughGlassRefractsByWaltersModel) {
  for (const float degrees : {25.0F, 50.0F, 80.0F}) {
    EXPECT_TRUE(refracts_as(1.5, degrees, true)) << "entering at " << degrees;
    EXPECT_TRUE(refracts_as(1.5, degrees, false)) << "leaving at " << degrees;
  }
  EXPECT_FALSE(refracts_as(1.52, 50, true));
}

TEST(Metal, WithoutFuzzIsAMirror) {
  const BsdfSample turn =
      Metal{orange, 0}.sample(surface_facing({0, 0, 1}), {0.6F, 0, -0.8F}, {{0.3F, 0.9F}, 0.5F});
  EXPECT_TRUE(near(turn.direction, {0.6F, 0, 0.8F}, 1e-6F));
  EXPECT_EQ(turn.weight, (Rgb{1, 0.5F, 0}));
}

/// The share of evenly spread draws that reflect.
double reflectance(float ior, float degrees, bool front) {
  constexpr int draws = 10'000;
  int reflected = 0;
  for (int i = 0; i < draws; ++i) {
    const float u = (static_cast<float>(i) + 0.5F) / draws;
    const BsdfSample turn =
        Dielectric{ior}.sample(surface_facing({0, 0, 1}, front), incident_at(degrees), {{u, u}, u});
    reflected += turn.direction.z > 0 ? 1 : 0;
  }
  return 1.0 * reflected / draws;
}

TEST(Dielectric, ReflectsByFresnelsSineAndTangentLaws) {
  EXPECT_NEAR(reflectance(1.5F, 0, true), 0.04, 1e-4);
  EXPECT_NEAR(reflectance(1.5F, 0, false), 0.04, 1e-4);
  for (const float degrees : {20.0F, 56.31F, 80.0F, 89.0F}) {
    const double in = degrees * std::numbers::pi / 180;
    const double out = std::asin(std::sin(in) / 1.5);
    const double expected = (square(std::sin(in - out) / std::sin(in + out)) +
                             square(std::tan(in - out) / std::tan(in + out))) /
                            2;
    EXPECT_NEAR(reflectance(1.5F, degrees, true), expected, 1e-4);
  }
}

TEST(Dielectric, ReflectsEverythingPastTheCriticalAngle) {
  EXPECT_LT(reflectance(1.5F, 41.7F, false), 1);
  EXPECT_EQ(reflectance(1.5F, 41.9F, false), 1);
}

TEST(Dielectric, RefractsBySnellsLaw) {
  const BsdfSample turn =
      Dielectric{1.5F}.sample(surface_facing({0, 0, 1}), incident_at(30), {{0.9F, 0.9F}, 0.9F});
  EXPECT_TRUE(near(turn.direction, {1.0F / 3, 0, -std::sqrt(8.0F) / 3}, 1e-6F));
}

}  // namespace
}  // namespace raykiln::test
