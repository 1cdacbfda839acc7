#include "host/render/fingerprint.h"

#include <fmt/ranges.h>

#include <map>
#include <sstream>

#include "host/input/text.h"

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

std::string describe_samples(uint32_t spp, const std::optional<TimeLimit>& limit) {
  if (!limit) return std::to_string(spp);
  return fmt::format("to fit {} s{}", limit->seconds,
                     limit->most_spp ? fmt::format(" up to {}", *limit->most_spp) : "");
}

}  // namespace

Fingerprint::Fingerprint(const SceneDescription& scene, Rect window,
                         const std::optional<TimeLimit>& limit, PixelType type,
                         std::string_view backend)
    : facts_{{"size", fmt::format("{}x{}", scene.image.size.width, scene.image.size.height)},
             {"crop",
              window.area() == scene.image.size.area()
                  ? "none"
                  : fmt::format("{}x{}+{}+{}", window.width, window.height, window.x, window.y)},
             {"spp", describe_samples(scene.image.spp, limit)},
             {"max depth", std::to_string(scene.image.max_depth)},
             {"seed", std::to_string(scene.image.seed)},
             {"camera from", describe(scene.view.from)},
             {"camera at", describe(scene.view.at)},
             {"vfov", fmt::to_string(scene.view.vfov)},
             {"pixel type", describe(type)},
             {"device", std::string(backend)},
             {"scene files", std::to_string(scene.files.size())}} {
  for (size_t i = 0; i < scene.files.size(); ++i) {
    facts_.push_back({fmt::format("file {}", i), fmt::format("{:016x}", scene.files[i].digest),
                      scene.files[i].path});
  }
}

std::string Fingerprint::text() const {
  std::string text;
  for (const Fact& fact : facts_) text += fmt::format("{}={}\n", fact.name, fact.value);
  return text;
}

std::string Fingerprint::differences_of(std::string_view other_text) const {
  std::map<std::string, std::string> others;
  std::istringstream lines{std::string(other_text)};
  for (std::string name; std::getline(lines, name, '=');) std::getline(lines, others[name]);

  constexpr size_t most_named = 5;
  std::vector<std::string> differences;
  for (const Fact& fact : facts_) {
    if (others[fact.name] == fact.value || differences.size() == most_named) continue;
    differences.push_back(
        fact.file.empty()
            ? fmt::format("{} {}, not {}", fact.name, excerpt(others[fact.name], 80), fact.value)
            : fmt::format("other contents of {}", fact.file));
  }
  return fmt::to_string(fmt::join(differences, "; "));
}

}  // namespace raykiln
