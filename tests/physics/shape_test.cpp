#include "host/scene/make_shapes.h"
#include "physics/math/frame.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

/// A shape, with an independent account of it: a function of the untransformed point that is zero
/// on its surface and negative inside.
template <class Shape>
struct Specimen {
  Shape shape;
  double (*level)(Vec3d point, double time);
};

template <class Shape, class AnyRay>
Surface first_surface(const Shape& shape, const AnyRay& ray) {
  return surface_at(shape, ray, intersect(shape, ray));
}

double ball_level(Vec3d p, double /*time*/) { return length(p) - 1; }
double box_level(Vec3d p, double /*time*/) {
  return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - 1;
}
double sheet_level(Vec3d p, double /*time*/) { return p.z; }

// A kind with no specimen here does not compile, so none escapes the tests below.
Specimen<Sphere> specimen(Sphere /*kind*/, const Affine& t) {
  return {{t.offset.as<float>(), static_cast<float>(length(t.linear.x))}, ball_level};
}
Specimen<Quad> specimen(Quad /*kind*/, const Affine& t) {
  return {make_quad({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, t), sheet_level};
}
Specimen<Plane> specimen(Plane /*kind*/, const Affine& t) {
  return {make_plane({}, {0, 0, 1}, t), sheet_level};
}
Specimen<Cuboid> specimen(Cuboid /*kind*/, const Affine& t) {
  return {make_cuboid(Vec3d::all(-1), Vec3d::all(1), t), box_level};
}
Specimen<Ellipsoid> specimen(Ellipsoid /*kind*/, const Affine& t) {
  return {make_ellipsoid({}, {0.5, 0, 0}, 1, t),
          [](Vec3d p, double time) { return length(p - Vec3d{time / 2, 0, 0}) - 1; }};
}
Specimen<Triangle> specimen(Triangle /*kind*/, const Affine& t) {
  const double flip = t.linear.determinant() < 0 ? -1 : 1;
  return {{t({-2 * flip, -1, 0}).as<float>(), t({2 * flip, -1, 0}).as<float>(),
           t({0, 2, 0}).as<float>()},
          sheet_level};
}
Specimen<Cutout> specimen(Cutout /*kind*/, const Affine& t) {
  return {{specimen(Triangle{}, t).shape, {}}, sheet_level};
}
template <class Boundary>
Specimen<Medium<Boundary>> specimen(Medium<Boundary> kind, const Affine& t) {
  const auto [boundary, level] = specimen(kind.boundary, t);
  return {{boundary, static_cast<float>(length(t.linear.x)), 0}, level};
}

/// Turned, moved up to 100 sizes away, of any size; but for a `Sphere`, also sheared and mirrored.
Affine random_transform(Uniform& uniform, bool similar) {
  const auto turn = [&] {
    return Affine::rotation(normalize(uniform.point(1).as<double>()), uniform.between(0, 360));
  };
  const Vec3 stretch{uniform.between(0.2F, 1), uniform.between(0.2F, 1),
                     uniform() < 0.5F ? -1.0F : 1.0F};
  const Affine distortion = similar ? Affine{} : turn().then(Affine::scale(stretch.as<double>()));
  return distortion.then(turn())
      .then({{}, uniform.point(std::pow(10.0F, uniform.between(-1, 2))).as<double>()})
      .then(Affine::scale(Vec3d::all(std::pow(10.0, uniform.between(-12, 12)))));
}

template <class Shape>
class EveryShape : public testing::Test {
 protected:
  /// Calls `check(shape, query, distance, level)` for many hits, from inside and outside.
  template <class Check>
  static void for_many_hits(Check check) {
    Uniform uniform;
    int hits = 0;
    for (uint32_t i = 0; i < 30'000 && !HasFailure(); ++i) {
      const Affine transform = random_transform(uniform, std::same_as<Shape, Sphere>);
      const Specimen<Shape> subject = specimen(Shape{}, transform);
      const Vec3d origin = transform(uniform.point(2).as<double>());
      const Vec3d target = transform(uniform.point(1).as<double>());
      const RayQuery query{
          {origin.as<float>(), normalize(target - origin).as<float>()}, Sampler(i, i), 2};
      const auto level = [&](Vec3 point) {
        return subject.level(transform.linear.inverse() * (point.as<double>() - transform.offset),
                             query.time());
      };
      const float distance = intersect(subject.shape, query);
      if (distance > 10 * length(target - origin)) continue;
      ++hits;
      check(subject.shape, query, distance, level);
    }
    EXPECT_GT(hits, 5000);
  }
};

/// Those that hold a prototype exist only in a scene, and instance_test.cpp covers them.
template <class... Kinds>
using StandAlone = testing::Types<std::conditional_t<HoldsPrototype<Kinds>, Sphere, Kinds>...>;
TYPED_TEST_SUITE(EveryShape, Shapes::Apply<StandAlone>, );

TYPED_TEST(EveryShape, HitsLieOnTheShapeAndWithinItsBounds) {
  TestFixture::for_many_hits([](const TypeParam& shape, const RayQuery& query, float distance,
                                auto level) {
    const Surface surface = first_surface(shape, query);
    if (surface.normal == Vec3{}) {
      EXPECT_LT(level(surface.point), 1e-3);
    } else {
      EXPECT_NEAR(level(surface.point), 0, 1e-3);
      EXPECT_NEAR(level(query.at(distance)), 0, 1e-3);
      EXPECT_NEAR(length(surface.normal), 1, 1e-6);
      EXPECT_LT(dot(surface.normal, query.direction), 1e-3);
      EXPECT_TRUE(std::abs(level(query.origin)) < 1e-3 ||
                  surface.is_front() == (level(query.origin) > 0));
    }
    const Box box = bounds(shape);
    EXPECT_TRUE(box.empty() ||
                test_slabs(CenteredBox::enclosing(box), SlabRay::from(query), distance * slab_slack)
                    .is_entered);
    const Vec2 uv = texture_point(shape, surface, query, nullptr).uv;
    EXPECT_TRUE(near({uv.x, uv.y, 0.5F}, Vec3::all(0.5F), 0.501F));
  });
}

TYPED_TEST(EveryShape, GrazingRaysLeaveOnTheirOwnSide) {
  Uniform uniform;
  TestFixture::for_many_hits([&](const TypeParam& shape, RayQuery query, float /*distance*/,
                                 auto /*level*/) {
    const Surface surface = first_surface(shape, query);
    if (surface.normal == Vec3{}) return;
    const Vec3 outward = surface.side * surface.normal;
    const Vec3 grazing =
        normalize(Frame::around(outward).to_world({1, 0, std::pow(10.0F, uniform.between(-3, 1))}));
    static_cast<Ray&>(query) = surface.leave(grazing);
    EXPECT_EQ(intersect(shape, query), infinity);
    static_cast<Ray&>(query) = surface.leave(-grazing);
    EXPECT_TRUE(intersect(shape, query) == infinity || !first_surface(shape, query).is_front());
  });
}

TEST(Cuboid, MatchesItsSixFaces) {
  Uniform uniform;
  for (int i = 0; i < 2000; ++i) {
    const Affine transform = random_transform(uniform, false);
    const Vec3d origin = transform((4 * uniform.direction()).as<double>());
    const Ray ray{origin.as<float>(),
                  normalize(transform(uniform.point(0.9F).as<double>()) - origin).as<float>()};
    const Cuboid cuboid = make_cuboid(Vec3d::all(-1), Vec3d::all(1), transform);
    const Quad face = std::ranges::min(make_faces(Vec3d::all(-1), Vec3d::all(1), transform), {},
                                       [&](const Quad& quad) { return intersect(quad, ray); });
    ASSERT_TRUE(near(first_surface(cuboid, ray).normal, face.plane.normal, 1e-5F));
    const Vec2 ours = texture_point(cuboid, first_surface(cuboid, ray), ray).uv;
    const Vec2 theirs = texture_point(face, first_surface(face, ray), ray).uv;
    ASSERT_TRUE(near({ours.x, ours.y, 0}, {theirs.x, theirs.y, 0}, 2e-3F));
  }
}

TEST(Sphere, TextureCoordinatesRunFromMinusXThroughPlusZ) {
  const auto uv = [](Vec3 direction) {
    return Vec3{on_globe(direction).uv.x, on_globe(direction).uv.y, 0};
  };
  EXPECT_TRUE(near(uv({-1, 0, 1e-9F}), {0, 0.5F, 0}, 1e-6F));
  EXPECT_TRUE(near(uv({0, -1, 1}), {0.25F, 0.25F, 0}, 1e-6F));
  EXPECT_TRUE(near(uv({1, 1, 0}), {0.5F, 0.75F, 0}, 1e-6F));
  EXPECT_TRUE(near(uv({0, 0, -1}), {0.75F, 0.5F, 0}, 1e-6F));
}

}  // namespace
}  // namespace raykiln::test
