#include "host/render/render.h"

namespace raykiln {

Render::Render(Crew& crew, RenderJob job, Destination destination, const RenderOptions& options)
    : crew_(crew),
      job_(job),
      destination_(std::move(destination)),
      options_(options),
      canvas_(job.window) {
  if (options.time_limit) {
    budget_.emplace(
        *options.time_limit, job.window, [this] { return seconds_spent(); },
        [this](uint32_t row_step, uint32_t spp) { return fly_pilot(row_step, spp); });
  }
}

void Render::run(Report& report) {
  if (options_.time_limit) earlier_seconds_ = options_.time_limit->spent + report.build_seconds;
  const std::optional<Goal> unmet = resume();
  since_start_ = {};
  try {
    paint(unmet ? *unmet : goal_after(0));
    while (goal_.is_final == 0) paint(goal_after(goal_.samples));
    const Stopwatch watch;
    destination_.commit();
    write_seconds_ += watch.seconds();
  } catch (const std::exception& failure) {
    save_after(failure);
    throw;
  }
  report_progress();
  const RenderTotals totals = canvas_.totals();
  report.width = job_.window.width;
  report.height = job_.window.height;
  report.spp = goal_.samples;
  report.paths = totals.paths;
  report.rays = totals.counters.rays;
  report.rejected_samples = totals.counters.rejected_samples;
  report.resumed = unmet.has_value();
  report.render_seconds = render_seconds_;
  report.write_seconds = write_seconds_;
}

std::optional<Goal> Render::resume() {
  if (destination_.checkpoint == nullptr) return {};
  const std::optional<Stage> stage = destination_.checkpoint->replay([this](Piece piece) {
    stop_if_cancelled();
    canvas_.restore(std::move(piece));
    write_finished();
  });
  if (const uint64_t lost = destination_.checkpoint->unusable_bytes(); lost > 0) {
    say(options_, fmt::format("{} is torn or damaged; leaving out its last {} bytes",
                              destination_.checkpoint->path().string(), lost));
  }
  if (!stage) return {};
  earlier_seconds_ += stage->seconds;
  if (budget_) budget_->resume(stage->goal, canvas_.mean_samples());
  const uint32_t expected = expected_samples(stage->goal);
  say(options_, fmt::format("Resuming from {}, which is {:.0f}% of the way to {}{} spp",
                            destination_.checkpoint->path().string(),
                            std::floor(100 * canvas_.mean_samples() / expected),
                            stage->goal.is_final != 0 ? "" : "about ", expected));
  return stage->goal;
}

Goal Render::goal_after(uint32_t samples) {
  return budget_ ? budget_->next(samples) : Goal{job_.spp};
}

uint32_t Render::expected_samples(Goal goal) const {
  return std::max(goal.samples, budget_ ? budget_->expected_samples() : 0);
}

void Render::paint(Goal goal) {
  const uint32_t new_samples = goal.samples - std::exchange(goal_, goal).samples;
  if (destination_.checkpoint != nullptr)
    destination_.checkpoint->add(Stage{goal, seconds_spent()});
  const double seconds = crew_.paint(canvas_, goal, [this] { attend(); });
  render_seconds_ += seconds;
  if (budget_) budget_->record_pass(new_samples, seconds);
}

Cost Render::fly_pilot(uint32_t row_step, uint32_t spp) {
  const Rect whole = job_.window;
  const Size size{whole.width, whole.height / row_step};
  const uint32_t margin = (whole.height - 1 - (size.height - 1) * row_step) / 2;
  Canvas rows({whole.x, whole.y + margin, size.width, size.height}, row_step);
  std::optional<ImageWriter> writer;
  if (std::optional<ImageSpec> spec = destination_.file) {
    spec->size = size;
    writer.emplace("/dev/null", *spec);
  }
  double writing = 0;
  const double rendering = crew_.paint(rows, {spp}, [&] {
    stop_if_cancelled();
    const Stopwatch watch;
    for (const Piece& piece : rows.take_finished().finished) {
      if (writer) writer->write(piece.bytes());
    }
    writing += watch.seconds();
  });
  const Stopwatch watch;
  if (writer) writer->commit();
  const double scale = 1.0 * whole.height / size.height;
  return {scale * rendering / spp, scale * (writing + watch.seconds())};
}

void Render::attend() {
  write_finished();
  // A finished render has no more to lose by going on.
  if (goal_.is_final != 0 && canvas_.has_reached_goal()) return;
  stop_if_cancelled();
  if (destination_.checkpoint != nullptr && since_saved_.seconds() >= destination_.checkpoint_every)
    save();
  if (canvas_.totals().paths > 0 && since_reported_.seconds() >= 0.1) report_progress();
}

void Render::write_finished() {
  const Stopwatch watch;
  const Canvas::Harvest harvest = canvas_.take_finished();
  if (destination_.checkpoint != nullptr) {
    for (const Piece& piece : harvest.unsaved) destination_.checkpoint->add(piece);
  }
  for (const Piece& piece : harvest.finished) destination_.write(piece.bytes());
  write_seconds_ += watch.seconds();
}

bool Render::save() {
  since_saved_ = {};
  Checkpoint& checkpoint = *destination_.checkpoint;
  for (const Piece& piece : canvas_.take_unsaved()) checkpoint.add(piece);
  if (goal_.samples > 0) checkpoint.add(Stage{goal_, seconds_spent()});
  const bool has_work = checkpoint.save();
  write_seconds_ += since_saved_.seconds();
  return has_work;
}

void Render::save_after(const std::exception& failure) {
  if (destination_.checkpoint == nullptr) return;
  try {
    if (save())
      say(options_, fmt::format("Saved {}; the same command carries on from it",
                                destination_.checkpoint->path().string()));
  } catch (const Error& error) {
    if (std::string_view(error.what()) == failure.what()) return;
    throw Error(cause_of(failure),
                fmt::format("{}, and the latest work is lost: {}", failure.what(), error.what()));
  }
}

void Render::report_progress() {
  since_reported_ = {};
  if (!options_.on_progress) return;
  const double samples = canvas_.mean_samples();
  const double expected = expected_samples(goal_);
  const double paths_left = (expected - samples) * static_cast<double>(job_.window.area());
  const double rate = static_cast<double>(canvas_.totals().paths) / since_start_.seconds();
  // A time limit's estimate can rise.
  done_ = std::max(done_, samples / expected);
  options_.on_progress({.done = done_,
                        .paths_per_second = rate,
                        .seconds_left = paths_left > 0 ? paths_left / rate : 0});
}

void Render::stop_if_cancelled() const {
  if (options_.is_cancelled && options_.is_cancelled()) throw Cancelled("interrupted");
}

double Render::seconds_spent() const {
  return options_.time_limit ? earlier_seconds_ + since_made_.seconds() : 0;
}

}  // namespace raykiln
