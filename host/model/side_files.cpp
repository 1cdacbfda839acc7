#include "host/model/side_files.h"

#include "host/image/image_file.h"
#include "host/input/error.h"
#include "host/input/text.h"

namespace raykiln {

bool is_file(const std::filesystem::path& path) {
  std::error_code unusable;
  return is_regular_file(path, unusable);
}

std::filesystem::path locate_side_file(std::string_view name, const std::filesystem::path& folder) {
  if (name.size() > 1 && name.front() == '"' && name.back() == '"')
    name = name.substr(1, name.size() - 2);
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  std::filesystem::path named = (folder / slashed).lexically_normal();
  if (is_file(named)) return named;
  // Windows does not mind letter case.
  std::error_code unreadable;
  for (const std::filesystem::path& place : {named.parent_path(), folder}) {
    for (const auto& entry : std::filesystem::directory_iterator(place / ".", unreadable)) {
      if (lower_case(entry.path().filename().native()) == lower_case(named.filename().native()))
        return entry.path().lexically_normal();
    }
  }
  return named;
}

bool can_show_image(const ModelRequest& request, std::string_view name, std::string_view start) {
  const std::optional<std::string_view> codec = lacking_codec(start);
  if (!start.empty() && !codec) return true;
  const std::string shown = excerpt(name, 400);
  request.warn((codec ? fmt::format("{} is {}, which raykiln cannot read", shown, *codec)
                      : fmt::format("cannot find {}", shown)) +
               "; leaving the texture out");
  return false;
}

std::optional<ImageTexture> load_side_image(const ModelRequest& request,
                                            const std::filesystem::path& path,
                                            std::optional<Transfer> encoding,
                                            ImageLibrary::Part part) {
  const std::string start(is_file(path) ? std::string(ByteSource(path).peek(image_signature_bytes))
                                        : "");
  if (!can_show_image(request, path.string(), start)) return std::nullopt;
  return request.images.load(path, encoding, part).texture;
}

}  // namespace raykiln
