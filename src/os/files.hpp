// The file operations that each platform implements. Every failure throws std::system_error. A read or write may be
// partial. If a signal interrupts it before the first byte, it fails with std::errc::interrupted, so that the caller
// can choose to stop.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gridreach::os {

class File {
 public:
  enum class Mode : std::uint8_t {
    read,
    standard_input,  ///< the path is not used
    create,          ///< to write and read back; std::errc::file_exists if the name is taken
  };
  File(const std::filesystem::path& path, Mode mode);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// Empty for a pipe or a terminal, which only read_next() can read.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// Each returns the number of bytes transferred. A read returns 0 at the end of the file.
  std::size_t read_at(std::uint64_t offset, void* bytes, std::size_t count) const;
  std::size_t read_next(void* bytes, std::size_t count) const;
  [[nodiscard]] std::size_t write_at(std::uint64_t offset, std::string_view bytes) const;
  /// Some file systems report a full disk only now. A second call does nothing.
  void close();

 private:
  std::intptr_t handle_;
};

/// A path for the file that standard input is redirected from, so that it can be compared with output paths.
std::filesystem::path standard_input_path();

/// Fails unless this process may write to the file.
void require_writable(const std::filesystem::path& path);

/// Distinguishes this process's temporary files from those of other processes.
std::int64_t process_id();

/// While this object exists, a signal that ends the program first removes the file. See clean_up_on_signals().
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const std::filesystem::path& path);
  ~RemovedOnSignal();
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

 private:
  std::filesystem::path path_;
};

/// A program calls this once. A library must never call it.
void clean_up_on_signals();

}  // namespace gridreach::os
