#include "host/model/model.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "host/error.h"
#include "host/file/read_file.h"
#include "host/text.h"

namespace raykiln {
namespace {

using Kind = ModelRequest::Kind;

struct Format {
  std::string_view extension;
  Kind kind;
  Model (*read)(std::string_view, const ModelRequest&);
};

constexpr std::array formats{
    Format{".obj", Kind::mesh, read_obj},        Format{".ply", Kind::either, read_ply},
    Format{".gltf", Kind::mesh, read_gltf},      Format{".glb", Kind::mesh, read_gltf},
    Format{".xyz", Kind::particles, read_xyz},   Format{".extxyz", Kind::particles, read_xyz},
    Format{".pdb", Kind::particles, read_pdb},   Format{".ent", Kind::particles, read_pdb},
    Format{".cif", Kind::particles, read_mmcif}, Format{".mmcif", Kind::particles, read_mmcif},
};

const Format& format_for(const ModelRequest& request) {
  std::vector<std::string_view> suitable;
  for (const Format& format : formats) {
    if (format.kind != request.kind && format.kind != Kind::either && request.kind != Kind::either)
      continue;
    if (format.extension == lower_case(request.path.extension().string())) return format;
    suitable.push_back(format.extension);
  }
  throw InputError("{}: expected one of the extensions {}", request.path.string(),
                   fmt::join(suitable, ", "));
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
  return std::ranges::count(formats, lower_case(path.extension().string()), &Format::extension) > 0;
}

Model read_model(const ModelRequest& request) {
  const Format& format = format_for(request);
  const std::string bytes = read_file(request.path);
  request.scene.note_file(request.path, bytes);
  return naming_file(request.path,
                     [&] { return format.read(without_byte_order_mark(bytes), request); });
}

}  // namespace raykiln
