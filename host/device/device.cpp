#include "host/device/device.h"

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <charconv>
#include <map>
#include <set>

#include "host/backend/flatten.h"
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

Device Device::keeping(const std::function<void(const Gpu&)>& attempt,
                       const std::function<void(const std::string&)>& say) const {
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

Backends make_backends(const Device& device, SceneDescription scene, const Tuning& tuning) {
  Backends backends;
  if (device.kind == Device::Kind::cuda) {
    const ImageSettings image = scene.image;
    const HostScene flat = flatten_for_kernel(std::move(scene), tuning);
    std::vector<Backends> each(device.gpus.size());
    // Each GPU takes a good part of a second to start.
    tbb::parallel_for(size_t{0}, each.size(), [&](size_t i) {
      try {
        each[i] = make_cuda_backends(device.gpus[i].index, flat, image, tuning);
      } catch (const MachineError& error) {
        throw MachineError("GPU {}: {}", device.gpus[i].index, error.what());
      }
    });
    for (Backends& streams : each) std::ranges::move(streams, std::back_inserter(backends));
  } else {
    backends.push_back(device.kind == Device::Kind::cpu
                           ? make_cpu_backend(std::move(scene))
                           : make_reference_backend(std::move(scene), tuning));
  }
  return backends;
}

}  // namespace raykiln
