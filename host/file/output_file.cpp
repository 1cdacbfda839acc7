#include "host/file/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <random>
#include <system_error>

#include "host/error.h"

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

/// Unlike `fs::canonical`, this also follows a link whose target does not exist yet.
fs::path follow_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

}  // namespace

bool OutputFile::is_standard_output(const fs::path& path) {
  return named_descriptor(path) == STDOUT_FILENO;
}

bool OutputFile::is_stream(const fs::path& path) {
  std::error_code unreadable;  // Opening the path reports it.
  return named_descriptor(path) >= 0 || fs::is_other(fs::status(path, unreadable));
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (const int named = named_descriptor(path_); named >= 0) {
    descriptor_ = dup(named);
  } else if (is_stream(path_)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    open_temporary();
  }
  if (descriptor_ < 0) fail_to_open();
}

void OutputFile::open_temporary() {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (exists ? access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail_to_open();
  if (S_ISDIR(existing.st_mode) || !path_.has_filename()) {
    throw InputError("{}: cannot write: expected the name of a file, not a folder", path_.string());
  }
  destination_ = follow_links(path_);
  temporary_ =
      destination_.parent_path() / fmt::format("raykiln-{:08x}.partial", std::random_device()());
  const mode_t mode = exists ? existing.st_mode & 0777 : 0666;
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  // Restores what the umask took. File systems without permissions refuse, which loses nothing.
  if (exists && descriptor_ >= 0) fchmod(descriptor_, mode);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::require_space(uint64_t bytes) const {
  if (temporary_.empty()) return;
  const fs::space_info space = fs::space(temporary_);
  // Some network and FUSE file systems report no size at all.
  if (space.capacity > 0 && bytes > space.available) {
    throw MachineError("{}: needs {} bytes, but the disk has {} free", path_.string(), bytes,
                       space.available);
  }
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail_to_write();
    bytes.remove_prefix(static_cast<size_t>(written));
  }
}

void OutputFile::seek(uint64_t offset) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail_to_write();
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  // Without the sync, a power cut could leave the new name on a file with no contents.
  if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
    fail_to_write();
  }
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
