#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <string_view>
#include <type_traits>
#include <vector>

namespace raykiln {

/// Cuts `rows` into runs, gives them to `encode` in parallel, and its results to `write` in order.
template <class Encode, class Write>
void encode_runs(std::string_view rows, size_t run_bytes, Encode encode, Write write) {
  if (rows.size() <= run_bytes) {  // Not worth waking a thread for.
    write(encode(rows));
    return;
  }
  // Only numbers travel down the pipeline, which leaks what waits in it when a stage throws.
  std::vector<std::invoke_result_t<Encode, std::string_view>> results(
      size_t{2} * tbb::this_task_arena::max_concurrency());
  size_t runs_started = 0;
  const auto start_run = [&](tbb::flow_control& control) {
    if (runs_started * run_bytes >= rows.size()) control.stop();
    return runs_started++;
  };
  const auto encode_run = [&](size_t run) {
    results[run % results.size()] = encode(rows.substr(run * run_bytes, run_bytes));
    return run;
  };
  const auto write_run = [&](size_t run) { write(std::move(results[run % results.size()])); };
  using enum tbb::filter_mode;
  tbb::parallel_pipeline(results.size(),
                         tbb::make_filter<void, size_t>(serial_in_order, start_run) &
                             tbb::make_filter<size_t, size_t>(parallel, encode_run) &
                             tbb::make_filter<size_t, void>(serial_in_order, write_run));
}

}  // namespace raykiln
