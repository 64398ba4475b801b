// Arrays as NumPy lays them out, in memory or in a file.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "formats/raster.hpp"

namespace gridreach::detail {

/// How one number is stored.
struct ElementType {
  Sample sample;     ///< what it is read as
  std::size_t size;  ///< 2 with Sample::f32 is a half float
  bool swapped;      ///< in the other byte order
  bool is_boolean = false;

  [[nodiscard]] bool is_half() const { return sample == Sample::f32 && size == 2; }
  /// From NumPy's type string, such as "<f4" or "|b1"; nothing for types that are not real numbers.
  static std::optional<ElementType> from_numpy(std::string_view text);
};

struct ArrayView {
  const std::byte* first;
  Index rows, cols;
  Index row_stride, col_stride;  ///< in bytes; any sign, or 0
  ElementType type;
};

/// The end of the error message for an array of this shape, or nothing if it has two dimensions.
std::optional<std::string> shape_fault(const std::vector<Index>& shape);
/// The same for a type string that from_numpy() rejected.
std::string type_fault(std::string_view type);

/// Gives contiguous rows straight from the array's memory, and gathers others into a buffer.
class ArrayRaster : public Raster {
 public:
  explicit ArrayRaster(const ArrayView& view);
  RasterRow next_row() override;

 private:
  void gather_band();
  ArrayView view_;
  Index row_ = 0;
  Index band_rows_ = 0;  // 0 if rows need no gathering
  Index row_bytes_;
  Buffer<std::byte> band_;
};

}  // namespace gridreach::detail
