#include "host/model/file_colors.h"
#include "host/model/local_origin.h"
#include "host/model/mesh_builder.h"
#include "host/model/ply.h"
#include "host/model/ply_layout.h"
#include "host/model/side_files.h"

namespace raykiln::ply {
namespace {

struct VertexTable {
  explicit VertexTable(const Element& element)
      : position(position_columns(element)),
        normal(element, {{"nx", "ny", "nz"}, {"normal_x", "normal_y", "normal_z"}}),
        uv(element,
           {{"u", "v"}, {"s", "t"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}}),
        color(color_columns(element)),
        colors(color.are_integers()) {
    points.reserve(element.count);
  }

  void add(const Row& row) {
    MeshBuilder::Vertex& point = points.emplace_back();
    point.position = origin.localize(position.triple(row));
    if (normal) point.detail.normal = MeshBuilder::to_normal(normal.triple(row));
    if (uv) point.detail.uv = MeshBuilder::to_uv(uv.at(row, 0), uv.at(row, 1));
    if (color) colors.add(color.triple(row));
  }

  Columns position, normal, uv, color;
  LocalOrigin origin;
  std::vector<MeshBuilder::Vertex> points;
  FileColors colors;
};

/// Faces may come before their vertices, so they wait here.
struct FaceTable {
  FaceTable(const Element& element, size_t vertices)
      : indices(find_list(element, "vertex_ind").value_or(element.properties.size())),
        corner_uv(find_list(element, "texcoord")),
        corner_color(find_list(element, "color")),
        color(color_columns(element)),
        texture(element, {{"texnumber"}}),
        are_strips(element.name == "tristrips"),
        vertex_count(vertices),
        colors(color.are_integers()) {
    if (indices == element.properties.size())
      throw InputError("expected the faces to have a list named vertex_indices");
  }

  void add(const Row& row) {
    const std::vector<double>& list = row.lists[indices];
    if (!are_strips) {
      add_face(list, row);
      return;
    }
    // -1 starts a new strip, and every second triangle of a strip runs backwards.
    for (size_t i = 0, length = 0; i < list.size(); ++i) {
      length = list[i] == -1 ? 0 : length + 1;
      const size_t swap = (length + 1) % 2;
      if (length >= 3) add_face(std::array{list[i - 2 + swap], list[i - 1 - swap], list[i]}, row);
    }
  }

  void add_face(std::span<const double> corners, const Row& row) {
    outlines.push_back(static_cast<uint32_t>(corners.size()));
    for (const double index : corners) {
      if (!(index >= 0 && index < static_cast<double>(vertex_count)))
        throw InputError("a face uses vertex {}, but there are {}", index, vertex_count);
      outlines.push_back(static_cast<uint32_t>(index));
    }
    if (color) colors.add(color.triple(row));
    if (texture)
      textures.push_back(static_cast<int>(std::fmin(std::fmax(texture.at(row), -1), 1e9)));
    for (size_t i = 0; corner_uv && i < corners.size(); ++i) {
      const Vec3d uv = of_corner(row.lists[*corner_uv], 2, i, corners.size());
      corner_uvs.push_back(MeshBuilder::to_uv(uv.x, uv.y));
    }
    for (size_t i = 0; corner_color && i < corners.size(); ++i)
      corner_colors.add(of_corner(row.lists[*corner_color], 3, i, corners.size()));
  }

  /// A face with no texture has an empty list.
  static Vec3d of_corner(const std::vector<double>& list, size_t width, size_t corner,
                         size_t corners) {
    if (list.empty()) return {};
    if (list.size() < width * corners)
      throw InputError("a face lists only {} values for its {} corners", list.size(), corners);
    const double* const values = &list[list.size() / corners * corner];
    return {values[0], values[1], width > 2 ? values[2] : 0};
  }

  size_t indices;
  std::optional<size_t> corner_uv, corner_color;
  Columns color, texture;
  bool are_strips;
  size_t vertex_count;

