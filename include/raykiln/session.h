#pragma once

#include "raykiln/render.h"

namespace raykiln {

struct SessionOptions {
  std::string device = "auto";  ///< As in `RenderOptions`.
  uint32_t threads = 0;
  std::function<void(std::string_view)> on_message{};  ///< Hears why a GPU is passed over.
};

/// A scene on its devices, ready for any number of renders. One thread at a time may use it.
/// Everything here throws `Error`, and a call that fails leaves the session usable.
class Session {
 public:
  /// Builds and uploads the scene. Move a large one in, to spare a copy.
  explicit Session(Scene scene, const SessionOptions& options = {});

  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// Changes the camera, the size or the samples, from the next render on. Nothing is built again.
  void set(const Overrides& overrides);

  /// Gives movable particles new positions, as many as they had. Only their own BVH is built again.
  void move(ParticlesId particles, std::span<const float> positions);

  // These ignore the options' `device` and `threads`.

  Report render(const Output& output, const RenderOptions& options = {});
  Picture render(const RenderOptions& options = {});

 private:
  struct State;

  [[nodiscard]] State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace raykiln
