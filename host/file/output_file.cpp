#include "host/file/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>
#include <thread>

#include "host/file/source_file.h"
#include "host/file/standard_streams.h"
#include "host/file/uninterrupted.h"
#include "host/input/error.h"
#include "host/system/stopwatch.h"

namespace raykiln {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

/// The open descriptor that a path such as /dev/stderr names, or -1. Following such a link instead
/// would replace the log that the descriptor is redirected to.
int named_descriptor(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  int descriptor = -1;
  if (path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd") {
    const std::string number = path.filename();
    std::from_chars(number.data(), number.data() + number.size(), descriptor);
  }
  return descriptor;
}

int open_for_writing(const fs::path& path, int flags = 0, mode_t mode = 0) {
  occupy_closed_standard_streams();
  return uninterrupted([&] { return open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode); });
}

/// Unlike `fs::canonical`, this also follows a link whose target does not exist yet.
fs::path follow_links(fs::path path) {
  for (std::error_code no_link;;) {
    const fs::path target = uninterrupted(no_link, [&] { return fs::read_symlink(path, no_link); });
    if (no_link) return path;
    path = path.parent_path() / target;
  }
}

fs::path temporary_for(const fs::path& destination) {
  return destination.parent_path() /
         fmt::format("raykiln-{:016x}.partial", digest_of(destination.filename().native()));
}

}  // namespace

fs::file_status status_of(const fs::path& path) {
  std::error_code unusable;
  return uninterrupted(unusable, [&] { return fs::status(path, unusable); });
}

void remove_file(const fs::path& path) {
  if (uninterrupted([&] { return unlink(path.c_str()); }) != 0 && errno != ENOENT)
    throw MachineError("{}: cannot remove: {}", path.string(), last_error());
}

void require_distinct(const fs::path& output, const fs::path& other) {
  std::error_code unusable;  // Opening the path reports it.
  const auto resolved = [&](const fs::path& path) {
    const int descriptor = named_descriptor(path);
    const fs::path whole = descriptor < 0 ? fs::absolute(path, unusable)
                                          : fs::path(fmt::format("/dev/fd/{}", descriptor));
    const fs::path real =
        uninterrupted(unusable, [&] { return fs::weakly_canonical(whole, unusable); });
    return unusable ? whole : real;
  };
  if (!output.empty() && resolved(output) != "/dev/null" && resolved(output) == resolved(other)) {
    throw InputError("{}: this command already uses that file; choose another name",
                     output.string());
  }
}

void require_disk_space(const fs::path& path, uint64_t bytes) {
  const fs::path folder = fs::absolute(follow_links(path)).parent_path();
  std::error_code unknown;
  const fs::space_info space = uninterrupted(unknown, [&] { return fs::space(folder, unknown); });
  // Some network and FUSE file systems report no size at all.
  if (!unknown && space.capacity > 0 && bytes > space.available)
    throw MachineError("{}: needs {} bytes, but the disk has {} free", path.string(), bytes,
                       space.available);
}

bool OutputFile::is_standard_output(const fs::path& path) {
  return named_descriptor(path) == STDOUT_FILENO;
}

bool OutputFile::is_stream(const fs::path& path) {
  return named_descriptor(path) >= 0 || fs::is_other(status_of(path));
}

void OutputFile::remove_leftover(const fs::path& path) {
  uninterrupted([&] { return unlink(temporary_for(path).c_str()); });
}

void OutputFile::refuse_folder(const fs::path& path) {
  if (fs::is_directory(status_of(path)) || !path.has_filename())
    throw InputError("{}: cannot write: expected the name of a file, not a folder", path.string());
}

