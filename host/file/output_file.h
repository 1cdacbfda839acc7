#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace raykiln {

/// A file that appears whole or not at all: bytes go to a temporary file beside it, which `commit`
/// renames and the destructor otherwise removes. Streams are written to directly.
class OutputFile {
 public:
  /// Throws `InputError` if the path cannot be written.
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  static bool is_standard_output(const std::filesystem::path& path);

  /// Whether the path is standard output, a device or a pipe.
  static bool is_stream(const std::filesystem::path& path);

  /// Throws `MachineError` unless the disk has room for this many bytes.
  void require_space(uint64_t bytes) const;

  void write(std::string_view bytes);

  /// Not for streams.
  void seek(uint64_t offset);

  void commit();

 private:
  void open_temporary();
  [[noreturn]] void fail_to_open() const;
  [[noreturn]] void fail_to_write() const;

  std::filesystem::path path_;
  std::filesystem::path destination_;  // `path_` with its links followed, so that they survive.
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

}  // namespace raykiln
