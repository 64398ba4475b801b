// A set of output files that are all written, or none of them.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "formats/row_writer.hpp"

namespace gridreach::detail {

/// Throws UsageError if the file's extension is not a supported output format. Call it before starting the work.
/// `has_line` allows a vector file.
void require_output_format(const std::filesystem::path& file, bool has_line);
/// Throws UsageError unless a volume's answer can be written to these. `table` may be empty.
void require_formats_for_volume(std::span<const std::filesystem::path> files, const std::filesystem::path& table);
/// Returns whether it is neither a picture nor a vector file.
bool holds_grid(const std::filesystem::path& file);

enum class PictureFormat : std::uint8_t { none, png, page };
PictureFormat picture_format(const std::filesystem::path& file);

/// A sidecar file is replaced or removed only if its output existed before, and no other file could own it. If one that
/// must stay would describe the output wrongly, InputError is thrown and nothing is written.
class Outputs {
 public:
  /// `files` and `table` are all the outputs that the user named; `table` may be empty. write_row() writes to each of
  /// `files` that holds a grid. Rejects a file that is one of the map's inputs.
  Outputs(std::span<const std::filesystem::path> files, const std::filesystem::path& table, OutputInfo info);

  /// Opens a picture or the table, which the caller then writes.
  OutputFile& open(const std::filesystem::path& file);
  void set_sidecars(const SidecarList& files);
  void write_row(const void* numbers, const Word* voids);
  void commit();

  [[nodiscard]] bool is_open(const std::filesystem::path& file) const;

 private:
  [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
  void set_sidecar(const Sidecar& side);

  const Origin& origin_;
  std::vector<std::filesystem::path> named_, stale_, wanted_;
  std::deque<OutputFile> files_;
  std::vector<std::unique_ptr<RowWriter>> writers_;
};

}  // namespace gridreach::detail
