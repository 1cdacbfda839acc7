#include "host/film/checkpoint.h"

#include "host/backend/backend.h"

namespace raykiln {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "raykiln checkpoint ";

// A plain render needs nothing of version 2, so older releases can resume it.
constexpr std::string_view first_signature = "raykiln checkpoint 1\n";
constexpr std::string_view second_signature = "raykiln checkpoint 2\n";

// A record's first byte.
constexpr std::string_view fingerprint_tag = "F";
constexpr std::string_view stage_tag = "S";
constexpr std::string_view span_tag = "P";
constexpr std::string_view plan_tag = "K";
constexpr std::string_view map_tag = "N";
constexpr std::string_view denoised_tag = "D";

/// Adds the way out to any complaint about the file.
template <class Action>
auto offering_restart(const fs::path& path, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}. Pass --restart to discard it", path.string(), error.what());
  }
}

void require_sense(bool makes_sense) {
  if (!makes_sense) throw InputError("a record contradicts itself");
}

bool holds_records(const FilmSpan& span, const FilmFormat& format) {
  const bool is_closed = span.bytes_per_pixel() == format.closed_layout().bytes();
  if (!format.has_statistics()) return is_closed && span.samples % samples_per_group == 0;
  return is_closed || span.bytes_per_pixel() == format.layout().bytes();
}

SampleMap unpacked_map(std::string_view body) {
  const auto area = unpack<Rect>(body);
  require_sense(area.area() / 4 <= body.size());
  SampleMap map(area, 0);
  require_sense(body.size() == std::span(map.counts).size_bytes());
  std::memcpy(map.counts.data(), body.data(), body.size());
  return map;
}

}  // namespace

Checkpoint::Checkpoint(const Output& output, const Fingerprint& fingerprint,
                       const FilmFormat& format)
    : path_(path_for(output.path)),
      output_path_(output.path),
      fingerprint_(fingerprint.text()),
      format_(format) {
  std::error_code unusable;  // Opening the path reports it.
  const fs::file_status status = fs::status(path_, unusable);
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw InputError("{}: expected a checkpoint or nothing there; move it away", path_.string());
  if (output.restart || !fs::exists(status) ||
      !offering_restart(path_, [&] { return open_earlier(fingerprint); }))
    start_journal();
}

void Checkpoint::start_journal() {
  reader_.reset();
  plan_ = 0;
  journal_.emplace(path_, output_path_,
                   format_.has_statistics() ? second_signature : first_signature);
  journal_->append({fingerprint_tag, fingerprint_});
}

/// False if it was cut short before its first record ended.
bool Checkpoint::open_earlier(const Fingerprint& fingerprint) {
  reader_ = std::make_shared<JournalReader>(path_);
  const std::string found = reader_->signature(first_signature.size());
  if (!first_signature.starts_with(found) && !second_signature.starts_with(found)) {
    throw InputError("{}", found.starts_with(magic) ? "a newer raykiln made it"
                                                    : "it is not a raykiln checkpoint");
  }
  const std::optional<std::string> record = reader_->next();
  if (!record && reader_->unsound_bytes() <= JournalReader::overhead + fingerprint_.size())
    return false;
  if (!record || !record->starts_with(fingerprint_tag)) throw InputError("its start is damaged");
  if (fingerprint.lacks_only_the_gpu_of(record->substr(1))) {
    throw MachineError(
        "{}: it was made on a GPU; run this again when one is free, or pass --restart to discard "
        "it",
        path_.string());
  }
  const std::string differences = fingerprint.differences_of(record->substr(1));
  if (!differences.empty()) throw InputError("it was made with {}", differences);
  return true;
}

void Checkpoint::require_space(uint64_t pixels, uint32_t rounds, uint64_t other_bytes) const {
  const uint64_t records = format_.closed_layout().bytes();
  const uint64_t whole =
      pixels * (rounds * records + (format_.keeps_samples ? records : format_.type.bytes()));
  const uint64_t needed =
      whole - std::min<uint64_t>(whole, fs::exists(path_) ? fs::file_size(path_) : 0);
  try {
    require_disk_space(path_, needed + other_bytes);
  } catch (const MachineError& error) {
    throw MachineError("{}; {} would spare {}", error.what(),
                       format_.keeps_samples ? "keeping no samples" : "--checkpoint-every 0",
                       needed);
  }
}

