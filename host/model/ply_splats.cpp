#include "host/model/from_srgb.h"
#include "host/model/particle_builder.h"
#include "host/model/ply.h"
#include "host/model/ply_layout.h"

namespace raykiln::ply {
namespace {

struct Splat {
  Vec3d position;
  std::optional<Vec3d> log_scale;  ///< The logarithms of its standard deviations.
  Vec3d color;                     ///< In sRGB.
  double opacity;
};

/// The sphere that hides about as much as the splat does. The faintest are only haze.
void add_splat(const Splat& splat, ParticleBuilder& particles) {
  constexpr double faintest = 0.05;
  if (!(splat.opacity >= faintest) || std::isnan(splat.position.x)) return;
  std::optional<double> radius;
  if (splat.log_scale) {
    const auto [x, y, z] = *splat.log_scale;
    const double middle = std::clamp(z, std::min(x, y), std::max(x, y));
    if (std::isnan(middle)) return;
    radius = std::exp(middle) * std::sqrt(splat.opacity);
  }
  particles.add(splat.position, radius, from_srgb(splat.color));
}

Columns harmonic_columns(const Element& vertices) {
  return {vertices, {{"f_dc_0", "f_dc_1", "f_dc_2"}}};
}

Columns packed_columns(const Element& vertices) {
  return {vertices, {{"packed_position", "packed_scale", "packed_color"}}};
}

void read_plain_splats(const PlyHeader& header, const LineReader& text,
                       ParticleBuilder& particles) {
  const Element& vertices = header.vertices();
  const Columns position = position_columns(vertices);
  const Columns harmonic = harmonic_columns(vertices);
  const Columns logit(vertices, {{"opacity"}});
  // A flat splat has two scales, and is taken as round.
  const Columns scale(vertices,
                      {{"scale_0", "scale_1", "scale_2"}, {"scale_0", "scale_1", "scale_1"}});
  const double constant_harmonic = 0.5 * std::numbers::inv_sqrtpi;
  read_rows(header, text, [&](const Element& element, const Row& row) {
    if (&element != &vertices) return;
    add_splat({position.triple(row), scale ? std::optional(scale.triple(row)) : std::nullopt,
               Vec3d::all(0.5) + constant_harmonic * harmonic.triple(row),
               logit ? 1 / (1 + std::exp(-logit.at(row))) : 1},
              particles);
  });
}

/// A field of a packed word, from 0 to 1.
double field_of(double word, int shift, int bits) {
  const uint32_t mask = (1U << bits) - 1;
  return static_cast<double>(static_cast<int64_t>(word) >> shift & mask) / mask;
}

Vec3d fields_11_10_11(double word) {
  return {field_of(word, 21, 11), field_of(word, 11, 10), field_of(word, 0, 11)};
}

/// Each chunk of 256 splats gives the ranges that their fields span.
void read_packed_splats(const PlyHeader& header, const LineReader& text,
                        ParticleBuilder& particles) {
  const Element& chunks = header.element("chunk");
  const Columns packed = packed_columns(header.vertices());
  const Columns position(chunks, {{"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"}});
  const Columns scale(chunks, {{"min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x",
                                "max_scale_y", "max_scale_z"}});
  const Columns color(chunks, {{"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"}});
  std::vector<Row> ranges;
  size_t count = 0;
  read_rows(header, text, [&](const Element& element, const Row& row) {
    if (&element == &chunks) ranges.push_back(row);
    if (&element != &header.vertices()) return;
    const size_t chunk = count++ / 256;
    if (!position || !scale || chunk >= ranges.size() || !packed.are_integers())
      throw InputError("expected a chunk with the ranges of splat {}, packed as uint", count - 1);
    const auto spread = [&range = ranges[chunk]](const Columns& ends, Vec3d share) {
      const Vec3d high{ends.at(range, 3), ends.at(range, 4), ends.at(range, 5)};
      return ends.triple(range) + share * (high - ends.triple(range));
    };
    const double rgba = packed.at(row, 2);
    const Vec3d rgb{field_of(rgba, 24, 8), field_of(rgba, 16, 8), field_of(rgba, 8, 8)};
    add_splat({spread(position, fields_11_10_11(packed.at(row, 0))),
               spread(scale, fields_11_10_11(packed.at(row, 1))), color ? spread(color, rgb) : rgb,
               field_of(rgba, 0, 8)},
              particles);
  });
}

}  // namespace

bool holds_splats(const PlyHeader& header) {
  return harmonic_columns(header.vertices()) || packed_columns(header.vertices());
}

Model read_splats(const PlyHeader& header, const LineReader& text, const ModelRequest& request) {
  ParticleBuilder particles(request.scene, request.radius, header.vertices().count);
  if (packed_columns(header.vertices())) {
    read_packed_splats(header, text, particles);
  } else {
    read_plain_splats(header, text, particles);
  }
  request.warn("drawing Gaussian splats as opaque spheres");
  return particles.finish();
}

}  // namespace raykiln::ply
