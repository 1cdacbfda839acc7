#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "host/render/cluster.h"

// All that raykiln uses of MPI. One thread at a time may call it.

namespace raykiln {

/// A follower sends `ready`, then `request` and `outcome` in turn, and at last `leaving`. The
/// leader answers each `request` at once, and sends nothing else.
enum class Topic : uint8_t { ready, request, outcome, leaving, task, wait, stop };

struct Letter {
  int sender;
  Topic topic;
  std::string body;
};

/// MPI, from its start to its end.
class Mail {
 public:
  Mail(int& argc, char**& argv);
  Mail(const Mail&) = delete;
  Mail& operator=(const Mail&) = delete;
  ~Mail();

  static Seat seat_in_world();

  /// Among this machine's ranks that pass the same `hardware`. All ranks must call it together.
  static Seat seat_at(std::string_view hardware);

  static void send(int to, Topic topic, std::initializer_list<std::string_view> parts = {});

  /// Nothing if none came within some milliseconds. It sleeps where MPI would spin, as the core is
  /// wanted for rendering.
  static std::optional<Letter> try_to_receive();
  static Letter receive();
};

}  // namespace raykiln
