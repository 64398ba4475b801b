#include "base/grid.hpp"

#include <cmath>

#include "base/words.hpp"

namespace gridreach {

std::int64_t Grid::at(Pos at) const {
  if (at.row < 0 || at.row >= rows_ || at.col < 0 || at.col >= cols_) {
    throw UsageError(detail::cat("position ", at, " is off a grid of ", rows_, " x ", cols_));
  }
  const Index cell = at.row * cols_ + at.col;
  if (type_ == Type::int32) return values<std::int32_t>()[cell];
  if (type_ == Type::int64) return values<std::int64_t>()[cell];
  const double number = values<double>()[cell];
  if (!std::isfinite(number) || number != std::floor(number))
    throw UsageError(
        detail::cat("the number at ", at, " is ", number, ", which is not whole; read it from values<double>()"));
  return number >= 0x1p63 ? INT64_MAX : static_cast<std::int64_t>(number);
}

}  // namespace gridreach
