#include "host/api/renderer.h"
#include "host/input/range.h"
#include "host/scene/place_camera.h"

// The renders of a `Renderer`.

namespace raykiln {
namespace {

Rect window_of(const std::optional<Rect>& crop, Size size) {
  const Rect window = crop.value_or(Rect{0, 0, size.width, size.height});
  if (window.area() == 0 || uint64_t{window.x} + window.width > size.width ||
      uint64_t{window.y} + window.height > size.height) {
    throw InputError("--crop: {}x{}+{}+{} {} the {}x{} image", window.width, window.height,
                     window.x, window.y, window.area() == 0 ? "holds none of" : "reaches outside",
                     size.width, size.height);
  }
  return window;
}

void check_options(const RenderOptions& options) {
  if (options.noise) any_noise.require("--noise", *options.noise);
  if (!options.time_limit) return;
  if (options.noise)
    throw InputError("--noise, --time-limit: each chooses the number of samples, so give only one");
  if (!(options.time_limit->seconds > 0 && options.time_limit->seconds <= limits::seconds))
    throw InputError("--time-limit: expected more than 0 seconds, up to {}", limits::seconds);
  Range{0, limits::seconds}.require("time_limit.spent", options.time_limit->spent);
  if (const uint32_t most = options.time_limit->most_spp.value_or(1);
      most < 1 || most > limits::spp)
    throw InputError("--spp: expected a whole number from 1 to {}", limits::spp);
}

void check_output(const Output& output, const RenderOptions& options) {
  if (output.path.empty()) throw InputError("--output: expected a file's name");
  if (!(output.checkpoint_every >= 0))
    throw InputError("--checkpoint-every: expected 0 seconds or more");
  if (options.keep_samples &&
      (output.checkpoint_every == 0 || OutputFile::is_stream(output.path))) {
    throw InputError("--keep-samples: they are kept in the checkpoint, and {} has none",
                     output.checkpoint_every == 0 ? "--checkpoint-every 0" : "a stream");
  }
}

Say sayer(const RenderOptions& options) {
  return [&options](const std::string& line) { say(options, line); };
}

}  // namespace

RenderJob Renderer::job_for(const RenderOptions& options) {
  if (held_.built) since_call_ = {};
  check_options(options);
  const ImageSettings& image = scene_.image;
  scene_.hides_background = options.layers.alpha;
  return {.constants = render_constants(scene_),
          .format = {{true, options.layers},
                     image.display,
                     options.keep_samples,
                     options.denoise,
                     options.noise.has_value()},
          .image = image.size,
          .window = window_of(options.crop, image.size),
          .spp = options.noise && !image.spp_was_given ? usual_cap_under_noise : image.spp};
}

Fingerprint Renderer::fingerprint_of(const RenderJob& job, const RenderOptions& options) const {
  return {scene_, job.window, options, job.format, device_.kind_name()};
}

std::unique_ptr<Denoiser> Renderer::denoiser_for(const RenderOptions& options) const {
  return options.denoise ? std::make_unique<Denoiser>(device_.kind == Device::Kind::cuda) : nullptr;
}

void Renderer::require_distinct_files(const std::filesystem::path& output,
                                      const RenderOptions& options) const {
  std::vector written{options.preview};
  if (!output.empty()) written.insert(written.end(), {output, Checkpoint::path_for(output)});
  for (const std::filesystem::path& path : written) {
    for (const SourceFile& input : scene_.files) require_distinct(path, input.path);
  }
  for (const std::filesystem::path& path : std::span(written).subspan(1))
    require_distinct(options.preview, path);
}

void Renderer::start(const RenderJob& job, const RenderOptions& options) {
  std::string samples = fmt::format("at {} spp", job.spp);
  if (options.time_limit) samples = fmt::format("for {} s", options.time_limit->seconds);
  if (options.noise)
    samples = fmt::format("to a noise of {}, at up to {} spp,", *options.noise, job.spp);
  say(options,
      fmt::format(
          "Rendering {}x{} {} on {} ({}){}", job.window.width, job.window.height, samples,
          device_.name, device_.hardware,
          cluster_.ranks > 1 ? fmt::format(", as the first of {} ranks", cluster_.ranks) : ""));
  build(sayer(options));
  held_.prepare(job.constants.camera);
}

Report Renderer::run(const RenderJob& job, Destination destination, const RenderOptions& options,
                     uint32_t followers) {
  Report report{
      .device = device_.name, .hardware = device_.hardware, .build_seconds = since_call_.seconds()};
  WorkerPool pool(held_.backends, cluster_.leader, followers);
  Render(pool, job, std::move(destination), options).run(report);
  return report;
}

Report Renderer::render(const Output& output, const RenderOptions& options) {
  check_output(output, options);
  require_distinct_files(output.path, options);
  RenderJob job = job_for(options);
  const ImageSpec spec = ImageSpec::for_path(output.path, job.size(), options.layers,
                                             job.format.display.transfer, output.ascii);
  job.format.type = spec.pixel_type();
  if (cluster_.follower != nullptr) {
    settle_device(sayer(options));
    start(job, options);
    cluster_.follower->follow(held_.backends, fingerprint_of(job, options));
    return {};
  }

  // The writer's lock guards the checkpoint too.
  ImageWriter writer(output.path, spec, tuning_.band_rows);
  std::optional<Preview> preview;
  if (!options.preview.empty())
    preview.emplace(options.preview, job.size(), job.format, sayer(options));
  const std::unique_ptr<Denoiser> denoiser = denoiser_for(options);
  settle_device(sayer(options));
  const Fingerprint fingerprint = fingerprint_of(job, options);
  const std::filesystem::path checkpoint_path = Checkpoint::path_for(output.path);
  const bool is_file = !OutputFile::is_stream(output.path);
  std::optional<Checkpoint> checkpoint;
  if (is_file && output.checkpoint_every > 0) {
    const uint64_t pixels = spec.size.area();
    checkpoint.emplace(output, fingerprint, job.format)
        .require_space(pixels, options.time_limit ? SampleBudget::rounds_that_keep_sums(pixels) : 0,
                       spec.least_bytes());
  } else if (is_file) {
    OutputFile::remove_leftover(checkpoint_path);
  }
  start(job, options);
  const uint32_t followers = cluster_.leader != nullptr ? cluster_.leader->muster(fingerprint) : 0;

  if (is_file && output.restart) remove_file(checkpoint_path);
  return run(job,
             {.write = [&](std::string_view pixels) { writer.write(pixels); },
              .commit = [&] { writer.commit(); },
              .file = spec,
              .checkpoint = checkpoint ? &*checkpoint : nullptr,
              .checkpoint_every = output.checkpoint_every,
              .denoiser = denoiser.get(),
              .preview = preview ? &*preview : nullptr},
             options, followers);
}

Picture Renderer::render(const RenderOptions& options) {
  require_distinct_files({}, options);
  const RenderJob job = job_for(options);
  std::optional<Preview> preview;
  if (!options.preview.empty())
    preview.emplace(options.preview, job.size(), job.format, sayer(options));
  const std::unique_ptr<Denoiser> denoiser = denoiser_for(options);
  Picture picture{.values = std::vector<float>(job.window.area() * options.layers.channels())};
  settle_device(sayer(options));
  start(job, options);

  Destination destination = Destination::in_memory(picture.values.data());
  destination.denoiser = denoiser.get();
  destination.preview = preview ? &*preview : nullptr;
  if (options.keep_samples) {
    const uint64_t plan = plan_of(job, options);
    if (std::string text = fingerprint_of(job, options).text(); text != kept_.fingerprint)
      kept_ = {std::move(text), plan, std::make_unique<Film>(job.window)};
    kept_.film->keep_and_rewind();
    if (std::exchange(kept_.plan, plan) != plan) kept_.film->forget_progress();
    destination.kept = kept_.film.get();
  }
  picture.report = run(job, std::move(destination), options);
  return picture;
}

}  // namespace raykiln
