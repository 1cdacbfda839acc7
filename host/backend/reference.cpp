#include "host/backend/reference.h"

#include <tbb/parallel_for.h>

#include <functional>
#include <numeric>

#include "host/backend/flatten.h"
#include "host/backend/host_backend.h"

namespace raykiln {
namespace {

/// Inlined whole, as on the GPU, so that the baseline for timings is a fair one.
template <class Tracer>
RAYKILN_OUT_OF_LINE void run_thread(const Kernel& kernel, uint32_t thread) {
  kernel.run<Tracer>(thread, Unanimous{});
}

class ReferenceBackend final : public HostBackend {
 public:
  ReferenceBackend(SceneDescription scene, const Tuning& tuning)
      : scene_(flatten_for_kernel(std::move(scene), tuning)), schedule_(tuning.schedule) {}

 private:
  Counters trace_groups(const Launch& launch, std::span<GroupSum> sums) override {
    const Kernel kernel{view_of(scene_), launch, schedule_, sums.data()};
    run_on_host(kernel, kernel.threads());
    return std::transform_reduce(sums.begin(), sums.end(), Counters{}, std::plus(),
                                 std::mem_fn(&GroupSum::counters));
  }

  HostScene scene_;
  KernelSchedule schedule_;
};

}  // namespace

void run_on_host(const Kernel& kernel, uint32_t threads) {
  Tracers::visit(kernel.tracer(), [&]<class Tracer>() {
    tbb::parallel_for(0U, threads, [&](uint32_t thread) { run_thread<Tracer>(kernel, thread); });
  });
}

std::unique_ptr<Backend> make_reference_backend(SceneDescription scene, const Tuning& tuning) {
  return std::make_unique<ReferenceBackend>(std::move(scene), tuning);
}

}  // namespace raykiln
