// An output file that is written atomically: completely or not at all.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "os/files.hpp"

namespace gridreach::detail {

/// Writes to a temporary file in the target's folder, which commit() renames to the target. If the object is destroyed
/// before commit(), no file is left. Failures throw InputError.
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
  /// Up to `count` bytes of what has been written.
  [[nodiscard]] std::string read_back(std::uint64_t offset, std::size_t count) const;
  /// Some file systems report a full disk only on closing, so close all outputs before committing the first.
  void close();
  void commit();

 private:
  void create_temporary();

  std::string name_;
  std::filesystem::path target_, temporary_;
  std::optional<os::RemovedOnSignal> removal_;
  std::optional<os::File> file_;
  std::uint64_t size_ = 0;
};

/// Throws if an OutputFile could not be created at this path. Call it before long work. It leaves no file behind.
void require_can_write(const std::filesystem::path& path);

}  // namespace gridreach::detail
