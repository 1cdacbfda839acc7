#pragma once

#include <sys/mman.h>

#include <memory>
#include <vector>

namespace raykiln {

/// Reserves room in pages of 2 MiB, if the system grants them. Filling it then takes far fewer page
/// faults, and reading it at random far fewer misses in the TLB.
template <class T, class Allocator>
void reserve_in_huge_pages(std::vector<T, Allocator>& items, size_t count) {
  constexpr size_t page = size_t{2} << 20;
  items.reserve(count);
  void* start = items.data();
  size_t bytes = count * sizeof(T);
  if (std::align(page, page, start, bytes) != nullptr)
    madvise(start, bytes / page * page, MADV_HUGEPAGE);
}

}  // namespace raykiln
