#pragma once

#include "host/input/error.h"

namespace raykiln {

/// Runs `action`, and hands any complaint about its input to `place.fail`, which says where the
/// input came from and throws.
template <class Place, class Action>
auto located(const Place& place, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    place.fail(error.what());
  }
}

}  // namespace raykiln
