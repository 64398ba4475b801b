// Answers a FileJob from rows that are read twice, and writes its outputs as the rows go by.
#pragma once

#include "formats/input.hpp"
#include "kernels/streaming.hpp"
#include "large/file_job.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

struct RowSource {
  Pos shape;
  Index bytes_held;
  NextRow next;
  /// As RasterRows::rewind().
  std::function<bool()> rewind;
  std::function<Origin()> origin;
};

/// The bytes that a job has for itself and its source: its allowance, less what any run takes.
Index working_allowance(const FileOptions& options);

Report stream(const FileJob& job, const Input& input, const RowSource& source);

}  // namespace gridreach::detail
