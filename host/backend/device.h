#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "host/backend/backend.h"
#include "host/backend/tuning.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Something that can render.
struct Device {
  enum class Kind : uint8_t { cuda, cpu, reference };

  Kind kind;
  int gpu_index = 0;
  std::string hardware;  ///< For people: the GPU's model, or the threads and vector instructions.
  std::string caveat{};  ///< Why `auto` passed over a GPU.

  /// As `--device` takes it.
  [[nodiscard]] std::string name() const;
};

struct DeviceList {
  std::vector<Device> devices;  ///< The fastest first.
  std::string why_no_cuda;      ///< Why some GPU, or every one, is missing.

  [[nodiscard]] bool has_gpu() const { return devices.front().kind == Device::Kind::cuda; }
};

DeviceList list_devices();

/// For `auto`, `cuda`, `cuda:N`, `cpu` or `reference`. Throws `InputError` for any other name, and
/// `MachineError` if the device is not there.
Device find_device(std::string_view name);

/// Builds the BVH and readies the device. Throws `TooLargeForGpu`.
std::unique_ptr<Backend> make_backend(const Device& device, SceneDescription scene,
                                      const Tuning& tuning = {});

}  // namespace raykiln
