#include "host/file/journal.h"

#include <cerrno>
#include <system_error>

#include "host/file/packing.h"
#include "host/file/source_file.h"
#include "host/file/uninterrupted.h"

namespace raykiln {
namespace {

struct RecordHead {
  uint64_t length;
  uint64_t digest;
};
static_assert(sizeof(RecordHead) == JournalReader::overhead);

}  // namespace

JournalReader::JournalReader(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  size_ = uninterrupted(error, [&] { return std::filesystem::file_size(path, error); });
  if (error) throw InputError("cannot read: {}", error.message());
  uninterrupted([&] {
    file_.open(path, std::ios::binary);
    return file_.is_open() ? 0 : -1;
  });
  if (!file_) throw InputError("cannot read: {}", std::generic_category().message(errno));
}

std::string JournalReader::signature(size_t length) {
  std::string bytes = read(std::min<uint64_t>(length, size_));
  sound_bytes_ = bytes.size();
  return bytes;
}

std::optional<std::string> JournalReader::next() {
  if (unsound_bytes() < sizeof(RecordHead)) return {};
  const std::string head_bytes = read(sizeof(RecordHead));
  std::string_view rest = head_bytes;
  const auto head = unpack<RecordHead>(rest);
  // A damaged length must not take the whole of a huge file into memory.
  constexpr uint64_t longest = 1 << 28;
  if (head.length > std::min(unsound_bytes() - sizeof head, longest)) return {};
  std::string record = read(head.length);
  if (digest_of(record) != head.digest) return {};
  sound_bytes_ += sizeof head + head.length;
  return record;
}

std::string JournalReader::read_at(uint64_t offset, size_t count) {
  const std::scoped_lock lock(mutex_);
  file_.seekg(static_cast<std::streamoff>(offset));
  return read(count);
}

/// A disk's failure is no tear: taking it for one would cut off all that follows.
std::string JournalReader::read(uint64_t count) {
  std::string bytes(count, 0);
  if (!file_.read(bytes.data(), std::ssize(bytes)))
    throw MachineError("{}: cannot read: {}", path_.string(),
                       std::generic_category().message(errno));
  return bytes;
}

void JournalWriter::append(std::initializer_list<std::string_view> parts) {
  const size_t start = waiting_.size();
  waiting_.append(sizeof(RecordHead), 0);
  for (const std::string_view part : parts) waiting_ += part;
  const std::string_view record = std::string_view(waiting_).substr(start + sizeof(RecordHead));
  const RecordHead head{record.size(), digest_of(record)};
  waiting_.replace(start, sizeof head, packed(head));

  // A small render never touches the disk.
  constexpr size_t most_waiting = 8 << 20;
  if (waiting_.size() > most_waiting) flush();
}

void JournalWriter::sync() {
  flush();
  file_.commit();
}

void JournalWriter::flush() {
  file_.seek(written_);
  file_.write(waiting_);
  written_ += waiting_.size();
  waiting_.clear();
}

}  // namespace raykiln
