#include "host/film/fingerprint.h"

#include <fmt/ranges.h>

#include <map>
#include <sstream>

#include "host/input/text.h"
#include "host/json/parse_json.h"

namespace raykiln {
namespace {

std::string describe(const std::optional<Vec3d>& point) {
  return point ? fmt::format("{},{},{}", point->x, point->y, point->z) : "automatic";
}

std::string describe(PixelType type) {
  const auto [alpha, albedo, normal, depth] = type.layers;
  return fmt::format("{} RGB{}{}{}{}", type.is_float ? "float" : "8-bit", alpha ? "A" : "",
                     albedo ? "+albedo" : "", normal ? "+normal" : "", depth ? "+depth" : "");
}

std::string describe_samples(const ImageSettings& image, const RenderOptions& options) {
  // The cap is then not the image's default.
  if (options.noise && !image.spp_was_given) return "unset";
  const std::optional<TimeLimit>& limit = options.time_limit;
  if (!limit) return std::to_string(image.spp);
  return fmt::format("to fit {} s{}", limit->seconds,
                     limit->most_spp ? fmt::format(" up to {}", *limit->most_spp) : "");
}

/// The rest of a view, besides its position and its field.
std::string describe_lens(const View& view) {
  return fmt::format("up {} {} {} aperture {} focus {}", describe(view.up),
                     view.projection == Projection::perspective ? "perspective" : "orthographic",
                     view.view_height.value_or(0), view.aperture, view.focus_distance.value_or(0));
}

/// Of a scene's JSON, without the keys that kept samples outlive.
uint64_t digest_for_kept_samples(const std::string& text) {
  Json scene = parse_json(text, "the scene");
  Json& image = scene["image"];
  if (image.is_null()) image = Json::object();
  for (const char* key : {"spp", "exposure", "tonemap", "transfer"}) image.erase(key);
  return digest_of(scene.dump());
}

}  // namespace

Fingerprint::Fingerprint(const SceneDescription& scene, Rect window, const RenderOptions& options,
                         const FilmFormat& format, std::string_view backend)
    : facts_{{"size", fmt::format("{}x{}", scene.image.size.width, scene.image.size.height)},
             {"crop",
              window.area() == scene.image.size.area()
                  ? "none"
                  : fmt::format("{}x{}+{}+{}", window.width, window.height, window.x, window.y)}} {
  const auto add = [this](std::initializer_list<Fact> facts) {
    facts_.insert(facts_.end(), facts);
  };
  const auto on_or_off = [](bool is_on) { return is_on ? "on" : "off"; };
  if (!format.keeps_samples) {
    add({{"spp", describe_samples(scene.image, options)},
         {"--noise", options.noise ? fmt::to_string(*options.noise) : "off", "off"},
         {"--denoise", on_or_off(format.is_denoised), "off"},
         {"display", format.display.text(), format.display.text()}});
  }
  add({{"--keep-samples", on_or_off(format.keeps_samples), "off"},
       {"max depth", std::to_string(scene.image.max_depth)},
       {"seed", std::to_string(scene.image.seed)},
       {"camera from", describe(scene.view.from)},
       {"camera at", describe(scene.view.at)},
       {"vfov", fmt::to_string(scene.view.vfov)},
       {"camera", describe_lens(scene.view), describe_lens(scene.view)},
       {"pixel type", describe(format.type)},
       {"device", std::string(backend)},
       {"scene files", std::to_string(scene.files.size())}});
  for (size_t i = 0; i < scene.files.size(); ++i) {
    const uint64_t digest = i == 0 && format.keeps_samples && scene.text
                                ? digest_for_kept_samples(*scene.text)
                                : scene.files[i].digest;
    add({{fmt::format("file {}", i), fmt::format("{:016x}", digest), {}, scene.files[i].path}});
  }
}

std::string Fingerprint::text() const {
  std::string text;
  for (const Fact& fact : facts_) text += fmt::format("{}={}\n", fact.name, fact.value);
  return text;
}

std::vector<std::pair<Fingerprint::Fact, std::string>> Fingerprint::compare(
    std::string_view other_text) const {
  std::map<std::string, std::string> others;
  std::istringstream lines{std::string(other_text)};
  for (std::string name; std::getline(lines, name, '=');) std::getline(lines, others[name]);

  std::vector<std::pair<Fact, std::string>> differing;
  for (const Fact& fact : facts_) {
    const std::string& other = others.emplace(fact.name, fact.if_absent).first->second;
    if (other == fact.value) continue;
    // The two then have other facts, whose differences would only mislead.
    if (fact.name == "--keep-samples") return {{fact, other}};
    differing.emplace_back(fact, other);
  }
  return differing;
}

std::string Fingerprint::differences_of(std::string_view other_text) const {
  constexpr size_t most_named = 5;
  std::vector<std::string> differences;
  for (const auto& [fact, other] : compare(other_text)) {
    if (differences.size() == most_named) break;
    differences.push_back(
        fact.file.empty() ? fmt::format("{} {}, not {}", fact.name, excerpt(other, 80), fact.value)
                          : fmt::format("other contents of {}", fact.file));
  }
  return fmt::to_string(fmt::join(differences, "; "));
}

bool Fingerprint::lacks_only_the_gpu_of(std::string_view other_text) const {
  const auto differing = compare(other_text);
  return differing.size() == 1 && differing[0].first.value == "cpu" &&
         differing[0].second == "cuda";
}

}  // namespace raykiln
