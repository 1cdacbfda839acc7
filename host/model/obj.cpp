#include "host/model/from_srgb.h"
#include "host/model/line_reader.h"
#include "host/model/local_origin.h"
#include "host/model/mtl.h"

namespace raykiln {
namespace {

class ObjReader {
 public:
  ObjReader(std::string_view bytes, const ModelRequest& request)
      : text_(bytes, LineReader::Dialect::wavefront),
        request_(request),
        library_(request),
        mesh_(request.scene) {}

  Model read() {
    for (; text_.find_word(); text_.next_line()) read_statement(text_.word());
    if (!has_faces_) throw InputError("the file has no faces");
    Geometry geometry = mesh_.take();
    return Model::of(std::move(geometry), origin_.get());
  }

 private:
  /// Groups, lines, curves and the like do not change the picture.
  void read_statement(std::string_view keyword) {
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f") {
      read_face();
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
    } else {
      text_.require_keyword(keyword);
    }
  }

  void read_vertex() {
    const Vec3d position = text_.triple();
    positions_.push_back(blame(text_, [&] { return origin_.localize(position); }));
    if (!text_.has_word()) return;
    const double red = text_.number();
    if (!text_.has_word()) return;  // Only a weight.
    const Vec3d color{red, text_.number(), text_.number()};
    if (colors_.empty()) look_ = nullptr;
    colors_.resize(positions_.size(), PackedColor::white());
    colors_.back() = PackedColor::of(from_srgb(color));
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
    bool detailed = !colors_.empty();
    while (text_.has_word()) {
      const size_t index = read_index(positions_.size(), "vertex");
      MeshBuilder::Vertex& corner = corners_.emplace_back();
      corner.position = positions_[index];
      if (index < colors_.size()) corner.detail.color = colors_[index];
      if (!text_.skip('/')) continue;
      detailed = true;
      if (has_index()) corner.detail.uv = uvs_[read_index(uvs_.size(), "texture coordinate")];
      if (text_.skip('/') && has_index())
        corner.detail.normal = normals_[read_index(normals_.size(), "normal")];
    }
    if (corners_.size() < 3) text_.fail("expected a face of at least three corners");
    const Look& look = current_look();
    blame(text_, [&] { mesh_.add_face(corners_, detailed, look); });
    has_faces_ = true;
  }

  const Look& current_look() {
    if (look_ == nullptr) {
      const bool colored = !colors_.empty() && request_.wants_materials;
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
  LocalOrigin origin_;

  std::vector<Vec3> positions_, normals_;
  std::vector<Vec2> uvs_;
  std::vector<PackedColor> colors_;
  std::vector<MeshBuilder::Vertex> corners_;
  bool has_faces_ = false;

  std::string material_name_;
  std::map<std::pair<std::string, bool>, Look> looks_;
  const Look* look_ = nullptr;
};

}  // namespace

Model read_obj(std::string_view bytes, const ModelRequest& request) {
  return ObjReader(bytes, request).read();
}

}  // namespace raykiln
