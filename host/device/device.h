#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "cuda/gpus.h"
#include "host/backend/device_scene.h"
#include "host/backend/tuning.h"
#include "host/scene/scene.h"

namespace raykiln {

using Say = std::function<void(const std::string&)>;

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
  /// hears why, and none may be left. Without `say`, a failure throws `MachineError`.
  [[nodiscard]] Device keeping(const std::function<void(const Gpu&)>& attempt,
                               const Say& say) const;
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

/// For `auto`: those of the GPUs that are free and large enough for the scene, or else the CPU.
/// With `may_join_others`, the machine's other GPUs are tried before that.
Device fitting_device(const Device& gpus, bool may_join_others, const SceneDescription& scene,
                      const Tuning& tuning, const Say& say);

/// Starts the GPUs that `find_device(name).share(index, count)` holds, which takes a good part of a
/// second, on a thread of its own. Whatever goes wrong is left for their first use to report.
std::jthread start_gpus(std::string name, size_t index, size_t count);

/// Builds the BVH once, and readies back ends for the host or for each GPU. GPUs that fail are
/// dealt with as `Device::keeping` does.
DeviceScene build_on(Device& device, SceneDescription scene, const Tuning& tuning = {},
                     const Say& say_skipped = {});

}  // namespace raykiln
