#pragma once

#include "physics/film/pixel_type.h"
#include "physics/film/record.h"
#include "physics/film/tone_curve.h"

// Developing turns records into finished pixels. A GPU runs this without fused or approximate
// arithmetic, so kept samples that the host develops later give the very same bytes.

namespace raykiln {

/// A pixel's means, with whichever parts its `PixelType` has.
struct DevelopedPixel {
  Rgb color{};  ///< Premultiplied.
  float alpha = 1;
  Rgb albedo{};
  Vec3 normal{};
  float depth = 0;
  float deviation = 0;  ///< As `Statistics` defines it.
  Guides guides{};

  /// Over the samples that hit something, from a mean over all.
  [[nodiscard]] RAYKILN_HD Vec3 straight(Vec3 mean) const {
    return alpha > 0 ? mean / alpha : Vec3{};
  }

  /// From a float pixel.
  static DevelopedPixel load(const char* bytes, PixelType type) {
    DevelopedPixel pixel;
    for_each_part(pixel, type, [&]<class Part>(Part& part) {
      part = load_from<Part>(bytes);
      bytes += sizeof part;
    });
    return pixel;
  }

  RAYKILN_HD void store(char* bytes, PixelType type, const ToneCurve& curve) const {
    if (type.is_float) {
      for_each_part(*this, type, [&](const auto& part) {
        store_at(bytes, part);
        bytes += sizeof part;
      });
    } else if (type.layers.alpha) {
      curve.encode(straight(color), bytes);
      bytes[3] = static_cast<char>(static_cast<uint8_t>(std::rint(255 * alpha)));
    } else {
      curve.encode(color, bytes);
    }
  }

 private:
  RAYKILN_EITHER_SIDE
  template <class Self, class Visit>
  RAYKILN_HD static void for_each_part(Self& pixel, PixelType type, Visit visit) {
    visit(pixel.color);
    if (type.layers.alpha) visit(pixel.alpha);
    if (type.layers.albedo) visit(pixel.albedo);
    if (type.layers.normal) visit(pixel.normal);
    if (type.layers.depth) visit(pixel.depth);
    if (type.has_guides) visit(pixel.deviation);
    if (type.has_guides) visit(pixel.guides);
  }
};

struct Developer {
  RecordLayout layout;
  uint32_t samples;  ///< Of every pixel, unless its statistics say otherwise.
  PixelType type;
  const ToneCurve* curve;
  const char* records;
  char* pixels;

  RAYKILN_HD void operator()(uint32_t index) const {
    develop(records + index * layout.bytes())
        .store(pixels + size_t{index} * type.bytes(), type, *curve);
  }

  [[nodiscard]] RAYKILN_HD DevelopedPixel develop(const char* record) const {
    Statistics statistics{samples, 0, 0, {}};
    if (layout.has_statistics) statistics = load_from<Statistics>(record + layout.statistics());
    const auto open_group = [&](FilmPlane plane) {
      return load_from<GroupSum>(record + layout.open_group(plane));
    };
    const bool is_open = layout.has_open_groups && statistics.samples % samples_per_group != 0;
    const auto sum = [&](FilmPlane plane) {
      const auto closed = load_from<Vec3d>(record + layout.sum(plane));
      return is_open ? closed + open_group(plane).radiance().as<double>() : closed;
    };
    const auto mean = [&](FilmPlane plane) {
      return (sum(plane) / statistics.samples).as<float>();
    };

    DevelopedPixel pixel{mean(FilmPlane::light)};
    if (layout.layers.albedo) pixel.albedo = mean(FilmPlane::albedo);
    if (layout.layers.normal) pixel.normal = mean(FilmPlane::normal);
    if (layout.has(FilmPlane::outline)) {
      const Vec3 outline = mean(FilmPlane::outline);
      pixel.alpha = outline.x;
      pixel.depth = pixel.straight(outline).y;
    }
    if (layout.has_statistics && type.has_guides) {
      if (is_open) {
        statistics.add(open_group(FilmPlane::light),
                       statistics.samples / samples_per_group * samples_per_group);
      }
      pixel.deviation = statistics.deviation(sum(FilmPlane::light));
      pixel.guides = statistics.guides;
    }
    return pixel;
  }
};

}  // namespace raykiln