  std::vector<uint32_t> outlines;  ///< For each face, a count and then so many vertices.
  std::vector<int> textures;
  std::vector<Vec2> corner_uvs;
  FileColors colors, corner_colors;
};

/// A material for each image that the header names, or none for one that cannot be shown.
std::vector<MaterialId> textured_materials(const PlyHeader& header, const ModelRequest& request) {
  std::vector<MaterialId> materials;
  for (const std::string& name : header.texture_files) {
    const auto image = load_side_image(request, locate_side_file(name, request.path.parent_path()));
    materials.push_back(image ? MaterialId(request.scene.add_material(
                                    Lambertian{request.scene.add_texture(*image)}))
                              : MaterialId::none());
  }
  return materials;
}

/// Scanning tools write a texture and colours that repeat it, so one of them is shown, not their
/// product: the texture, else the finest colours that say anything.
class FacePainter {
 public:
  FacePainter(VertexTable& vertices, FaceTable& faces, const PlyHeader& header,
              const ModelRequest& request)
      : textures_(faces.textures), corner_colors_(faces.corner_colors.take()) {
    if (request.wants_materials && (faces.corner_uv || vertices.uv))
      textured_ = textured_materials(header, request);
    if (corner_colors_.empty() && vertices.colors.are_all_the_same() &&
        (!vertices.color || !faces.colors.are_all_the_same()))
      face_colors_ = faces.colors.take();
    const std::vector<PackedColor> colors = vertices.colors.take();
    for (size_t i = 0; i < colors.size(); ++i) vertices.points[i].detail.color = colors[i];
    plain_ =
        plain_look(request.scene, request.wants_materials && (vertices.color || faces.corner_color))
            .material;
  }

  [[nodiscard]] MaterialId material_of(size_t face) const {
    const auto texture = static_cast<size_t>(textures_.empty() ? 0 : textures_[face]);
    if (texture < textured_.size() && !textured_[texture].is_none()) return textured_[texture];
    return face_colors_.empty() ? plain_ : MaterialId::matte(face_colors_[face].unpack());
  }

  void paint(size_t corner, TriangleDetail::Corner& detail) const {
    if (!corner_colors_.empty()) detail.color = corner_colors_[corner];
  }

 private:
  const std::vector<int>& textures_;
  std::vector<PackedColor> corner_colors_, face_colors_;
  std::vector<MaterialId> textured_;
  MaterialId plain_ = MaterialId::none();
};

}  // namespace

Model read_mesh(const PlyHeader& header, const LineReader& text, const ModelRequest& request) {
  const Element& vertex_element = header.vertices();
  const Element& face_element = header.faces();
  VertexTable vertices(vertex_element);
  FaceTable faces(face_element, vertex_element.count);
  read_rows(header, text, [&](const Element& element, const Row& row) {
    if (&element == &vertex_element) vertices.add(row);
    if (&element == &face_element) faces.add(row);
  });
  if (header.element("edge").count > 0) request.warn("leaving out lines");

  const FacePainter painter(vertices, faces, header, request);
  const bool detailed =
      vertices.normal || vertices.uv || vertices.color || faces.corner_uv || faces.corner_color;
  MeshBuilder mesh(request.scene);
  mesh.reserve(faces.outlines.size() / 4, detailed);
  std::vector<MeshBuilder::Vertex> corners;
  Look look;
  for (size_t at = 0, face = 0, corner_count = 0; at < faces.outlines.size(); ++face) {
    corners.resize(faces.outlines[at++]);
    for (MeshBuilder::Vertex& corner : corners) {
      corner = vertices.points[faces.outlines[at++]];
      if (faces.corner_uv) corner.detail.uv = faces.corner_uvs[corner_count];
      painter.paint(corner_count++, corner.detail);
    }
    look.material = painter.material_of(face);
    mesh.add_face(corners, detailed, look);
  }
  return Model::of(mesh.take(), vertices.origin.get());
}

}  // namespace raykiln::ply
