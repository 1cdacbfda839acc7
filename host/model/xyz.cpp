#include "host/model/elements.h"
#include "host/model/from_srgb.h"
#include "host/model/line_reader.h"
#include "host/model/particle_builder.h"

namespace raykiln {
namespace {

enum class Role : uint8_t { species, position, radius, color, other };

struct Column {
  Role role;
  size_t words;
};

Role role_of(std::string_view name, size_t words) {
  if (words == 1 && (name == "species" || name == "z")) return Role::species;
  if (words == 1 && name == "radius") return Role::radius;
  if (words == 3 && name == "pos") return Role::position;
  return words == 3 && name == "color" ? Role::color : Role::other;
}

/// Extended XYZ lists its columns in the comment, as in Properties=species:S:1:pos:R:3.
std::vector<Column> read_columns(LineReader& text) {
  const std::string comment = lower_case(text.rest_of_line());
  constexpr std::string_view key = "properties=";
  const size_t start = comment.find(key);
  if (start == std::string::npos) return {{Role::species, 1}, {Role::position, 3}};
  std::string_view list = std::string_view(comment).substr(start + key.size());
  list.remove_prefix(list.starts_with('"') ? 1 : 0);
  list = list.substr(0, list.find_first_of("\" \t"));
  const auto take = [&] {
    const std::string_view part = list.substr(0, list.find(':'));
    list.remove_prefix(std::min(part.size() + 1, list.size()));
    return part;
  };
  std::vector<Column> columns;
  while (!list.empty()) {
    const std::string_view name = take();
    take();
    const std::string_view count = take();
    size_t words = 0;
    std::from_chars(count.data(), count.data() + count.size(), words);
    if (words == 0) text.fail("expected Properties as name:type:count, repeated");
    columns.push_back({role_of(name, words), words});
  }
  if (std::ranges::count(columns, Role::position, &Column::role) != 1)
    text.fail("expected Properties to include pos:R:3");
  return columns;
}

class RowReader {
 public:
  RowReader(std::vector<Column> columns, ParticleBuilder& particles)
      : columns_(std::move(columns)), particles_(particles) {}

  void read(LineReader& text) {
    Vec3d position{};
    const AtomStyle* style = nullptr;
    std::optional<double> radius;
    std::optional<Rgb> color;
    for (const Column& column : columns_) {
      switch (column.role) {
        case Role::species:
          style = &styles_[text.word()];
          break;
        case Role::position:
          position = text.triple();
          break;
        case Role::radius:
          radius = text.number();
          break;
        case Role::color:
          color = from_srgb(text.triple());
          break;
        case Role::other:
          skip_words(text, column.words);
          break;
      }
    }
    if (style != nullptr) {
      radius = radius.value_or(style->radius);
      color = color.value_or(style->color);
    }
    blame(text, [&] { particles_.add(position, radius, color); });
    text.next_line();
  }

 private:
  static void skip_words(LineReader& text, size_t count) {
    for (; count > 0; --count) {
      if (text.word().empty()) text.fail("expected as many columns as Properties lists");
    }
  }

  std::vector<Column> columns_;
  ParticleBuilder& particles_;
  AtomStyles styles_;
};

size_t count_words(LineReader text) {
  size_t count = 0;
  while (!text.word().empty()) ++count;
  return count;
}

/// Scanners use the same extension for plain rows of x, y and z. Three more may be a colour or a
/// normal, and only the colour is written in whole numbers.
Model read_bare_points(LineReader text, const ModelRequest& request) {
  std::vector<Column> columns{{Role::position, 3}};
  LineReader first = text;
  first.triple();
  const size_t extra = count_words(first);
  const std::string_view rest = first.rest_of_line();
  if (extra == 3 && rest.find_first_of(".-") == std::string_view::npos)
    columns.push_back({Role::color, 3});
  ParticleBuilder particles(request.scene, request.radius, 0);
  RowReader rows(columns, particles);
  while (text.find_word()) rows.read(text);
  return particles.finish();
}

}  // namespace

Model read_xyz(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  while (text.find_word() && (text.rest().starts_with('#') || text.rest().starts_with("//")))
    text.next_line();
  if (count_words(text) >= 3) return read_bare_points(text, request);

  const auto count = text.number<size_t>();
  constexpr size_t shortest_row = 6;
  if (count > bytes.size() / shortest_row)
    text.fail(
        fmt::format("the file is cut short: {} bytes cannot hold {} atoms", bytes.size(), count));
  text.next_line();
  ParticleBuilder particles(request.scene, request.radius, count);
  RowReader rows(read_columns(text), particles);
  text.next_line();
  for (size_t i = 0; i < count; ++i) {
    if (!text.find_word())
      text.fail(fmt::format("the file is cut short after {} of its {} atoms", i, count));
    rows.read(text);
  }
  // What follows may only be another frame.
  if (text.find_word() && count_words(text) >= 3) {
    text.fail(fmt::format("expected {} atoms, as the first line says, but there are more", count));
  }
  return particles.finish();
}

}  // namespace raykiln
