#include "host/mpi/leader.h"

#include "host/cli/signals.h"
#include "host/render/worker_pool.h"

namespace raykiln {

uint32_t MpiLeader::muster(const Fingerprint& fingerprint) {
  uint32_t backends = 0;
  for (int ready = 0; ready < followers_;) {
    stop_if_asked();
    const std::optional<Letter> letter = Mail::try_to_receive();
    if (!letter) continue;
    if (letter->topic == Topic::leaving) mourn(*letter);
    if (letter->topic == Topic::request) {
      Mail::send(letter->sender, Topic::wait);
      continue;
    }
    std::string_view body = letter->body;
    backends += unpack<uint32_t>(body);
    if (const std::string differences = fingerprint.differences_of(body); !differences.empty())
      throw InputError("rank {} differs from rank 0: it has {}", letter->sender, differences);
    ++ready;
  }
  return backends;
}

void MpiLeader::relay(WorkerPool& pool) {
  while (!pool.is_dismissed()) {
    const std::optional<Letter> letter = Mail::try_to_receive();
    if (!letter) continue;
    std::string_view body = letter->body;
    if (letter->topic == Topic::leaving) mourn(*letter);
    if (letter->topic == Topic::outcome) {
      const auto paths = unpack<uint64_t>(body);
      const auto counters = unpack<Counters>(body);
      pool.deliver({FilmSpan::unpacked(body), paths, counters});
    } else if (const std::optional<Task> task = pool.try_to_take(unpack<WorkSize>(body))) {
      const FilmSpan earlier = task->earlier.loaded();
      Mail::send(letter->sender, Topic::task,
                 {packed(task->order), packed(task->counts.size()), packed_array(task->counts),
                  earlier.head(), earlier.bytes()});
    } else {
      Mail::send(letter->sender, Topic::wait);
    }
  }
}

void MpiLeader::dismiss() {
  while (followers_ > 0) {
    const Letter letter = Mail::receive();
    if (letter.topic == Topic::request) Mail::send(letter.sender, Topic::stop);
    if (letter.topic == Topic::leaving) --followers_;
  }
}

void MpiLeader::mourn(const Letter& letter) {
  --followers_;
  std::string_view message = letter.body;
  const auto cause = unpack<Error::Cause>(message);
  throw Error(cause, fmt::format("rank {}: {}", letter.sender, message));
}

}  // namespace raykiln
