#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace raykiln {

/// Makes an item each time that it is needed, so that a long list in a file is not held twice.
template <class Item>
struct LazyList {
  size_t size = 0;
  std::function<Item(size_t)> item;

  static LazyList of(std::vector<Item> items) {
    const auto kept = std::make_shared<const std::vector<Item>>(std::move(items));
    return {kept->size(), [kept](size_t index) { return (*kept)[index]; }};
  }
};

}  // namespace raykiln
