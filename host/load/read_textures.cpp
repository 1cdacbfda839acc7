#include "host/load/read_textures.h"

#include <algorithm>

#include "host/input/error.h"

namespace raykiln {

TextureReader::TextureReader(const Field& root, std::filesystem::path folder, ImageLibrary& images,
                             SceneDescription& scene)
    : folder_(std::move(folder)), images_(images), scene_(scene) {
  if (const auto table = root.find("textures")) {
    for (const auto& [name, field] : table->members()) named_.emplace(name, Named{field, {}});
  }
}

void TextureReader::check_table() {
  for (auto& [name, named] : named_) resolve(named, 0);
}

TexturedColor TextureReader::textured_color(const Field& field, Range range) {
  return read(field, range, 0).input;
}

TexturedColor TextureReader::data(const Field& field) {
  default_encoding_ = Transfer::linear;
  const TexturedColor result = textured_color(field, unit_range);
  default_encoding_.reset();
  return result;
}

TextureReader::Entry TextureReader::read(const Field& field, Range range, uint32_t depth) {
  const auto too_deep = [&] {
    field.fail(fmt::format("textures nest deeper than the limit of {}", limits::nesting));
  };
  // A name is a step too, so the longest allowed chain takes twice as many.
  if (depth > 2 * limits::nesting + 1) too_deep();
  Entry entry;
  if (field.is_text()) {
    entry = look_up(field, depth + 1);
  } else if (field.is_object()) {
    const auto read_kind = field["type"].choice<decltype(&TextureReader::read_uv)>(
        {{"checker", &TextureReader::read_checker},
         {"uv", &TextureReader::read_uv},
         {"image", &TextureReader::read_image},
         {"noise", &TextureReader::read_noise}});
    entry = (this->*read_kind)(field, range, depth + 1);
  } else {
    const Rgb color = field.color(range);
    entry = {{color}, max_component(color)};
  }
  if (entry.nesting > limits::nesting) too_deep();
  if (entry.peak > static_cast<float>(range.most)) {
    field.fail(fmt::format("expected a texture with values up to {}, but it reaches {}", range.most,
                           entry.peak));
  }
  return entry;
}

TextureReader::Entry TextureReader::look_up(const Field& name, uint32_t depth) {
  const auto found = named_.find(name.text());
  if (found == named_.end()) name.unknown_name("texture", named_);
  if (found->second.being_read)
    name.fail("this name closes a cycle: the texture would contain itself");
  return resolve(found->second, depth);
}

TextureReader::Entry TextureReader::resolve(Named& named, uint32_t depth) {
  if (!named.entries.contains(default_encoding_)) {
    named.being_read = true;
    named.entries[default_encoding_] = read(named.definition, any_radiance, depth);
    named.being_read = false;
  }
  return named.entries[default_encoding_];
}

TextureReader::Entry TextureReader::read_checker(const Field& field, Range range, uint32_t depth) {
  field.allow_keys({"type", "size", "even", "odd"});
  const auto size = field.find("size");
  const Entry even = read(field["even"], range, depth);
  const Entry odd = read(field["odd"], range, depth);
  return add(CheckerTexture{size ? size->real(any_length) : 1, even.input, odd.input},
             std::max(even.peak, odd.peak), 1 + std::max(even.nesting, odd.nesting));
}

TextureReader::Entry TextureReader::read_uv(const Field& field, Range range, uint32_t /*depth*/) {
  field.allow_keys({"type", "blue"});
  const auto blue = field.find("blue");
  const UvTexture texture{blue ? blue->real(range) : 0};
  return add(texture, std::max(texture.blue, 1.0F));
}

TextureReader::Entry TextureReader::read_image(const Field& field, Range /*range*/,
                                               uint32_t /*depth*/) {
  field.allow_keys({"type", "file", "filter", "colorspace"});
  std::optional<Transfer> encoding = default_encoding_;
  if (const auto colorspace = field.find("colorspace")) {
    encoding =
        colorspace->choice<Transfer>({{"srgb", Transfer::srgb}, {"linear", Transfer::linear}});
  }
  const std::filesystem::path path = folder_ / field["file"].file_name();
  auto [texture, peak] = located(field["file"], [&] { return images_.load(path, encoding); });
  if (const auto filter = field.find("filter")) {
    texture.filter =
        filter->choice<Filter>({{"bilinear", Filter::bilinear}, {"nearest", Filter::nearest}});
  }
  return add(texture, peak);
}

TextureReader::Entry TextureReader::read_noise(const Field& field, Range range,
                                               uint32_t /*depth*/) {
  field.allow_keys({"type", "scale", "style", "color"});
  NoiseTexture texture{Rgb::all(1), 1, NoiseStyle::smooth};
  if (const auto color = field.find("color")) texture.color = color->color(range);
  if (const auto scale = field.find("scale"))
    texture.scale = scale->real({0, 1 / limits::smallest_length});
  if (const auto style = field.find("style")) {
    texture.style = style->choice<NoiseStyle>({{"smooth", NoiseStyle::smooth},
                                               {"turbulence", NoiseStyle::turbulence},
                                               {"marble", NoiseStyle::marble}});
  }
  return add(texture, max_component(texture.color));
}

TextureReader::Entry TextureReader::add(const Texture& texture, float peak, uint32_t nesting) {
  return {scene_.add_texture(texture), peak, nesting};
}

}  // namespace raykiln
