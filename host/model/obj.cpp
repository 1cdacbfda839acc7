#include "host/model/file_colors.h"
#include "host/model/line_reader.h"
#include "host/model/local_origin.h"
#include "host/model/mtl.h"
#include "host/model/particle_builder.h"

namespace raykiln {
namespace {

class ObjReader {
 public:
  ObjReader(std::string_view bytes, const ModelRequest& request)
      : text_(bytes, LineReader::Dialect::wavefront),
        request_(request),
        library_(request),
        mesh_(request.scene),
        first_detail_(request.scene.details.size()) {}

  Model read() {
    for (; text_.find_word(); text_.next_line()) read_statement(text_.word());
    if (has_lines_) request_.warn("leaving out lines, curves and free-form surfaces");
    if (!has_faces_) return points();
    color_corners();
    library_.finish();
    Geometry geometry = mesh_.take();
    return Model::of(std::move(geometry), origin_.get());
  }

 private:
  /// Groups, objects and the like do not change the picture.
  void read_statement(std::string_view keyword) {
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f") {
      if (request_.kind != ModelRequest::Kind::particles) read_face();
    } else if (keyword == "vn") {
      normals_.push_back(MeshBuilder::to_normal(text_.triple()));
    } else if (keyword == "vt") {
      const double u = text_.number();
      uvs_.push_back(MeshBuilder::to_uv(u, text_.has_word() ? text_.number() : 0));
    } else if (keyword == "usemtl" && request_.wants_materials) {
      material_name_ = text_.rest_of_line();
      look_ = nullptr;
    } else if (keyword == "mtllib" && request_.wants_materials) {
      library_.load(text_.rest_of_line());
    } else if (keyword == "l" || keyword == "curv" || keyword == "surf") {
      has_lines_ = true;
    } else {
      text_.require_keyword(keyword);
    }
  }

  void read_vertex() {
    const Vec3d position = text_.triple();
    positions_.push_back(located(text_, [&] { return origin_.localize(position); }));
    if (!text_.has_word()) return;
    const double red = text_.number();
    if (!text_.has_word()) return;  // Only a weight.
    const Vec3d color{red, text_.number(), text_.number()};
    if (!has_colors()) look_ = nullptr;
    colors_.pad_to(positions_.size() - 1);
    colors_.add(color);
  }

  [[nodiscard]] bool has_colors() const { return colors_.size() > 0; }

  /// Until the colours' range is known, a corner holds its vertex's index in place of its colour.
  void color_corners() {
    if (!has_colors()) return;
    const std::vector<PackedColor> colors = colors_.take();
    for (TriangleDetail& detail : std::span(request_.scene.details).subspan(first_detail_)) {
      for (TriangleDetail::Corner& corner : detail.corners) {
        if (corner.color.bits < colors.size()) corner.color = colors[corner.color.bits];
      }
    }
  }

  /// MeshLab and CloudCompare write a point cloud as vertices alone.
  Model points() {
    if (positions_.empty()) throw InputError("the file has no faces, and no vertices");
    if (request_.kind == ModelRequest::Kind::mesh)
      throw InputError(R"(the file has no faces; for its points, use "type": "particles")");
    if (request_.kind == ModelRequest::Kind::either)
      request_.warn("the file has no faces; showing its vertices as points");
    const std::vector<PackedColor> colors = colors_.take();
    ParticleBuilder particles(request_.scene, request_.radius, positions_.size());
    for (size_t i = 0; i < positions_.size(); ++i) {
      particles.add(origin_.get() + positions_[i].as<double>(), std::nullopt,
                    i < colors.size() ? std::optional(colors[i].unpack()) : std::nullopt);
    }
    return particles.finish();
  }

  /// Indices count from 1, or if negative back from the latest.
  size_t read_index(size_t count, std::string_view what) {
    const auto index = text_.number<int64_t>('/');
    const auto size = static_cast<int64_t>(count);
    if (index == 0 || index > size || index < -size) {
      text_.fail(fmt::format("there is no {} {}; there are {} so far, counted from 1", what, index,
                             count));
    }
    return static_cast<size_t>(index > 0 ? index - 1 : size + index);
  }

  [[nodiscard]] bool has_index() const {
    const std::string_view rest = text_.rest();
    return !rest.empty() && rest[0] > ' ' && rest[0] != '/';
  }

  void read_face() {
    corners_.clear();
    bool detailed = has_colors();
    while (text_.has_word()) {
      const size_t index = read_index(positions_.size(), "vertex");
      MeshBuilder::Vertex& corner = corners_.emplace_back();
      corner.position = positions_[index];
      if (index < colors_.size()) corner.detail.color = {static_cast<uint32_t>(index)};
      if (!text_.skip('/')) continue;
      detailed = true;
      if (has_index()) corner.detail.uv = uvs_[read_index(uvs_.size(), "texture coordinate")];
      if (text_.skip('/') && has_index())
        corner.detail.normal = normals_[read_index(normals_.size(), "normal")];
    }
    if (corners_.size() < 3) text_.fail("expected a face of at least three corners");
    const Look& look = current_look();
    located(text_, [&] { mesh_.add_face(corners_, detailed, look); });
    has_faces_ = true;
  }

  const Look& current_look() {
    if (look_ == nullptr) {
      const bool colored = has_colors() && request_.wants_materials;
      const auto [entry, is_new] = looks_.try_emplace({material_name_, colored});
      if (is_new) entry->second = library_.look_of(material_name_, colored);
      look_ = &entry->second;
    }
    return *look_;
  }

  LineReader text_;
  const ModelRequest& request_;
  MtlLibrary library_;
  MeshBuilder mesh_;
  size_t first_detail_;
  LocalOrigin origin_;

  std::vector<Vec3> positions_, normals_;
  std::vector<Vec2> uvs_;
  FileColors colors_;
  std::vector<MeshBuilder::Vertex> corners_;
  bool has_faces_ = false;
  bool has_lines_ = false;

  std::string material_name_;
  std::map<std::pair<std::string, bool>, Look> looks_;
  const Look* look_ = nullptr;
};

}  // namespace

Model read_obj(std::string_view bytes, const ModelRequest& request) {
  return ObjReader(bytes, request).read();
}

}  // namespace raykiln
