#include "host/render/render.h"

#include "host/render/first_look.h"

namespace raykiln {

Render::Render(WorkerPool& pool, const RenderJob& job, Destination destination,
               const RenderOptions& options)
    : pool_(pool),
      job_(job),
      destination_(std::move(destination)),
      options_(options),
      own_film_(job.window),
      film_(destination_.kept != nullptr ? *destination_.kept : own_film_),
      pilot_{pool, job_, [this] { poll(); }},
      output_(destination_, job.format, job.size(), [this] { poll(); }) {
  if (!options.time_limit) return;
  const double denoising = destination_.denoiser != nullptr
                               ? BandDenoiser::seconds_for(job.size(), *destination_.denoiser)
                               : 0;
  const auto measure = [this, denoising](uint32_t row_step, uint32_t spp) {
    Cost cost = pilot_.measure(row_step, spp, destination_.file);
    cost.seconds_to_write += denoising;
    return cost;
  };
  budget_.emplace(
      *options.time_limit, job.window, [this] { return seconds_spent(); }, measure,
      job.format.keeps_samples);
}

void Render::run(Report& report) {
  if (options_.time_limit) earlier_seconds_ = options_.time_limit->spent + report.build_seconds;
  const std::optional<Goal> unmet = resume();
  const double earlier_samples = film_.mean_samples();
  try {
    const Goal first = unmet ? *unmet : goal_after(static_cast<uint32_t>(earlier_samples));
    std::vector<double> strip_costs;
    if (destination_.preview != nullptr) {
      // What a noise level will take is not yet known.
      const double spp = std::min(expected_samples(first), options_.noise ? 32 : ~0U);
      strip_costs = take_first_look(pilot_, spp - earlier_samples, *destination_.preview);
    }
    // Only a single round sweeps the image once from its top.
    if (first.is_final == 0) strip_costs.clear();
    meter_ = ProgressMeter(earlier_samples / expected_samples(first), strip_costs);
    reach(first);
    while (goal_.is_final == 0) reach(goal_after(goal_.samples));
    output_.commit();
  } catch (const std::exception& failure) {
    save_after(failure);
    throw;
  }
  finish();
  const RenderTotals totals = film_.totals() + pilot_totals_;
  report.width = job_.window.width;
  report.height = job_.window.height;
  report.spp = std::max(goal_.samples, static_cast<uint32_t>(film_.mean_samples()));
  report.paths = totals.paths;
  report.rays = totals.counters.rays;
  report.rejected_samples = totals.counters.rejected_samples;
  report.resumed = earlier_.stage.has_value() || earlier_samples > 0;
  report.render_seconds = render_seconds_;
  report.write_seconds = output_.write_seconds() + save_seconds_;
  report.denoise_seconds = output_.denoise_seconds();
}

std::optional<Goal> Render::resume() {
  if (destination_.checkpoint == nullptr) return {};
  const std::string name = destination_.checkpoint->path().string();
  earlier_ = destination_.checkpoint->replay(film_, plan_of(job_, options_),
                                             [this] { stop_if_cancelled(); });
  if (earlier_.unusable_bytes > 0)
    say(options_, fmt::format("{} is torn or damaged; leaving out its last {} bytes", name,
                              earlier_.unusable_bytes));
  if (!earlier_.stage) return {};
  const auto [goal, seconds] = *earlier_.stage;
  earlier_seconds_ += seconds;
  if (job_.format.keeps_samples) {
    const double kept = film_.mean_samples();
    const bool has_more = !budget_ && !options_.noise && kept > job_.spp;
    say(options_, fmt::format("Using the {}samples in {}{}",
                              options_.noise || kept < 1 ? "" : fmt::format("{:.0f} ", kept), name,
                              has_more ? "; pass --restart to render with fewer" : ""));
    return {};
  }
  if (budget_) budget_->resume(goal, film_.mean_samples());
  const uint32_t expected = expected_samples(goal);
  double done = film_.mean_samples() / expected;
  for (const auto& [key, spans] : earlier_.denoised)
    done = std::min(
        done + static_cast<double>(spans.back().end()) / static_cast<double>(job_.window.area()),
        1.0);
  say(options_, fmt::format("Resuming from {}, which is {:.0f}% of the way to {}{} spp", name,
                            std::floor(100 * done), goal.is_final != 0 ? "" : "about ", expected));
  return goal;
}

Goal Render::goal_after(uint32_t samples) {
  Goal goal = budget_ ? budget_->next(samples) : Goal{job_.spp};
  if (job_.format.is_denoised && goal.samples == 1) {
    say(options_, "Taking 2 samples, as denoising must compare them");
    goal.samples = 2;
  }
  return goal;
}

uint32_t Render::expected_samples(Goal goal) const {
  return std::max(goal.samples, budget_ ? budget_->expected_samples() : 0);
}

void Render::reach(Goal goal) {
  const double samples_before = film_.mean_samples();
  const double seconds_before = render_seconds_;
  goal_ = goal;
  if (destination_.checkpoint != nullptr)
    destination_.checkpoint->add(Stage{goal, seconds_spent()});
  if (goal.is_final != 0) output_.resume(earlier_, goal.samples, plan_of(job_, options_), film_);
  if (options_.noise) {
    reach_adaptively(*options_.noise);
    return;
  }
  run_round();
  if (goal.is_final != 0 || !budget_) return;
  if (const double added = film_.mean_samples() - samples_before; added >= 1)
    budget_->record_round(added, render_seconds_ - seconds_before);
  output_.show_unfinished(film_);
}

void Render::reach_adaptively(double noise) {
  if (job_.spp <= most_spp_without_pilot)
    say(options_,
        fmt::format("Every pixel gets {} spp, the cap; raise --spp for --noise to act", job_.spp));
  const Rect window = job_.window;
  uint64_t capped_pixels = 0;
  uint64_t piloted_pixels = 0;
  for (const Rect band : noise_bands(job_)) {
    const uint64_t end =
        uint64_t{std::min(band.y + band.height - window.y, window.height)} * window.width;
    SampleMap& map = earlier_.map;
    if (film_.has_samples(goal_.samples, end)) {
      run_round(end);
      continue;
    }
    if (packed(map.area) != packed(band)) {
      NoisePilot found = NoisePilot::run(pilot_, band, noise);
      map = std::move(found.map);
      pilot_totals_ = pilot_totals_ + found.totals;
      render_seconds_ += found.seconds;
      capped_pixels += found.capped_pixels;
      piloted_pixels += band.area();
      if (destination_.checkpoint != nullptr) destination_.checkpoint->add(map);
    }
    run_round(end, &map);
  }
  if (100 * capped_pixels > piloted_pixels) {
    say(options_, fmt::format("{}% of the image needs more than {} spp for that noise; raise --spp",
                              100 * capped_pixels / piloted_pixels, job_.spp));
  }
}

void Render::run_round(uint64_t end, const SampleMap* map) {
  render_seconds_ +=
      pool_.run(film_, {job_.constants, job_.format, goal_, end, map}, [this] { attend(); });
}

/// For when the image stands.
void Render::finish() {
  if (Checkpoint* const checkpoint = destination_.checkpoint) {
    const Stopwatch watch;
    if (job_.format.keeps_samples) {
      // The same limit again then adds no sample.
      checkpoint->add(Stage{goal_, options_.time_limit
                                       ? std::max(options_.time_limit->seconds,
                                                  earlier_.stage.value_or(Stage{}).seconds)
                                       : 0});
      checkpoint->save();
    }
    checkpoint->close(job_.window, [this] { stop_if_cancelled(); });
    save_seconds_ += watch.seconds();
  }
  report_progress(1);
}

void Render::attend() {
  while (const std::optional<Film::Taken> taken = film_.take_next()) {
    output_.push(*taken);
    // A finished render has no more to lose by going on.
    if (taken->span.end() == job_.window.area()) return;
    poll();
  }
  if (!output_.is_complete()) poll();
}

void Render::poll() {
  stop_if_cancelled();
  if (destination_.preview != nullptr) destination_.preview->write_if_due();
  if (destination_.checkpoint != nullptr && since_saved_.seconds() >= destination_.checkpoint_every)
    save();
  if (const double done = share_done(); done > 0 && since_reported_.seconds() >= 0.1)
    report_progress(std::min(done, 0.999));
}

bool Render::save() {
  since_saved_ = {};
  Checkpoint& checkpoint = *destination_.checkpoint;
  output_.save_held();
  for (const FilmSpan& span : film_.take_unsaved()) checkpoint.add(span);
  if (goal_.samples > 0) checkpoint.add(Stage{goal_, seconds_spent()});
  const bool has_work = checkpoint.save();
  save_seconds_ += since_saved_.seconds();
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

void Render::report_progress(double done) {
  since_reported_ = {};
  if (options_.on_progress) options_.on_progress(meter_.measure(done, film_.totals().paths));
}

double Render::share_done() const {
  if (goal_.samples == 0) return 0;
  const uint32_t expected = expected_samples(goal_);
  return output_.share_done(film_.mean_samples() / expected,
                            options_.noise ? std::min(expected, 64U) : expected);
}

void Render::stop_if_cancelled() const {
  if (options_.is_cancelled && options_.is_cancelled()) throw Cancelled("interrupted");
}

double Render::seconds_spent() const {
  return options_.time_limit ? earlier_seconds_ + since_made_.seconds() : 0;
}

}  // namespace raykiln
