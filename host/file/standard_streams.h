#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "host/file/uninterrupted.h"

namespace raykiln {

/// The next file to be opened would take a closed standard stream's number, and receive its text.
/// This fills each such place with a descriptor that fails as a closed one does.
inline void occupy_closed_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const int wrong_way = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
    if (fcntl(stream, F_GETFD) < 0) uninterrupted([&] { return open("/dev/null", wrong_way); });
  }
}

}  // namespace raykiln
