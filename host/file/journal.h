#pragma once

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "host/file/output_file.h"

// A file that only grows: a signature, then records. Each has its length and a checksum, so a crash
// can spoil only the last.

namespace raykiln {

class JournalReader {
 public:
  /// The bytes before each record's own.
  static constexpr size_t overhead = 16;

  /// Throws `InputError` if the file cannot be read.
  explicit JournalReader(const std::filesystem::path& path);

  /// The file's first bytes: this many, unless it is shorter.
  std::string signature(size_t length);

  /// Nothing at the end, or at a record that is cut short or damaged.
  std::optional<std::string> next();

  /// Some bytes of a record that was read. Any thread may call it, once `next` is done with.
  std::string read_at(uint64_t offset, size_t count);

  /// Up to the end of the last good record.
  [[nodiscard]] uint64_t sound_bytes() const { return sound_bytes_; }
  [[nodiscard]] uint64_t unsound_bytes() const { return size_ - sound_bytes_; }

 private:
  std::string read(uint64_t count);

  std::filesystem::path path_;
  std::mutex mutex_;
  std::ifstream file_;
  uint64_t size_ = 0;
  uint64_t sound_bytes_ = 0;
};

class JournalWriter {
 public:
  /// A new file, which appears at the first `sync`, with the permissions of `model`.
  JournalWriter(const std::filesystem::path& path, const std::filesystem::path& model,
                std::string_view signature)
      : file_(path, model), waiting_(signature) {}

  /// Carries on from the end of what was read.
  JournalWriter(const std::filesystem::path& path, const JournalReader& reader)
      : file_(path, reader.sound_bytes()), written_(reader.sound_bytes()) {}

  /// Adds one record. After a failed write, the next call tries those bytes again.
  void append(std::initializer_list<std::string_view> parts);

  /// Once this returns, the records so far survive a crash.
  void sync();

 private:
  void flush();

  OutputFile file_;
  uint64_t written_ = 0;
  std::string waiting_;
};

}  // namespace raykiln
