// What the formats ask of the operating system: files that are read at any offset, and written whole or not at all.
// Failures throw InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gridreach::os {

class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// Empty for a pipe or a terminal, which only read_next() can read.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  /// Each returns the count of bytes read. For read_at() it is short only at the end; read_next() gives 0 there.
  std::size_t read_at(std::uint64_t offset, void* bytes, std::size_t count) const;
  std::size_t read_next(void* bytes, std::size_t count) const;

 private:
  std::string name_;
  int descriptor_;
  std::optional<std::uint64_t> size_;
};

/// Written beside its target, and renamed over it by commit(). Destroyed before that, it leaves nothing.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void write_at(std::uint64_t offset, std::string_view bytes);
  void append(std::string_view bytes) { write_at(size_, bytes); }
  /// Some file systems report a full disk only now. Close all outputs before committing the first.
  void close();
  void commit();

 private:
  std::string name_, target_, temporary_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// For programs: on a signal that ends the process, first remove the outputs that are not yet committed.
void clean_up_on_signals();

enum class Stream : std::uint8_t { out = 1, err = 2 };
struct Terminal {
  int columns, lines;
};
/// Nothing if the stream is a file or a pipe.
std::optional<Terminal> terminal(Stream stream);
/// Unbuffered.
void write_to(Stream stream, std::string_view text);

}  // namespace gridreach::os
