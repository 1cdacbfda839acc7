#include "host/builder/texture_maker.h"

#include <algorithm>

#include "host/json/spelling.h"

namespace raykiln {

TexturedColor TextureMaker::color(const spec::Texture& texture, const Parameter& at, Range range) {
  return make(texture, at, {range}).input;
}

TexturedColor TextureMaker::data(const spec::Texture& texture, const Parameter& at) {
  return make(texture, at, {unit_range, Transfer::linear}).input;
}

void TextureMaker::forget_removed() {
  being_made_.clear();
  std::erase_if(made_, [&](const auto& made) {
    const TexturedColor& input = made.second.input;
    return !definitions_.textures.contains(made.first.first) ||
           (input.is_textured() && input.texture >= scene_.textures.size());
  });
}

TextureMaker::Entry TextureMaker::make(const spec::Texture& texture, const Parameter& at, Use use) {
  const auto too_deep = [&] {
    at.fail(fmt::format("textures nest deeper than the limit of {}", limits::nesting));
  };
  // A name is a step too, so the longest allowed chain takes twice as many.
  if (use.depth > 2 * limits::nesting + 1) too_deep();
  ++use.depth;
  const Entry entry =
      std::visit([&](const auto& kind) { return this->make_kind(kind, at, use); }, texture.kind);
  if (entry.nesting > limits::nesting) too_deep();
  if (entry.peak > static_cast<float>(use.range.most)) {
    at.fail(fmt::format("expected a texture with values up to {}, but it reaches {}",
                        use.range.most, entry.peak));
  }
  return entry;
}

TextureMaker::Entry TextureMaker::make_named(const std::string& name, Use use) {
  const std::pair key{name, use.encoding};
  if (const auto made = made_.find(key); made != made_.end()) return made->second;
  use.range = any_radiance;
  being_made_.emplace_back(name);
  const Entry entry = make(definitions_.textures.at(name), Parameter("textures")[name], use);
  being_made_.pop_back();
  return made_[key] = entry;
}

TextureMaker::Entry TextureMaker::make_kind(const spec::Color& color, const Parameter& at,
                                            Use use) {
  const Rgb rgb = at.color(color, use.range);
  return {{rgb}, max_component(rgb)};
}

TextureMaker::Entry TextureMaker::make_kind(const std::string& name, const Parameter& at, Use use) {
  if (!definitions_.textures.contains(name))
    at.fail(not_among(definitions_.textures, "texture", name));
  if (std::ranges::count(being_made_, name) > 0)
    at.fail("this name closes a cycle: the texture would contain itself");
  return make_named(name, use);
}

TextureMaker::Entry TextureMaker::make_kind(const std::shared_ptr<const spec::Checker>& checker,
                                            const Parameter& at, Use use) {
  if (!checker) at.fail("this texture has been moved from");
  const Entry even = make(checker->even, at["even"], use);
  const Entry odd = make(checker->odd, at["odd"], use);
  return add(CheckerTexture{at["size"].real(checker->size, any_length), even.input, odd.input},
             std::max(even.peak, odd.peak), 1 + std::max(even.nesting, odd.nesting));
}

TextureMaker::Entry TextureMaker::make_kind(const spec::Uv& uv, const Parameter& at, Use use) {
  const UvTexture texture{at["blue"].real(uv.blue, use.range)};
  return add(texture, std::max(texture.blue, 1.0F));
}

TextureMaker::Entry TextureMaker::make_kind(const spec::ImageTexture& image, const Parameter& at,
                                            Use use) {
  if (image.colorspace)
    use.encoding = image.colorspace == spec::Colorspace::srgb ? Transfer::srgb : Transfer::linear;
  auto [texture, peak] = located(
      at["file"], [&] { return images_.load(definitions_.locate(image.file), use.encoding); });
  texture.filter = image.filter == spec::Filter::nearest ? Filter::nearest : Filter::bilinear;
  return add(texture, peak);
}

TextureMaker::Entry TextureMaker::make_kind(const spec::Noise& noise, const Parameter& at,
                                            Use use) {
  NoiseTexture texture{at["color"].color(noise.color, use.range),
                       at["scale"].real(noise.scale, {0, 1 / limits::smallest_length}),
                       NoiseStyle::smooth};
  if (noise.style == spec::NoiseStyle::turbulence) texture.style = NoiseStyle::turbulence;
  if (noise.style == spec::NoiseStyle::marble) texture.style = NoiseStyle::marble;
  return add(texture, max_component(texture.color));
}

TextureMaker::Entry TextureMaker::add(const Texture& texture, float peak, uint32_t nesting) {
  return {scene_.add_texture(texture), peak, nesting};
}

}  // namespace raykiln
