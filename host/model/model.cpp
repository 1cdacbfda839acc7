#include "host/model/model.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "host/file/gzip.h"
#include "host/file/read_file.h"
#include "host/input/error.h"
#include "host/input/text.h"
#include "host/model/line_reader.h"

namespace raykiln {
namespace {

using Kind = ModelRequest::Kind;

struct Format {
  std::string_view extension;
  Kind kind;
  Model (*read)(std::string_view, const ModelRequest&);
};

constexpr std::array formats{
    Format{".obj", Kind::either, read_obj},
    Format{".ply", Kind::either, read_ply},
    Format{".gltf", Kind::mesh, read_gltf},
    Format{".glb", Kind::mesh, read_gltf},
    Format{".stl", Kind::mesh, read_stl},
    Format{".xyz", Kind::particles, read_xyz},
    Format{".extxyz", Kind::particles, read_xyz},
    Format{".pdb", Kind::particles, read_pdb},
    Format{".ent", Kind::particles, read_pdb},
    Format{".pdb1", Kind::particles, read_pdb_assembly},
    Format{".cif", Kind::particles, read_cif},
    Format{".mmcif", Kind::particles, read_cif},
    Format{".gro", Kind::particles, read_gro},
    Format{".lammpstrj", Kind::particles, read_lammps_dump},
    Format{".lammpsdump", Kind::particles, read_lammps_dump},
    Format{".dump", Kind::particles, read_lammps_dump},
};

/// Null if the name is no model's.
const Format* model_format_of(const std::filesystem::path& path) {
  const auto find = [](std::string_view extension) {
    const auto* const format = std::ranges::find(formats, extension, &Format::extension);
    return format != formats.end() ? format : nullptr;
  };
  const std::filesystem::path name = lower_case(name_without_gz(path).string());
  const std::string extension = name.extension();
  if (const Format* const format = find(extension)) return format;
  // The Protein Data Bank numbers an entry's assemblies, and LAMMPS's manual names files dump.melt.
  if (extension.starts_with(".pdb") && to_number<uint32_t>(extension.substr(4)))
    return find(".pdb1");
  return name.native().starts_with("dump.") && extension != ".json" ? find(".dump") : nullptr;
}

bool suits(const Format& format, Kind kind) {
  return format.kind == kind || format.kind == Kind::either || kind == Kind::either;
}

const Format& format_for(const ModelRequest& request) {
  const Format* const format = model_format_of(request.path);
  if (format != nullptr && suits(*format, request.kind)) return *format;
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

bool is_model_file(const std::filesystem::path& path) { return model_format_of(path) != nullptr; }

Model read_model(const ModelRequest& request) {
  const Format& format = format_for(request);
  std::string stored = read_file(request.path);
  request.scene.note_file(request.path, stored);
  request.scene.may_hold_strays = true;
  return naming_file(request.path, [&] {
    const std::string bytes = gunzipped(std::move(stored));
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
      throw InputError("the text is in UTF-16; save it as UTF-8");
    return format.read(without_byte_order_mark(bytes), request);
  });
}

}  // namespace raykiln
