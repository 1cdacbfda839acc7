#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace raykiln {

/// Of no type if the path is unusable, which opening it then reports.
std::filesystem::file_status status_of(const std::filesystem::path& path);

/// If it exists. Throws `MachineError`.
void remove_file(const std::filesystem::path& path);

/// Throws `InputError` for an output that would replace another of the command's files.
void require_distinct(const std::filesystem::path& output, const std::filesystem::path& other);

/// Throws `MachineError` unless the disk where this file is to be has room for so many more bytes.
void require_disk_space(const std::filesystem::path& path, uint64_t bytes);

/// A file that appears whole or not at all: bytes go to a temporary file beside it, which `commit`
/// renames and the destructor otherwise removes. Streams are written to directly.
///
/// The temporary's name follows from the file's, and it is locked. So a second writer is refused,
/// and what `kill -9` left behind is replaced.
class OutputFile {
 public:
  /// Throws `InputError` if the path cannot be written.
  explicit OutputFile(const std::filesystem::path& path) : OutputFile(path, path) {}

  /// The same, with the permissions of `model` if that exists.
  OutputFile(std::filesystem::path path, const std::filesystem::path& model);

  /// Writes on in an existing file itself, which is first cut to this length.
  OutputFile(std::filesystem::path path, uint64_t kept_bytes);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  static bool is_standard_output(const std::filesystem::path& path);

  /// Whether the path is standard output, a device or a pipe.
  static bool is_stream(const std::filesystem::path& path);

  /// The temporary of a writer that was killed. None may be alive.
  static void remove_leftover(const std::filesystem::path& path);

  /// Throws `InputError` if the path names one.
  static void refuse_folder(const std::filesystem::path& path);

  /// Throws `MachineError` unless the disk has room for this many bytes.
  void require_space(uint64_t bytes) const;

  void write(std::string_view bytes);

  /// Not for streams.
  void seek(uint64_t offset);

  /// Puts the bytes so far on the disk, under the file's name. More may follow.
  void commit();

 private:
  void open_temporary(const std::filesystem::path& model);
  [[nodiscard]] bool lock_temporary(int descriptor) const;
  [[noreturn]] void fail_to_open() const;
  [[noreturn]] void fail_to_write() const;

  std::filesystem::path path_;
  std::filesystem::path destination_;  // `path_` with its links followed; empty for a stream.
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

}  // namespace raykiln
