#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cuda/gpus.h"
#include "host/backend/backend.h"
#include "host/backend/tuning.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Something that can render: the host's cores, or one or more GPUs.
struct Device {
  enum class Kind : uint8_t { cuda, cpu, reference };

  Kind kind;
  std::string name;      ///< As `--device` takes it.
  std::string hardware;  ///< For people: the GPUs' models, or the threads and vector instructions.
  std::vector<Gpu> gpus{};
  std::string caveat{};  ///< Why `auto` passed over a GPU.

  /// Devices of one kind give the same pixels.
  [[nodiscard]] std::string_view kind_name() const {
    return std::string_view(name).substr(0, name.find(':'));
  }

  /// The part of it for one of `count` processes on a machine: GPUs are dealt out in turn.
  [[nodiscard]] Device share(size_t index, size_t count) const;

  /// Runs `attempt` for all its GPUs at once, and leaves out those for which that throws. `say`
  /// hears why. None may be left.
  [[nodiscard]] Device keeping(const std::function<void(const Gpu&)>& attempt,
                               const std::function<void(const std::string&)>& say) const;
};

struct DeviceList {
  std::vector<Device> devices;  ///< The fastest first.
  std::string why_no_cuda;      ///< Why some GPU, or every one, is missing.

  [[nodiscard]] bool has_gpu() const { return devices.front().kind == Device::Kind::cuda; }
};

DeviceList list_devices();

/// For `auto`, `cuda`, `cuda:0,2`, `cpu` or `reference`. Throws `InputError` for any other name,
/// and `MachineError` if the device is not there.
Device find_device(std::string_view name);

/// Builds the BVH once, and readies one back end for the host or for each GPU. Throws
/// `TooLargeForGpu`.
Backends make_backends(const Device& device, SceneDescription scene, const Tuning& tuning = {});

}  // namespace raykiln
