#include "host/backend/reference.h"

#include <tbb/parallel_for.h>

#include <functional>
#include <numeric>

#include "host/backend/flatten.h"
#include "host/backend/host_backend.h"

namespace raykiln {
namespace {

class ReferenceBackend final : public HostBackend {
 public:
  ReferenceBackend(const Scene& scene, const Tuning& tuning)
      : scene_(flatten_for_kernel(scene, tuning.leaf_size)), schedule_(tuning.schedule) {}

 private:
  Counters trace(const Launch& launch, std::span<GroupSum> sums) override {
    const Kernel kernel{view_of(scene_), launch, schedule_, sums.data()};
    tbb::parallel_for(0U, kernel.threads(), [&](uint32_t thread) { run(kernel, thread); });
    return std::transform_reduce(sums.begin(), sums.end(), Counters{}, std::plus(),
                                 std::mem_fn(&GroupSum::counters));
  }

  /// Inlined whole, as on the GPU, so that the baseline for timings is a fair one.
  [[gnu::flatten]] static void run(const Kernel& kernel, uint32_t thread) {
    kernel.run(thread, Unanimous{});
  }

  HostScene scene_;
  KernelSchedule schedule_;
};

}  // namespace

std::unique_ptr<Backend> make_reference_backend(const Scene& scene, const Tuning& tuning) {
  return std::make_unique<ReferenceBackend>(scene, tuning);
}

}  // namespace raykiln
