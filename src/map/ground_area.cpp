#include "map/ground_area.hpp"
#include <algorithm>
#include <cmath>
#include "base/grid.hpp"
#include "base/notify.hpp"
#include "base/pack.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

GroundArea::GroundArea(const Georeference& georeference)
    : transform_(georeference.transform),
      globe_(Globe::under(georeference)),
      cell_area_(georeference.cell_area()),
      unit_area_(georeference.metres_per_unit() * georeference.metres_per_unit()) {
  // This happens if a map in metres is wrongly labelled as being in degrees.
  if (georeference.unit == "degree" && std::abs(georeference.centre({0, 0}).y) > 90.001) globe_.reset();
  if (unit_area_ == 0 || stretches_toward_poles(georeference)) unit_area_ = NAN;
}

// A rotated cell is approximated by the upright cell of equal area whose latitudes have the same mean and variance.
GroundArea::Sum GroundArea::of_cell(Pos at) const {
  const auto& t = transform_;
  const double y = t[3] + t[4] * (static_cast<double>(at.col) + 0.5) + t[5] * (static_cast<double>(at.row) + 0.5);
  const double height = std::hypot(t[4], t[5]);
  const double area = globe_.value().area(y, cell_area_ / height, height);
  return area > 0 ? static_cast<Sum>(std::min(area * 0x1p60, 0x1p120)) : 0;
}

GroundArea::Sum GroundArea::of_row(Pos first, Index cols, const Word* left_out) const {
  const auto area = along(first.row);
  if (left_out == nullptr) return area(first.col, cols);
  if (transform_[4] == 0) return area(first.col, cols - count_bits(left_out, words_for(cols)));
  Sum sum = 0;
  for (Index col = 0; col < cols; ++col) sum += test_bit(left_out, col) ? 0 : area(first.col + col, 1);
  return sum;
}

double GroundArea::square_metres(Index cells, Sum sum) const {
  return varies() ? detail::square_metres(sum) : static_cast<double>(cells) * cell_area_ * unit_area_;
}

std::optional<GroundArea> true_areas(const std::optional<Georeference>& georeference) {
  if (!georeference || georeference->per == Per::cell) return std::nullopt;
  const GroundArea area(*georeference);
  return area.varies() ? std::optional(area) : std::nullopt;
}

GroundArea::Sum area_reached(const Map& map, const Grid& numbers) {
  const std::optional<GroundArea> area = true_areas(origin_of(map).georeference);
  if (!area) return 0;
  GroundArea::Sum sum = 0;
  std::vector<std::uint8_t> is_left_out(map.cols());
  std::vector<Word> left_out(words_for(map.cols()));
  for (Index row = 0; row < map.rows(); ++row) {
    note_work(map.cols());
    with_numbers(numbers.type(), row_of(numbers, row), [&](const auto* first) {
      std::transform(first, first + map.cols(), is_left_out.begin(),
                     [](auto number) { return number < 0 || static_cast<double>(number) == HUGE_VAL; });
    });
    pack_any(is_left_out.data(), map.cols(), 1, left_out.data());
    sum += area->of_row({row, 0}, map.cols(), left_out.data());
  }
  return sum;
}

void warn_of_ground_area(const Georeference& georeference, const std::string& about) {
  if (!std::isnan(GroundArea(georeference).square_metres(1, 0))) return;
  if (georeference.unit == "degree") {
    warn(
        about +
        "its system is in degrees, but it lies past a pole, so the table's area_m2 is empty; is that its real system?");
  } else if (stretches_toward_poles(georeference)) {
    warn(about +
         "its projection distorts areas toward the poles, so the table's area_m2 is empty; "
         "reproject it to degrees or to an equal-area system");
  } else {
    warn(about + "the unit of its coordinates is not known, so the table's area_m2 is empty; area is in that unit");
  }
}

}  // namespace gridreach::detail
