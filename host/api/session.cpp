#include "raykiln/session.h"

#include "host/api/renderer.h"
#include "host/system/threads.h"

namespace raykiln {
namespace {

/// Stops the render like a cancellation, and keeps the caller's exception from being taken for
/// ours.
struct CallbackFailure : Cancelled, std::nested_exception {
  CallbackFailure() : Cancelled("a callback threw") {}
};

template <class Result, class... Arguments>
void shield(std::function<Result(Arguments...)>& callback) {
  if (!callback) return;
  callback = [inner = std::move(callback)](Arguments... arguments) {
    try {
      return inner(arguments...);
    } catch (...) {
      throw CallbackFailure();
    }
  };
}

RenderOptions shielded(RenderOptions options) {
  shield(options.on_progress);
  shield(options.on_message);
  shield(options.is_cancelled);
  return options;
}

template <class Work>
auto guarded(uint32_t threads, Work work) {
  if (threads > limits::threads)
    throw InputError("--threads: expected at most {}", limits::threads);
  try {
    return throwing_errors([&] { return with_threads(threads, work); });
  } catch (const CallbackFailure& failure) {
    failure.rethrow_nested();
  }
}

}  // namespace

struct Session::State {
  uint32_t threads;
  Renderer renderer;
};

Session::Session(Scene scene, const SessionOptions& options) {
  const RenderOptions news = shielded({.on_message = options.on_message});
  guarded(options.threads, [&] {
    state_ = std::make_unique<State>(State{options.threads, {std::move(scene), options}});
    state_->renderer.build_for_many_renders([&](const std::string& line) { say(news, line); });
  });
}

Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

Session::State& Session::state() const {
  if (!state_) throw InputError("this session has been moved from");
  return *state_;
}

void Session::set(const Overrides& overrides) {
  throwing_errors([&] { state().renderer.set(overrides); });
}

void Session::move(ParticlesId particles, std::span<const float> positions) {
  guarded(state().threads, [&] { state().renderer.move(particles, positions); });
}

Report Session::render(const Output& output, const RenderOptions& options) {
  return guarded(state().threads,
                 [&] { return state().renderer.render(output, shielded(options)); });
}

Picture Session::render(const RenderOptions& options) {
  return guarded(state().threads, [&] { return state().renderer.render(shielded(options)); });
}

Report render(Scene scene, const Output& output, const RenderOptions& options) {
  return guarded(options.threads, [&] {
    return Renderer(std::move(scene), {options.device}).render(output, shielded(options));
  });
}

Picture render(Scene scene, const RenderOptions& options) {
  return guarded(options.threads, [&] {
    return Renderer(std::move(scene), {options.device}).render(shielded(options));
  });
}

}  // namespace raykiln
