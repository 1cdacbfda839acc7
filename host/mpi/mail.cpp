#include "host/mpi/mail.h"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "host/file/source_file.h"
#include "host/input/error.h"

// MPI's default error handler ends the job, so its calls need no checks.

namespace raykiln {
namespace {

Seat seat_in(MPI_Comm group) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(group, &rank);
  MPI_Comm_size(group, &size);
  return {static_cast<uint32_t>(rank), static_cast<uint32_t>(size)};
}

}  // namespace

using namespace std::chrono_literals;

Mail::Mail(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) {
    MPI_Finalize();
    throw MachineError("this MPI library does not support threads");
  }
}

Mail::~Mail() { MPI_Finalize(); }

Seat Mail::seat_in_world() { return seat_in(MPI_COMM_WORLD); }

Seat Mail::seat_at(std::string_view hardware) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm alike = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_split(machine, static_cast<int>(digest_of(hardware) >> 33), 0, &alike);
  const Seat seat = seat_in(alike);
  MPI_Comm_free(&alike);
  MPI_Comm_free(&machine);
  return seat;
}

void Mail::send(int to, Topic topic, std::initializer_list<std::string_view> parts) {
  std::string body;
  for (const std::string_view part : parts) body += part;
  MPI_Send(body.data(), static_cast<int>(body.size()), MPI_BYTE, to, static_cast<int>(topic),
           MPI_COMM_WORLD);
}

std::optional<Letter> Mail::try_to_receive() {
  // Letters come in bursts, so the first pauses are short.
  constexpr int attempts = 50;
  auto pause = 10us;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    MPI_Status status{};
    int arrived = 0;
    // Open MPI looks at its queue before it fetches what has arrived.
    for (int look = 0; look < 2 && arrived == 0; ++look)
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived != 0) {
      int length = 0;
      MPI_Get_count(&status, MPI_BYTE, &length);
      Letter letter{status.MPI_SOURCE, static_cast<Topic>(status.MPI_TAG),
                    std::string(static_cast<size_t>(length), 0)};
      MPI_Recv(letter.body.data(), length, MPI_BYTE, letter.sender, status.MPI_TAG, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
      return letter;
    }
    std::this_thread::sleep_for(
        std::exchange(pause, std::min<std::chrono::microseconds>(2 * pause, 1ms)));
  }
  return {};
}

Letter Mail::receive() {
  while (true) {
    if (std::optional<Letter> letter = try_to_receive()) return std::move(*letter);
  }
}

}  // namespace raykiln