OutputFile::OutputFile(fs::path path, const fs::path& model) : path_(std::move(path)) {
  if (const int named = named_descriptor(path_); named >= 0) {
    descriptor_ = fcntl(named, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  } else if (is_stream(path_)) {
    occupy_closed_standard_streams();
    descriptor_ =
        uninterrupted_unless_stopped([&] { return open(path_.c_str(), O_WRONLY | O_CLOEXEC); });
  } else {
    open_temporary(model);
  }
  if (descriptor_ < 0) fail_to_open();
}

OutputFile::OutputFile(fs::path path, uint64_t kept_bytes)
    : path_(std::move(path)), destination_(path_) {
  if (uninterrupted([&] { return truncate(path_.c_str(), static_cast<off_t>(kept_bytes)); }) == 0)
    descriptor_ = open_for_writing(path_);
  if (descriptor_ < 0) fail_to_open();
  seek(kept_bytes);
}

void OutputFile::open_temporary(const fs::path& model) {
  struct stat existing{};
  const bool exists = uninterrupted([&] { return stat(path_.c_str(), &existing); }) == 0;
  if (exists ? uninterrupted([&] { return access(path_.c_str(), W_OK); }) != 0 : errno != ENOENT)
    fail_to_open();
  refuse_folder(path_);
  destination_ = follow_links(path_);
  temporary_ = temporary_for(destination_);
  const bool has_model = uninterrupted([&] { return stat(model.c_str(), &existing); }) == 0;
  const mode_t mode = has_model ? existing.st_mode & 0777 : 0666;
  while (descriptor_ < 0) {
    int descriptor = open_for_writing(temporary_, O_CREAT | O_EXCL, mode);
    const bool is_new = descriptor >= 0;
    if (!is_new && errno == EEXIST)
      descriptor = open_for_writing(temporary_, O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) fail_to_open();
    const bool is_ours = lock_temporary(descriptor);
    if (is_ours && is_new) {
      descriptor_ = descriptor;
      break;
    }
    const bool stays = is_ours && uninterrupted([&] { return unlink(temporary_.c_str()); }) != 0;
    close(descriptor);
    if (stays) fail_to_open();
  }
  // Restores what the umask took. File systems without permissions refuse, which loses nothing.
  if (has_model) uninterrupted([&] { return fchmod(descriptor_, mode); });
}

/// False if the temporary's name passed to another file meanwhile.
bool OutputFile::lock_temporary(int descriptor) const {
  // A process that was just killed keeps its lock until its memory is freed.
  constexpr double patience_seconds = 2;
  const Stopwatch waiting;
  while (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && (errno == EWOULDBLOCK || errno == EINTR)) {
    if (waiting.seconds() > patience_seconds) {
      close(descriptor);
      throw InputError(
          "{}: another raykiln is writing this file; let it end, or choose another name",
          path_.string());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  struct stat opened{};
  struct stat named{};
  return uninterrupted([&] { return fstat(descriptor, &opened); }) == 0 &&
         uninterrupted([&] { return lstat(temporary_.c_str(), &named); }) == 0 &&
         opened.st_ino == named.st_ino;
}

OutputFile::~OutputFile() {
  // While it is still locked.
  if (!temporary_.empty()) uninterrupted([&] { return unlink(temporary_.c_str()); });
  close(descriptor_);
}

void OutputFile::require_space(uint64_t bytes) const {
  if (!destination_.empty()) require_disk_space(path_, bytes);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto call = [&] { return ::write(descriptor_, bytes.data(), bytes.size()); };
    const ssize_t written =
        destination_.empty() ? uninterrupted_unless_stopped(call) : uninterrupted(call);
    if (written < 0) fail_to_write();
    bytes.remove_prefix(static_cast<size_t>(written));
  }
}

void OutputFile::seek(uint64_t offset) {
  if (uninterrupted([&] { return lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET); }) < 0)
    fail_to_write();
}

void OutputFile::commit() {
  if (destination_.empty()) return;
  // Without the sync, a power cut could leave the new name on a file with no contents.
  if (uninterrupted([&] { return fsync(descriptor_); }) != 0) fail_to_write();
  if (!temporary_.empty() &&
      uninterrupted([&] { return std::rename(temporary_.c_str(), destination_.c_str()); }) != 0)
    fail_to_write();
  temporary_.clear();
}

void OutputFile::fail_to_open() const {
  if (errno == ENOSPC || errno == EDQUOT) fail_to_write();
  throw InputError("{}: cannot write: {}", path_.string(), last_error());
}

void OutputFile::fail_to_write() const {
  throw MachineError("{}: cannot write: {}", path_.string(), last_error());
}

}  // namespace raykiln