Checkpoint::Earlier Checkpoint::replay(Film& film, uint64_t plan,
                                       const std::function<void()>& poll) {
  Earlier earlier;
  if (reader_) {
    offering_restart(path_, [&] {
      for (; const std::optional<std::string> record = reader_->next(); poll())
        read_record(*record, film, earlier);
    });
    earlier.unusable_bytes = reader_->unsound_bytes();
    journal_.emplace(path_, *reader_);
  }
  if (std::exchange(plan_, plan) != plan) {
    journal().append({plan_tag, packed(plan)});
    film.forget_progress();
    earlier.map = {};
  }
  return earlier;
}

void Checkpoint::read_record(std::string_view record, Film& film, Earlier& earlier) {
  std::string_view body = record.substr(record.empty() ? 0 : 1);
  if (record.starts_with(stage_tag)) {
    earlier.stage = unpack<Stage>(body);
  } else if (record.starts_with(span_tag) && earlier.stage) {
    FilmSpan span = stored_span(body);
    require_sense(span.is_finished == 0
                      ? holds_records(span, format_)
                      : !format_.keeps_samples &&
                            span.bytes_per_pixel() == format_.finished_type().bytes());
    film.restore(std::move(span));
    has_work_ = true;
  } else if (record.starts_with(plan_tag)) {
    plan_ = unpack<uint64_t>(body);
    film.forget_progress();
    earlier.map = {};
  } else if (record.starts_with(map_tag)) {
    earlier.map = unpacked_map(body);
  } else if (record.starts_with(denoised_tag)) {
    std::vector<FilmSpan>& spans = earlier.denoised[unpack<uint64_t>(body)];
    const FilmSpan span = stored_span(body);
    require_sense(span.bytes_per_pixel() == format_.type.bytes());
    // A band that was cut short is stored again from its start.
    while (!spans.empty() && spans.back().end() > span.first) spans.pop_back();
    require_sense(span.first == (spans.empty() ? 0 : spans.back().end()));
    spans.push_back(span);
    has_work_ = true;
  } else {
    throw InputError("a record is of no known kind");
  }
}

FilmSpan Checkpoint::stored_span(std::string_view body) const {
  const auto head = unpack<SpanHead>(body);
  require_sense(head.pixels > 0 && head.pixels <= max_span_pixels &&
                (head.samples > 0 || format_.keeps_samples) && body.size() % head.pixels == 0);
  return {head, reader_, body.size()};
}

JournalWriter& Checkpoint::journal() {
  if (!journal_) throw std::logic_error("a checkpoint grew before it was replayed");
  return *journal_;
}

void Checkpoint::add(const FilmSpan& span) {
  has_work_ = true;
  journal().append({span_tag, span.head(), span.bytes()});
}

void Checkpoint::add(const Stage& stage) { journal().append({stage_tag, packed(stage)}); }

void Checkpoint::add(const SampleMap& map) {
  has_work_ = true;
  journal().append({map_tag, packed(map.area), packed_array(map.counts)});
}

void Checkpoint::add_denoised(uint64_t key, const FilmSpan& pixels) {
  has_work_ = true;
  journal().append({denoised_tag, packed(key), pixels.head(), pixels.bytes()});
}

bool Checkpoint::save() {
  if (has_work_ && journal_) journal_->sync();
  return has_work_;
}

void Checkpoint::close(Rect window, const std::function<void()>& poll) {
  journal_.reset();
  if (!format_.keeps_samples) {
    remove_file(path_);
    return;
  }
  const uint64_t live_bytes = window.area() * format_.layout().bytes();
  if (fs::file_size(path_) < live_bytes * 5 / 4 + 4096) return;
  try {
    require_disk_space(path_, live_bytes);
    rewrite(window, poll);
  } catch (const MachineError&) {
    journal_.reset();  // The file as it stands is only larger.
  }
}

void Checkpoint::rewrite(Rect window, const std::function<void()>& poll) {
  reader_ = std::make_shared<JournalReader>(path_);
  reader_->signature(second_signature.size());
  reader_->next();
  Film film(window);
  const uint64_t plan = plan_;
  const std::optional<Stage> stage = replay(film, plan, poll).stage;
  start_journal();
  journal().append({plan_tag, packed(plan)});
  add(stage.value_or(Stage{}));
  for (const FilmSpan& span : film.spans()) {
    poll();
    add(span.loaded());
  }
  save();
}

}  // namespace raykiln
