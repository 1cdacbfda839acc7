#include "host/model/specular_glossiness.h"

#include <tbb/parallel_for.h>

namespace raykiln {
namespace {

/// An image that is read at another's size, and is white if there is none.
class StretchedImage {
 public:
  StretchedImage(const std::optional<Raster>& raster, Size size)
      : raster_(raster ? *raster : white_), image_(raster_.to_image()), size_(size) {}

  [[nodiscard]] Rgb color(uint32_t x, uint32_t y) const { return image_.pixels[index(x, y)]; }

  [[nodiscard]] float alpha(uint32_t x, uint32_t y) const {
    if (raster_.alpha.empty()) return 1;
    return static_cast<float>(raster_.alpha[index(x, y)]) / static_cast<float>(raster_.max_value);
  }

 private:
  [[nodiscard]] size_t index(uint64_t x, uint64_t y) const {
    const auto [width, height] = raster_.size;
    return y * height / size_.height * width + x * width / size_.width;
  }

  Raster white_{{1, 1}, 255, {255, 255, 255}};
  const Raster& raster_;
  Image image_;
  Size size_;
};

}  // namespace

MetallicRoughness SpecularGlossiness::converted() const {
  // A base colour b and a metallic share m give the diffuse colour (1 - f)(1 - m) b, and the
  // specular colour f (1 - m) + m b. Taking b out of their brightest channels leaves a quadratic.
  constexpr float f = dielectric_specular;
  const float shine = max_component(specular);
  const Rgb matte = diffuse * ((1 - shine) / (1 - f));
  const float linear_term = max_component(matte) + shine - 2 * f;
  const float root = safe_sqrt(square(linear_term) + 4 * f * (shine - f)) - linear_term;
  const float metallic = shine <= f ? 0 : clamp(root / (2 * f), 0, 1);
  // The two colours' sum gives b without dividing by a share that may be zero.
  const Rgb base = matte + greater(specular - Rgb::all(f * (1 - metallic)), Rgb{});
  return {shine <= f ? diffuse : lesser(base, Rgb::all(1)), metallic, 1 - glossiness};
}

MetallicRoughnessMaps convert_maps(const SpecularGlossiness& factors,
                                   const std::optional<Raster>& diffuse,
                                   const std::optional<Raster>& specular) {
  Size size{1, 1};
  if (diffuse) size = diffuse->size;
  if (specular && specular->size.area() > size.area()) size = specular->size;
  const StretchedImage diffuse_map(diffuse, size);
  const StretchedImage specular_map(specular, size);
  MetallicRoughnessMaps maps{Raster::to_draw_on(size), Raster::to_draw_on(size)};
  tbb::parallel_for(0U, size.height, [&](uint32_t y) {
    for (uint32_t x = 0; x < size.width; ++x) {
      const MetallicRoughness texel =
          SpecularGlossiness{factors.diffuse * diffuse_map.color(x, y),
                             factors.specular * specular_map.color(x, y),
                             factors.glossiness * specular_map.alpha(x, y)}
              .converted();
      maps.base_color.draw(x, y, texel.base_color);
      maps.metallic_roughness.draw(x, y, {0, texel.roughness, texel.metallic});
    }
  });
  return maps;
}

}  // namespace raykiln
