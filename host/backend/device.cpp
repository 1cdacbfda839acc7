#include "host/backend/device.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <charconv>

#include "cuda/gpus.h"
#include "host/backend/reference.h"
#include "host/cpu/cpu_backend.h"
#include "host/error.h"

namespace raykiln {
namespace {

std::string thread_count() {
  const int threads = tbb::this_task_arena::max_concurrency();
  return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
}

Device cpu_device() {
  return {Device::Kind::cpu, 0, fmt::format("{}, {}", thread_count(), cpu_vector_target())};
}

Device reference_device() { return {Device::Kind::reference, 0, thread_count() + ", scalar"}; }

Device gpu_device(const Gpu& gpu) { return {Device::Kind::cuda, gpu.index, gpu.description}; }

Device find_gpu(std::string_view name) {
  constexpr std::string_view prefix = "cuda:";
  int index = -1;
  if (name != "cuda") {
    const char* const end = name.data() + name.size();
    if (name.starts_with(prefix) && name.find(',') != std::string_view::npos) {
      throw InputError(
          "--device: this version renders on one GPU at a time; name one, as in cuda:0");
    }
    if (!name.starts_with(prefix) ||
        std::from_chars(name.data() + prefix.size(), end, index).ptr != end || index < 0) {
      throw InputError("--device: expected auto, cuda, cuda:N, cpu or reference, found '{}'", name);
    }
  }
  const GpuList found = find_gpus();
  if (found.gpus.empty()) throw MachineError("cannot use {}: {}", name, found.problem);
  if (index < 0) return gpu_device(found.gpus.front());
  const auto gpu = std::ranges::find(found.gpus, index, &Gpu::index);
  if (gpu == found.gpus.end()) {
    throw MachineError("cannot use {}: it is not among the GPUs that 'raykiln devices' lists",
                       name);
  }
  return gpu_device(*gpu);
}

}  // namespace

std::string Device::name() const {
  if (kind == Kind::cuda) return gpu_index == 0 ? "cuda" : fmt::format("cuda:{}", gpu_index);
  return kind == Kind::cpu ? "cpu" : "reference";
}

DeviceList list_devices() {
  const GpuList found = find_gpus();
  DeviceList list{{}, found.problem};
  for (const Gpu& gpu : found.gpus) list.devices.push_back(gpu_device(gpu));
  list.devices.push_back(cpu_device());
  if (found.gpus.empty() && found.has_driver)
    list.devices.back().caveat = "Not using CUDA: " + found.problem;
  list.devices.push_back(reference_device());
  return list;
}

Device find_device(std::string_view name) {
  if (name == "auto") return list_devices().devices.front();
  if (name == "cpu") return cpu_device();
  if (name == "reference") return reference_device();
  return find_gpu(name);
}

std::unique_ptr<Backend> make_backend(const Device& device, SceneDescription scene,
                                      const Tuning& tuning) {
  if (device.kind == Device::Kind::cuda)
    return make_cuda_backend(device.gpu_index, std::move(scene), tuning);
  if (device.kind == Device::Kind::cpu) return make_cpu_backend(std::move(scene));
  return make_reference_backend(std::move(scene), tuning);
}

}  // namespace raykiln
