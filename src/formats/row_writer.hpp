// Writes a grid of results one row at a time. Every numeric output format implements this interface.
#pragma once

#include <functional>
#include <memory>

#include <optional>
#include "base/grid.hpp"
#include "base/words.hpp"
#include "formats/output_file.hpp"
#include "formats/sidecar.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

/// Stands for void in the formats that have a no-data value. No answer is ever this number.
inline constexpr int no_data_value = -9999;

struct OutputInfo {
  Index rows, cols;
  Grid::Type type;
  const Origin& origin;
  /// The number that marks a cell as not reached. A TIFF has no data there.
  std::optional<double> unreached{};
  /// Registers sidecar files to be written or removed together with the outputs. Throws InputError if an existing file
  /// conflicts with one.
  std::function<void(const SidecarList&)> set_sidecars{};
  /// The highest finite number, if the grid is a volume of real numbers.
  std::optional<double> highest{};
};

class RowWriter {
 public:
  RowWriter() = default;
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;
  virtual ~RowWriter() = default;

  /// `voids` may be null. Formats that have a no-data value write it in the void cells.
  virtual void write(const void* numbers, const Word* voids) = 0;
  virtual void finish() = 0;
};

/// For formats that are written sequentially. Bytes are buffered in `pending_` and written in large blocks.
class SequentialWriter : public RowWriter {
 public:
  SequentialWriter(OutputFile& file, const OutputInfo& info) : info_(info), file_(file) {}
  void write(const void* numbers, const Word* voids) final {
    append_row(numbers, voids);
    if (pending_.size() >= 1 << 18) SequentialWriter::finish();
  }
  void finish() override {
    file_.append(pending_);
    pending_.clear();
  }

 protected:
  virtual void append_row(const void* numbers, const Word* voids) = 0;
  /// A line of decimal numbers.
  void append_text(const void* numbers, const Word* voids, char separator) {
    with_numbers(info_.type, numbers, [&]<class T>(const T* row) {
      for (Index col = 0; col < info_.cols; ++col) {
        if (col > 0) pending_ += separator;
        append(pending_, voids != nullptr && test_bit(voids, col) ? T{no_data_value} : row[col]);
      }
    });
    pending_ += '\n';
  }

  OutputInfo info_;
  std::string pending_;
  OutputFile& file_;
};

}  // namespace gridreach::detail
