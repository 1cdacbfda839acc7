#include "host/device/device.h"

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <charconv>
#include <map>
#include <mutex>
#include <set>

#include "cuda/gpu_memory.h"
#include "host/backend/flatten.h"
#include "host/backend/gpu_memory_estimate.h"
#include "host/backend/reference.h"
#include "host/cpu/cpu_backend.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

std::string thread_count() {
  const int threads = tbb::this_task_arena::max_concurrency();
  return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
}

Device cpu_device() {
  return {Device::Kind::cpu, "cpu", fmt::format("{}, {}", thread_count(), cpu_vector_target())};
}

Device reference_device() {
  return {Device::Kind::reference, "reference", thread_count() + ", scalar"};
}

Device some_gpus(const std::vector<Gpu>& gpus) {
  std::vector<int> indices;
  std::map<std::string, int> models;
  for (const Gpu& gpu : gpus) {
    indices.push_back(gpu.index);
    ++models[gpu.description];
  }
  std::vector<std::string> counted;
  counted.reserve(models.size());
  for (const auto& [model, count] : models)
    counted.push_back(count > 1 ? fmt::format("{} x {}", count, model) : model);
  return {Device::Kind::cuda, fmt::format("cuda:{}", fmt::join(indices, ",")),
          fmt::to_string(fmt::join(counted, "; ")), gpus};
}

Device all_gpus(const std::vector<Gpu>& gpus) {
  Device device = some_gpus(gpus);
  device.name = "cuda";
  return device;
}

/// The numbers of "cuda:0,2"; none for "cuda".
std::set<int> gpu_numbers(std::string_view name) {
  std::set<int> numbers;
  bool valid = name.starts_with("cuda");
  for (std::string_view rest = name.substr(valid ? 4 : 0); valid && !rest.empty();) {
    int number = -1;
    const char* const end = std::from_chars(rest.data() + 1, rest.data() + rest.size(), number).ptr;
    valid = rest.front() == (numbers.empty() ? ':' : ',') && number >= 0;
    if (valid && !numbers.insert(number).second)
      throw InputError("--device: '{}' names GPU {} twice", name, number);
    rest.remove_prefix(static_cast<size_t>(end - rest.data()));
  }
  if (!valid) {
    throw InputError(
        "--device: expected auto, cuda, cuda:N, cuda:N,M, cpu or reference, found '{}'", name);
  }
  return numbers;
}

Device find_cuda(std::string_view name) {
  const std::set<int> numbers = gpu_numbers(name);
  GpuList found = find_gpus();
  if (found.gpus.empty()) throw MachineError("cannot use {}: {}", name, found.problem);
  if (numbers.empty()) return all_gpus(found.gpus);
  std::erase_if(found.gpus, [&](const Gpu& gpu) { return !numbers.contains(gpu.index); });
  if (found.gpus.size() < numbers.size())
    throw MachineError("cannot use {}: it names a GPU that 'raykiln devices' does not list", name);
  return some_gpus(found.gpus);
}

}  // namespace

Device Device::share(size_t index, size_t count) const {
  if (gpus.size() < 2 || count < 2) return *this;
  std::vector<Gpu> own;
  for (size_t i = index % gpus.size(); i < gpus.size(); i += count) own.push_back(gpus[i]);
  return some_gpus(own);
}

Device Device::keeping(const std::function<void(const Gpu&)>& attempt, const Say& say) const {
  std::vector<std::optional<std::string>> failures(gpus.size());
  tbb::parallel_for(size_t{0}, gpus.size(), [&](size_t i) {
    try {
      attempt(gpus[i]);
    } catch (const std::exception& failure) {
      if (cause_of(failure) != Error::Cause::machine) throw;
      failures[i] = failure.what();
    }
  });
  std::vector<Gpu> kept;
  for (size_t i = 0; i < gpus.size(); ++i) {
    if (const auto& failure = failures[i]) {
      if (!say) throw MachineError("GPU {}: {}", gpus[i].index, *failure);
      say(fmt::format("Skipping GPU {}: {}", gpus[i].index, *failure));
    } else {
      kept.push_back(gpus[i]);
    }
  }
  return kept.size() == gpus.size() ? *this : some_gpus(kept);
}

DeviceList list_devices() {
  const GpuList found = find_gpus();
  DeviceList list{{}, found.problem};
  if (!found.gpus.empty()) list.devices.push_back(all_gpus(found.gpus));
  if (found.gpus.size() > 1) {
    for (const Gpu& gpu : found.gpus) list.devices.push_back(some_gpus({gpu}));
  }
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
  return find_cuda(name);
}

Device fitting_device(const Device& gpus, bool may_join_others, const SceneDescription& scene,
                      const Tuning& tuning, const Say& say) {
  const GpuMemoryEstimate estimate(scene, tuning);
  std::mutex mutex;
  std::map<int, uint64_t> free;
  const auto probe = [&](const Gpu& gpu) {
    const uint64_t bytes = free_gpu_bytes(gpu.index);
    require_gpu_memory(estimate.least(), bytes);
    const std::scoped_lock lock(mutex);
    free[gpu.index] = bytes;
  };
  Device left = gpus.keeping(probe, say);
  // All ranks must be on one kind of device.
  if (left.gpus.empty() && may_join_others) left = find_device("auto").keeping(probe, say);
  // Building uses the scene up, so a close call must be settled first.
  if (std::ranges::none_of(free,
                           [&](const auto& each) { return each.second >= estimate.most(); })) {
    const uint64_t needed = left.gpus.empty() ? 0 : estimate.measured();
    const uint32_t largest_tracer = scene.integrator == Integrator::whitted
                                        ? Tracers::tag_of<WhittedTracer>()
                                        : Tracers::tag_of<PathTracer<GlassFeatures>>();
    left = left.keeping(
        [&](const Gpu& gpu) {
          require_gpu_memory(needed + stack_bytes(gpu.index, largest_tracer), free.at(gpu.index));
        },
        say);
  }
  if (!left.gpus.empty()) return left;
  say("Falling back to the CPU: no GPU is left");
  return cpu_device();
}

std::jthread start_gpus(std::string name, size_t index, size_t count) {
  if (name != "auto" && !name.starts_with("cuda")) return {};
  return std::jthread([name = std::move(name), index, count] {
    try {
      static_cast<void>(find_cuda(name == "auto" ? "cuda" : name)
                            .share(index, count)
                            .keeping([](const Gpu& gpu) { free_gpu_bytes(gpu.index); }, {}));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  });
}

DeviceScene build_on(Device& device, SceneDescription scene, const Tuning& tuning,
                     const Say& say_skipped) {
  if (device.kind == Device::Kind::cpu) return build_on_cpu(std::move(scene));
  if (device.kind == Device::Kind::reference) return build_on_reference(std::move(scene), tuning);
  const ImageSettings image = scene.image;
  DeviceScene held{std::make_shared<BuiltScene>(flatten_for_kernel(std::move(scene), tuning))};
  std::mutex mutex;
  const auto upload = [&](const Gpu& gpu) {
    Backends streams = make_cuda_backends(gpu.index, held.built, image, tuning);
    const std::scoped_lock lock(mutex);
    std::ranges::move(streams, std::back_inserter(held.backends));
  };
  device = device.keeping(upload, say_skipped);
  if (device.gpus.empty())
    throw MachineError("every GPU failed as the render began; try --device cpu");
  return held;
}

}  // namespace raykiln
