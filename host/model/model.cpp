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

bool suits(const Format& format, Kind kind) {
  return format.kind == kind || format.kind == Kind::either || kind == Kind::either;
}

const Format& format_for(const ModelRequest& request) {
  const std::string extension = lower_case(request.path.extension().string());
  for (const Format& format : formats) {
    if (suits(format, request.kind) && format.extension == extension) return format;
  }
  throw InputError("{}: expected one of the extensions {}", request.path.string(),
                   model_extensions(request.kind));
}

}  // namespace

std::string model_extensions(Kind kind) {
  std::vector<std::string_view> extensions;
  for (const Format& format : formats) {
    if (suits(format, kind)) extensions.push_back(format.extension);
  }
  return fmt::to_string(fmt::join(extensions, ", "));
}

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
