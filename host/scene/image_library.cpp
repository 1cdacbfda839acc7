#include "host/scene/image_library.h"

#include <algorithm>
#include <bit>

#include "host/file/read_file.h"
#include "host/image/image_file.h"
#include "host/input/error.h"
#include "host/input/limits.h"

namespace raykiln {
namespace {

Raster alpha_as_grey(const Raster& raster) {
  if (raster.alpha.empty()) return {{1, 1}, 255, {255, 255, 255}};
  Raster grey{raster.size, raster.max_value};
  for (const uint16_t alpha : raster.alpha) grey.integers.insert(grey.integers.end(), 3, alpha);
  return grey;
}

/// A sun that overflowed is at least as bright as the largest half float, and as any other texel.
/// Returns how many values were infinite.
size_t clamp_infinities(std::vector<Rgb>& texels) {
  float brightest = 65504;
  size_t count = 0;
  for (const Rgb texel : texels) {
    for (const float value : {texel.x, texel.y, texel.z}) {
      count += std::isinf(value) ? 1 : 0;
      if (std::isfinite(value)) brightest = std::max(brightest, value);
    }
  }
  if (count == 0) return 0;
  const auto finite = [&](float value) {
    return std::isinf(value) ? std::copysign(brightest, value) : value;
  };
  for (Rgb& texel : texels) texel = {finite(texel.x), finite(texel.y), finite(texel.z)};
  return count;
}

}  // namespace

ImageLibrary::Packed ImageLibrary::load(const std::filesystem::path& path,
                                        std::optional<Transfer> encoding, Part part) {
  const std::tuple key{path.lexically_normal(), encoding, part};
  if (!loaded_.contains(key)) {
    const std::string bytes = read_file(path);
    scene_.note_file(path, bytes);
    loaded_[key] = naming_file(path, [&] {
      Raster raster = decode_raster(bytes);
      if (const size_t count = clamp_infinities(raster.floats); count > 0)
        scene_.warn(fmt::format("{}: clamping infinite values ({} in all)", path.string(), count));
      return add(std::move(raster), encoding, part);
    });
  }
  return loaded_[key];
}

void ImageLibrary::forget_removed() {
  std::erase_if(loaded_, [&](const auto& entry) {
    return entry.second.texture.first_word >= scene_.image_words.size();
  });
}

ImageLibrary::Packed ImageLibrary::add(Raster raster, std::optional<Transfer> encoding, Part part) {
  if (part == Part::alpha || (part == Part::alpha_or_color && !raster.alpha.empty()))
    raster = alpha_as_grey(raster);
  std::vector<uint32_t>& words = scene_.image_words;
  const bool bytes = raster.max_value == 255;
  Packed packed{{words.size(), raster.size.width, raster.size.height,
                 bytes ? ImageTexture::Layout::bytes : ImageTexture::Layout::floats}};
  const auto append_real = [&](float value) {
    if (!(std::abs(value) <= limits::radiance)) {
      throw InputError("expected values up to {}, found {}", limits::radiance, value);
    }
    // Lossy compression and wide gamuts leave slightly negative values in real files.
    words.push_back(std::bit_cast<uint32_t>(std::max(0.0F, value)));
    packed.peak = std::max(packed.peak, value);
  };
  if (bytes) {
    std::ranges::for_each(raster.linear_values(encoding), append_real);
    for (size_t i = 0; i < raster.integers.size(); i += 3) {
      words.push_back(static_cast<uint32_t>(raster.integers[i] | raster.integers[i + 1] << 8 |
                                            raster.integers[i + 2] << 16));
    }
  } else {
    for (const Rgb pixel : raster.to_image(encoding).pixels)
      std::ranges::for_each(std::array{pixel.x, pixel.y, pixel.z}, append_real);
  }
  return packed;
}

}  // namespace raykiln
