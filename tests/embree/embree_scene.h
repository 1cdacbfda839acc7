#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>

#include "host/scene/scene.h"

namespace raykiln::test {

/// A scene's own triangles and spheres, in Embree with its default settings.
class EmbreeScene {
 public:
  explicit EmbreeScene(const SceneDescription& scene) {
    const auto& triangles = scene.shapes.of<Triangle>();
    RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* corners =
        buffer<Vec3>(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 3 * triangles.size());
    for (const Triangle& t : triangles)
      corners = std::ranges::copy(std::array{t.a, t.b, t.c}, corners).out;
    auto* faces = buffer<std::array<uint32_t, 3>>(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                                  triangles.size());
    for (uint32_t i = 0; i < triangles.size(); ++i) faces[i] = {3 * i, 3 * i + 1, 3 * i + 2};
    attach(mesh);

    const auto& spheres = scene.shapes.of<Sphere>();
    RTCGeometry points = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    std::ranges::copy(
        spheres, buffer<Sphere>(points, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, spheres.size()));
    attach(points);
  }
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;
  ~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  void build() { rtcCommitScene(scene_); }

  /// To the first hit, or infinity.
  [[nodiscard]] float distance(const Ray& ray) const {
    const auto [o, d] = ray;
    RTCRayHit query{{o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, infinity, ~0U, 0, 0}, {}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene_, &query);
#else
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene_, &context, &query);
#endif
    return query.ray.tfar;
  }

 private:
  template <class T>
  static T* buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t count) {
    return static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count));
  }

  void attach(RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
  }

  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene scene_ = rtcNewScene(device_);
};

}  // namespace raykiln::test
