#include "host/model/particle_builder.h"
#include "host/model/ply_layout.h"

namespace raykiln {
namespace {

using ply::AsciiValues, ply::BinaryValues, ply::Element, ply::Property, ply::RowLayout;

const Element* find_element(const PlyHeader& header, std::string_view name) {
  const auto found = std::ranges::find(header.elements, name, &Element::name);
  return found == header.elements.end() || found->count == 0 ? nullptr : &*found;
}

/// Reads the whole file, and hands over the rows of one element.
template <class Values, class Take>
void read_element(Values values, const PlyHeader& header, const Element& wanted,
                  const Property* list, Take take) {
  for (const Element& element : header.elements) {
    if (&element == &wanted) {
      read_rows(values, element, list, take);
    } else {
      read_rows(values, element, nullptr, [](const auto& /*scalars*/, const auto& /*list*/) {});
    }
  }
  values.end_file();
}

template <class Values>
Model read_particles(const Values& values, const PlyHeader& header, const Element& vertices,
                     const ModelRequest& request) {
  const RowLayout layout(vertices);
  ParticleBuilder particles(request.scene, request.radius, vertices.count);
  read_element(values, header, vertices, nullptr, [&](const auto& row, const auto& /*list*/) {
    // Depth cameras mark the points they missed with NaN.
    if (!std::isnan(layout.position(row).x))
      particles.add(layout.position(row), layout.radius(row), layout.color(row));
  });
  return particles.finish();
}

/// Faces may come before their vertices, so they wait as a corner count and then the corners.
void append_outline(const std::vector<double>& indices, size_t vertex_count,
                    std::vector<uint32_t>& outlines) {
  outlines.push_back(static_cast<uint32_t>(indices.size()));
  for (const double index : indices) {
    if (!(index >= 0 && index < static_cast<double>(vertex_count))) {
      throw InputError("a face uses vertex {}, but there are {}", index, vertex_count);
    }
    outlines.push_back(static_cast<uint32_t>(index));
  }
}

template <class Values>
Model read_mesh(Values values, const PlyHeader& header, const Element& vertices,
                const Element& faces, const ModelRequest& request) {
  const RowLayout layout(vertices);
  const auto indices = std::ranges::find_if(faces.properties, [](const Property& property) {
    return property.is_list && property.name.starts_with("vertex_ind");
  });
  if (indices == faces.properties.end())
    throw InputError("expected the faces to have a list named vertex_indices");

  LocalOrigin origin;
  std::vector<MeshBuilder::Vertex> points;
  points.reserve(vertices.count);
  std::vector<uint32_t> outlines;
  const RowLayout face_layout(faces);
  std::vector<MaterialId> face_colors;
  for (const Element& element : header.elements) {
    read_rows(values, element, &*indices, [&](const auto& row, const auto& list) {
      if (&element == &vertices)
        points.push_back({origin.localize(layout.position(row)),
                          layout.has_detail() ? layout.detail(row) : TriangleDetail::Corner{}});
      if (&element != &faces) return;
      if (const auto color = face_layout.color(row))
        face_colors.push_back(MaterialId::matte(*color));
      append_outline(list, vertices.count, outlines);
    });
  }
  values.end_file();

  Look look = plain_look(request.scene, layout.has_color() && request.wants_materials);
  MeshBuilder mesh(request.scene);
  mesh.reserve(outlines.size() / 4, layout.has_detail());
  std::vector<MeshBuilder::Vertex> corners;
  for (size_t at = 0, face = 0; at < outlines.size(); ++face) {
    if (!face_colors.empty() && !layout.has_color()) look.material = face_colors[face];
    corners.resize(outlines[at++]);
    for (MeshBuilder::Vertex& corner : corners) corner = points[outlines[at++]];
    mesh.add_face(corners, layout.has_detail(), look);
  }
  return Model::of(mesh.take(), origin.get());
}

}  // namespace

Model read_ply(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  const PlyHeader header = PlyHeader::read(text);
  const Element* const vertices = find_element(header, "vertex");
  const Element* const faces =
      request.kind == ModelRequest::Kind::particles ? nullptr : find_element(header, "face");
  if (vertices == nullptr) throw InputError("the file has no vertices");
  if (request.kind != ModelRequest::Kind::particles &&
      find_element(header, "tristrips") != nullptr) {
    throw InputError("its faces are triangle strips; save it with plain faces");
  }
  if (faces == nullptr && request.kind == ModelRequest::Kind::mesh) {
    throw InputError(R"(the file has no faces; for its points, use "type": "particles")");
  }
  const auto read = [&](const auto& values) {
    return faces != nullptr ? read_mesh(values, header, *vertices, *faces, request)
                            : read_particles(values, header, *vertices, request);
  };
  if (header.format == PlyHeader::Format::ascii) return read(AsciiValues(text));
  return read(BinaryValues(text.rest(), header.format == PlyHeader::Format::big_endian
                                            ? std::endian::big
                                            : std::endian::little));
}

}  // namespace raykiln
