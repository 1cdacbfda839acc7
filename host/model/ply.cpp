#include "host/model/ply.h"

namespace raykiln {

Model read_ply(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  const PlyHeader header = PlyHeader::read(text);
  if (header.vertices().count == 0) throw InputError("the file has no vertices");
  if (request.kind != ModelRequest::Kind::particles && header.faces().count > 0)
    return ply::read_mesh(header, text, request);
  if (request.kind == ModelRequest::Kind::mesh)
    throw InputError(R"(the file has no faces; for its points, use "type": "particles")");
  return ply::holds_splats(header) ? ply::read_splats(header, text, request)
                                   : ply::read_points(header, text, request);
}

}  // namespace raykiln
