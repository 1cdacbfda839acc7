#include "host/model/point_columns.h"

#include <map>

#include "host/model/elements.h"

namespace raykiln {
namespace {

std::vector<ColumnRole> roles_named(const std::vector<std::string>& names) {
  using enum ColumnRole;
  static const std::map<std::string_view, ColumnRole> known{{"x", x},
                                                            {"y", y},
                                                            {"z", z},
                                                            {"r", red},
                                                            {"g", green},
                                                            {"b", blue},
                                                            {"red", red},
                                                            {"green", green},
                                                            {"blue", blue},
                                                            {"rf", red},
                                                            {"gf", green},
                                                            {"bf", blue},
                                                            {"radius", radius},
                                                            {"diameter", diameter},
                                                            {"element", species},
                                                            {"species", species},
                                                            {"type", species}};
  std::vector<ColumnRole> roles;
  for (const std::string& name : names) {
    const auto found = known.find(name);
    const bool is_new = found != known.end() && std::ranges::count(roles, found->second) == 0;
    roles.push_back(is_new ? found->second : other);
  }
  return roles;
}

/// What all the sampled values of three neighbouring columns have in common.
struct ColumnTriple {
  size_t first;
  bool is_unit = true, is_whole = true, has_decimals = false;
  Vec3d least = Vec3d::all(infinity), most = Vec3d::all(-infinity);

  void add(std::span<const std::string_view> words) {
    const auto number = [&](size_t i) { return to_number(words[first + i]).value_or(-infinity); };
    const Vec3d value{number(0), number(1), number(2)};
    is_unit = is_unit && (std::abs(length(value) - 1) < 0.02 || value == Vec3d{});
    for (int i = 0; i < 3; ++i) {
      is_whole = is_whole && value[i] == std::floor(value[i]);
      has_decimals = has_decimals || words[first + i].find('.') != std::string_view::npos;
    }
    least = {std::min(least.x, value.x), std::min(least.y, value.y), std::min(least.z, value.z)};
    most = {std::max(most.x, value.x), std::max(most.y, value.y), std::max(most.z, value.z)};
  }

  [[nodiscard]] bool is_normal() const {
    return is_unit && (has_decimals || std::min({least.x, least.y, least.z}) < 0);
  }

  /// Higher for a likelier colour, and zero for none.
  [[nodiscard]] int likelihood() const {
    const double peak = std::max({most.x, most.y, most.z});
    const bool is_wide = peak <= 65'535 && std::min({most.x, most.y, most.z}) > 255;
    const bool is_integer_color = is_whole && (peak <= 255 || is_wide);
    if (std::min({least.x, least.y, least.z}) < 0 || !(is_integer_color || peak <= 1)) return 0;
    if (is_unit) return 1;
    // An alpha or a blank field stays the same.
    const int varying =
        (least.x < most.x ? 1 : 0) + (least.y < most.y ? 1 : 0) + (least.z < most.z ? 1 : 0);
    return (peak > 1 ? 6 : 2) + varying;
  }
};

/// Those after the position.
std::vector<ColumnTriple> survey_triples(const std::vector<std::string_view>& sample) {
  constexpr size_t most_columns = 64;
  const size_t width = std::min(LineReader(sample.front()).words().size(), most_columns);
  std::vector<ColumnTriple> triples;
  for (size_t first = 3; first + 3 <= width; ++first) triples.push_back({first});
  for (const std::string_view row : sample) {
    const auto words = LineReader(row).words();
    if (words.size() < width || lower_case(words[0]) == "nan") continue;
    for (ColumnTriple& triple : triples) triple.add(words);
  }
  return triples;
}

/// The first of its three columns.
std::optional<size_t> find_color(const std::vector<std::string_view>& sample,
                                 const ModelRequest& request) {
  std::vector<ColumnTriple> triples = survey_triples(sample);
  // A normal comes last more often than not, and black beside it could pass for a part of one.
  std::optional<size_t> normal;
  for (const ColumnTriple& triple : triples) {
    if (triple.is_normal()) normal = triple.first;
  }
  std::erase_if(triples, [&](const ColumnTriple& triple) {
    return normal && triple.first + 3 > *normal && triple.first < *normal + 3;
  });
  const auto best = std::ranges::max_element(triples, {}, &ColumnTriple::likelihood);
  if (best == triples.end() || best->likelihood() == 0) return std::nullopt;
  if (std::ranges::count(triples, best->likelihood(), &ColumnTriple::likelihood) > 1) {
    request.warn(
        fmt::format("columns {} to {} are taken for the colour; a first line such as 'x y z i r g "
                    "b' can name others",
                    best->first + 1, best->first + 3));
  }
  return best->first;
}

}  // namespace

std::vector<std::string> point_column_names(std::string_view line) {
  std::string text = lower_case(line);
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == ';' || c == '|'; }, ' ');
  std::vector<std::string> names;
  for (const std::string_view word : LineReader(text).words()) {
    // ParaView numbers the coordinates.
    const size_t axis =
        word.find("points:") < word.size() ? word.find_first_of("012") : word.size();
    const std::string_view letters =
        axis < word.size() ? std::string_view("xyz").substr(word[axis] - '0', 1) : letters_of(word);
    const bool is_unit = word.starts_with('(') ? word != "(empty)" : word.starts_with('[');
    if (!letters.empty() && !is_unit) names.emplace_back(letters);
  }
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  return has("x") && has("y") && has("z") ? names : std::vector<std::string>{};
}

std::vector<ColumnRole> choose_point_columns(const std::vector<std::string>& names,
                                             const std::vector<std::string_view>& sample,
                                             const ModelRequest& request) {
  using enum ColumnRole;
  std::vector<ColumnRole> roles{x, y, z};
  // A title may mention x, y and z too.
  if (names.size() == LineReader(sample.front()).words().size()) {
    roles = roles_named(names);
    while (roles.back() == other) roles.pop_back();
  } else if (const auto first = LineReader(sample.front()).words();
             first.size() > 3 && !to_number(first[0])) {
    // An atom's symbol, or a surveyor's name for the point.
    const bool is_atom = atomic_number(first[0]) != 0 && first[0] == letters_of(first[0]);
    roles.insert(roles.begin(), is_atom ? species : other);
  } else if (const auto color = find_color(sample, request)) {
    roles.resize(*color, other);
    roles.insert(roles.end(), {red, green, blue});
  }
  return roles;
}

}  // namespace raykiln
