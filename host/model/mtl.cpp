#include "host/model/mtl.h"

#include "host/file/read_file.h"
#include "host/model/line_reader.h"
#include "host/model/mtl_material.h"
#include "host/model/side_files.h"

namespace raykiln {

void MtlLibrary::load(std::string_view names) {
  const std::filesystem::path folder = request_.path.parent_path();
  std::vector<std::filesystem::path> paths{locate_side_file(names, folder)};
  if (LineReader words(names);
      !is_file(paths.front()) && lower_case(LineReader(names).word()).ends_with(".mtl")) {
    for (paths.clear(); words.has_word();) paths.push_back(locate_side_file(words.word(), folder));
  }
  for (const std::filesystem::path& path : paths) {
    if (!is_file(path)) {
      request_.warn(
          fmt::format("cannot find {}; using the default material", excerpt(path.string(), 400)));
      continue;
    }
    const std::string bytes = read_file(path);
    has_library_ = true;
    request_.scene.note_file(path, bytes);
    naming_file(path, [&] { parse(without_byte_order_mark(bytes), path.parent_path()); });
  }
}

void MtlLibrary::parse(std::string_view bytes, const std::filesystem::path& folder) {
  for (auto& [name, definition] : parse_mtl(bytes, folder))
    definitions_[name] = std::move(definition);
}

Look MtlLibrary::look_of(const std::string& name, bool vertex_colors) {
  if (const auto found = definitions_.find(name); found != definitions_.end())
    return look_from_mtl(found->second, vertex_colors, request_, layers_.emplace_back(request_));
  if (!name.empty() && has_library_) {
    request_.warn(fmt::format("no material is named '{}'; using the default", excerpt(name)));
  }
  return plain_look(request_.scene, vertex_colors);
}

void MtlLibrary::finish() { std::ranges::for_each(layers_, &TextureLayers::finish); }

}  // namespace raykiln
