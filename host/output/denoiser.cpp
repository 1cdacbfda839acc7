#include "host/output/denoiser.h"

#include <dlfcn.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <cstdlib>
#include <future>

#include "host/input/error.h"

namespace raykiln {
namespace {

/// The loader's own search comes last. The library is never unloaded, as it starts threads.
void* open_denoiser_library() {
  const std::filesystem::path name = "libOpenImageDenoise.so.2";
  std::filesystem::path root = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  if (root.filename() == "bin") root = root.parent_path();
  const auto variable = [](const char* key) {
    const char* const value = std::getenv(key);  // NOLINT(concurrency-mt-unsafe)
    return std::filesystem::path(value != nullptr ? value : "");
  };
  const std::filesystem::path given = variable("RAYKILN_DENOISER");
  const std::filesystem::path folder = given.empty() ? root / "share/raykiln/denoiser" : given;
  std::vector places{folder / "lib" / name};
  if (given.empty()) {
    if (const auto conda = variable("CONDA_PREFIX"); !conda.empty())
      places.push_back(conda / "lib" / name);
    places.push_back(name);
  }
  for (const std::filesystem::path& place : places) {
    if (void* const library = dlopen(place.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
    if (std::filesystem::exists(place))
      throw MachineError("--denoise: cannot load {}", dlerror());  // NOLINT(concurrency-mt-unsafe)
  }
  throw MachineError(
      "--denoise needs Open Image Denoise 2. Install it with: micromamba create -c conda-forge -p "
      "'{}' openimagedenoise (or set RAYKILN_DENOISER to a folder whose lib holds it)",
      folder.string());
}

// From the library's oidn.h.
enum : uint8_t { oidn_default_device = 0, oidn_cpu_device = 1, oidn_float3 = 3 };

}  // namespace

struct Denoiser::Handles {
  void* library = open_denoiser_library();
  std::shared_ptr<void> device, buffer, filter;
  Size size{};
  size_t capacity = 0;
  std::atomic<double> done = 0;
  std::atomic<bool> is_stopped = false;

  template <class Result = void, class... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    void* const function = dlsym(library, name);
    if (function == nullptr) throw MachineError("--denoise: its library has no {}", name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  template <class... Arguments>
  std::shared_ptr<void> make(const std::string& kind, Arguments... arguments) const {
    void* const handle = call<void*>(("oidnNew" + kind).c_str(), arguments...);
    if (handle == nullptr) check();
    return {handle,
            reinterpret_cast<void (*)(void*)>(dlsym(library, ("oidnRelease" + kind).c_str()))};
  }

  void check() const {
    const char* message = nullptr;
    if (call<int>("oidnGetDeviceError", device.get(), &message) != 0)
      throw MachineError("--denoise: {}", message != nullptr ? message : "its library failed");
  }

  /// On another thread, as a large tile takes seconds.
  void execute(const std::function<void(double)>& poll) {
    bool (*const monitor)(void*, double) = [](void* handles, double share) {
      static_cast<Handles*>(handles)->done = share;
      return !static_cast<Handles*>(handles)->is_stopped;
    };
    done = 0;
    is_stopped = false;
    call("oidnSetFilterProgressMonitorFunction", filter.get(), monitor, this);
    std::future<void> running = std::async(std::launch::async, [this] {
      call("oidnExecuteFilter", filter.get());
      check();  // Each thread has errors of its own.
    });
    try {
      while (running.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
        poll(done);
    } catch (...) {
      is_stopped = true;
      throw;
    }
    running.get();
  }

  /// The buffer holds the pixels, and then the result.
  void fit(Size wanted) {
    if (std::exchange(size, wanted) == wanted) return;
    const size_t input_bytes = size.area() * sizeof(Pixel);
    if (size.area() > capacity) {
      buffer = make("Buffer", device.get(), input_bytes + size.area() * sizeof(Rgb));
      capacity = size.area();
    }
    const auto set_image = [&](const char* name, size_t offset, size_t stride) {
      call("oidnSetFilterImage", filter.get(), name, buffer.get(), int{oidn_float3},
           size_t{size.width}, size_t{size.height}, offset, stride, stride * size.width);
    };
    set_image("color", offsetof(Pixel, color), sizeof(Pixel));
    set_image("albedo", offsetof(Pixel, albedo), sizeof(Pixel));
    set_image("normal", offsetof(Pixel, normal), sizeof(Pixel));
    set_image("output", input_bytes, sizeof(Rgb));
    call("oidnCommitFilter", filter.get());
  }
};

Denoiser::Denoiser(bool may_use_gpu) : handles_(std::make_unique<Handles>()) {
  Handles& oidn = *handles_;
  oidn.device = oidn.make("Device", int{may_use_gpu ? oidn_default_device : oidn_cpu_device});
  if (oidn.call<int>("oidnGetDeviceInt", oidn.device.get(), "type") == oidn_cpu_device) {
    oidn.call("oidnSetDeviceInt", oidn.device.get(), "numThreads",
              tbb::this_task_arena::max_concurrency());
    // The threads are shared with the render.
    oidn.call("oidnSetDeviceBool", oidn.device.get(), "setAffinity", false);
  }
  oidn.call("oidnCommitDevice", oidn.device.get());
  oidn.check();
  oidn.filter = oidn.make("Filter", oidn.device.get(), "RT");
  oidn.call("oidnSetFilterBool", oidn.filter.get(), "hdr", true);
  // Or it would choose another exposure for each tile.
  oidn.call("oidnSetFilterFloat", oidn.filter.get(), "inputScale", 1.0F);
  oidn.check();
}

Denoiser::~Denoiser() = default;

std::vector<Rgb> Denoiser::filter(Size size, std::span<const Pixel> pixels,
                                  const std::function<void(double)>& poll) {
  Handles& oidn = *handles_;
  oidn.fit(size);
  std::vector<Rgb> result(pixels.size());
  oidn.call("oidnWriteBuffer", oidn.buffer.get(), size_t{0}, pixels.size_bytes(), pixels.data());
  oidn.execute(poll);
  oidn.call("oidnReadBuffer", oidn.buffer.get(), pixels.size_bytes(),
            std::span(result).size_bytes(), result.data());
  oidn.check();
  return result;
}

}  // namespace raykiln
