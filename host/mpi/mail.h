#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

// All that raykiln uses of MPI. One thread at a time may call it.

namespace raykiln {

/// A follower sends `ready`, then `appetite` and `outcome` in turn, and at last `leaving`. The
/// leader answers each `appetite` at once, and sends nothing else.
enum class Topic : uint8_t { ready, appetite, outcome, leaving, task, wait, stop };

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

  [[nodiscard]] uint32_t rank() const { return static_cast<uint32_t>(world_.rank); }
  [[nodiscard]] uint32_t ranks() const { return static_cast<uint32_t>(world_.size); }
  [[nodiscard]] uint32_t local_rank() const { return static_cast<uint32_t>(machine_.rank); }
  [[nodiscard]] uint32_t local_ranks() const { return static_cast<uint32_t>(machine_.size); }

  static void send(int to, Topic topic, std::initializer_list<std::string_view> parts = {});

  /// Nothing if none came within some milliseconds. It sleeps where MPI would spin, as the core is
  /// wanted for rendering.
  static std::optional<Letter> try_to_receive();
  static Letter receive();

 private:
  struct Group {
    int rank = 0, size = 0;
  };

  Group world_, machine_;
};

}  // namespace raykiln
