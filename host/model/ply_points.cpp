#include "host/model/file_colors.h"
#include "host/model/particle_builder.h"
#include "host/model/ply.h"
#include "host/model/ply_layout.h"

namespace raykiln::ply {

Model read_points(const PlyHeader& header, const LineReader& text, const ModelRequest& request) {
  const Element& vertices = header.vertices();
  const Columns position = position_columns(vertices);
  const Columns radius(vertices, {{"radius"}});
  const Columns color = color_columns(vertices);
  ParticleBuilder particles(request.scene, request.radius, vertices.count);

  // Unless its colours are bytes, a point must wait until their range is known.
  std::vector<std::pair<Vec3d, std::optional<double>>> waiting;
  FileColors waiting_colors(color.are_integers());
  read_rows(header, text, [&](const Element& element, const Row& row) {
    // Depth cameras mark the points they missed with NaN.
    if (&element != &vertices || std::isnan(position.at(row))) return;
    const auto own_radius = radius ? std::optional(radius.at(row)) : std::nullopt;
    if (!color) {
      particles.add(position.triple(row), own_radius, std::nullopt);
    } else if (color.type() == Type::uint8) {
      particles.add(position.triple(row), own_radius, from_srgb_bytes(color.triple(row)));
    } else {
      if (waiting.empty()) waiting.reserve(vertices.count);
      waiting.emplace_back(position.triple(row), own_radius);
      waiting_colors.add(color.triple(row));
    }
  });
  const std::vector<PackedColor> colors = waiting_colors.take();
  for (size_t i = 0; i < waiting.size(); ++i)
    particles.add(waiting[i].first, waiting[i].second, colors[i].unpack());
  return particles.finish();
}

}  // namespace raykiln::ply
