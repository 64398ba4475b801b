#include "label/wall_scan.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/pack.hpp"

namespace gridreach::detail {

Index count_walls(const Planes& planes) {
  return planes.rows * planes.cols - count_bits(planes.not_wall, planes.rows * planes.words);
}

Index count_allowed_walls(const Planes& planes) {
  Index count = 0;
  for (Index word = 0; word < planes.rows * planes.words; ++word)
    count += std::popcount(planes.allowed[word] & ~planes.not_wall[word]);
  return count;
}

Index joined_size(const RegionSet& regions) {
  Index joined = 1;
  for (const Region& region : regions) joined += region.size;
  return joined;
}

UInt128 gain(const RegionSet& regions) {
  const auto square = [](Index size) { return static_cast<UInt128>(size) * static_cast<UInt128>(size); };
  UInt128 rise = square(joined_size(regions));
  for (const Region& region : regions) rise -= square(region.size);
  return rise;
}

Grid::Type score_type(Score score, Index cells) {
  if (score == Score::joined) return cell_type(cells);
  return cells - 1 <= max_int32_cells ? Grid::Type::int64 : Grid::Type::float64;
}

WallScan::WallScan(const FinishedPiece& piece, Neighbourhood neighbourhood, const WallLinks& links)
    : piece_(piece),
      planes_(piece.piece.planes()),
      neighbourhood_(neighbourhood),
      links_(links),
      vectors_(!planes_.has_pipes() && links.empty()),
      stride_(planes_.words * 64 + 32),
      rows_(8 * stride_ + 16),
      walls_(planes_.words) {
  number_regions();
  id_painter_.emplace(piece.piece, [&](LocalId region) { return id_of_[region]; });
  if (vectors_)
    size_painter_.emplace(piece.piece,
                          [&](LocalId region) { return std::min<Index>(piece.region(region).size, size_cap_); });
  // Rows start on a cache line, with room for column -1 before them.
  first_row_ = rows_.data() + 16 - reinterpret_cast<std::uintptr_t>(rows_.data()) / 4 % 16;
  load(-1);
  load(0);
}

void WallScan::number_regions() {
  by_id_ = piece_.regions();
  id_of_.resize(by_id_.size());
  std::iota(id_of_.begin(), id_of_.end(), 0);
  std::unordered_map<Index, std::int32_t> id_of_label{{0, 0}};
  for (const MergeOutcome::Part& part : piece_.outcome.parts) {
    id_of_[part.region] = id_of_label.try_emplace(part.whole.label, part.region).first->second;
  }
  for (int side = 0; side < 4; ++side) {
    for (const Region& region : piece_.outcome.halo[side]) {
      const auto [entry, added] = id_of_label.try_emplace(region.label, by_id_.size());
      if (added) by_id_.push_back(region);
      halo_ids_[side].push_back(entry->second);
    }
  }
  Index total = 1;
  for (std::size_t id = 0; id < by_id_.size(); ++id) {
    if (id >= id_of_.size() || static_cast<std::size_t>(id_of_[id]) == id) total += by_id_[id].size;
  }
  if (total > max_int32_cells) size_cap_ = static_cast<std::int32_t>(std::max<Index>(max_int32_cells / 8, 1));
}

// Loads `row` as the row below the current one. Rows are painted in pairs, so four rows of ids and four of sizes are
// kept.
void WallScan::load(Index row) {
  std::int32_t* ids = first_row_ + (row & 3) * stride_;
  std::int32_t* sizes = ids + 4 * stride_;
  id_row_ = {id_row_[1], id_row_[2], ids};
  size_row_ = {size_row_[1], size_row_[2], sizes};
  const auto put = [&](Index col, const std::vector<std::int32_t>& halo, Index index) {
    ids[col] = halo.empty() ? 0 : halo[index];
    sizes[col] = static_cast<std::int32_t>(std::min<Index>(by_id_[ids[col]].size, size_cap_));
  };
  if (row < 0 || row == planes_.rows) {
    for (Index col = -1; col <= planes_.cols; ++col) put(col, halo_ids_[row < 0 ? kNorth : kSouth], col + 1);
    return;
  }
  if (row % 2 == 0) {
    const Index count = std::min<Index>(2, planes_.rows - row);
    if (id_painter_) id_painter_->paint(row, count, row > 0 ? id_row_[1] : nullptr, ids, stride_);
    if (size_painter_) size_painter_->paint(row, count, row > 0 ? size_row_[1] : nullptr, sizes, stride_);
  }
  put(-1, halo_ids_[kWest], row);
  put(planes_.cols, halo_ids_[kEast], row);
}

bool WallScan::next_row() {
  if (++row_ == planes_.rows) return false;
  load(row_ + 1);
  const Word* not_wall = planes_.not_wall + row_ * planes_.words;
  for (Index w = 0; w < planes_.words; ++w) walls_[w] = ~not_wall[w];
  walls_.back() &= last_word_mask(planes_.cols);
  for (Index w = 0; planes_.allowed != nullptr && w < planes_.words; ++w)
    walls_[w] &= planes_.allowed[row_ * planes_.words + w];
  return true;
}

RowsAround WallScan::rows() const {
  return {{id_row_[0], id_row_[1], id_row_[2]}, {size_row_[0], size_row_[1], size_row_[2]}};
}

// Only maps in memory have pipes, so the planes can be read just outside the strip for an open cell of the halo.
bool WallScan::opens_toward_wall(Index col, int direction) const {
  const Pos at = beside({row_, col}, direction);
  const Word* plane = direction < 4 ? planes_.side[opposite(direction)] : planes_.full;
  return test_bit(plane + at.row * planes_.words, at.col);
}

const RegionSet& WallScan::around(Index col) {
  around_.clear();
  const auto add = [&](const Region& region) {
    const auto place = std::ranges::find_if(around_, [&](const Region& other) { return other.label >= region.label; });
    if (place == around_.end() || place->label != region.label) around_.insert(place, region);
  };
  std::int32_t last = 0;
  neighbourhood_.for_each_direction([&](int direction) {
    const std::int32_t id = id_row_[1 + offsets[direction].row][col + offsets[direction].col];
    if (id == 0 || id == last || (planes_.has_pipes() && !opens_toward_wall(col, direction))) return;
    add(by_id_[last = id]);
  });
  if (!links_.empty()) {
    for (auto [link, end] = links_.equal_range(position(col)); link != end; ++link) add(link->second);
  }
  return around_;
}

template <class T>
void WallScan::write_joined(T* cells) {
  if constexpr (sizeof(T) == 4) {
    if (vectors_ && size_cap_ == INT32_MAX)
      return sum_around_walls(rows(), walls_.data(), planes_.cols, neighbourhood_, cells);
  }
  if (vectors_) {
    sums_.resize(planes_.cols);
    sum_around_walls(rows(), walls_.data(), planes_.cols, neighbourhood_, sums_.data());
    std::ranges::copy(sums_, cells);
  } else {
    std::fill_n(cells, planes_.cols, 0);
  }
  for_each_wall([&](Index col) {
    if (!vectors_ || cells[col] > size_cap_) cells[col] = static_cast<T>(joined_size(around(col)));
  });
}

template <class T>
void WallScan::write_gain(T* cells) {
  std::fill_n(cells, planes_.cols, 0);
  for_each_wall([&](Index col) { cells[col] = static_cast<T>(gain(around(col))); });
}

void WallScan::write(Score score, Grid::Type type, void* cells) {
  if (type == Grid::Type::int32) return write_joined(static_cast<std::int32_t*>(cells));
  if (type == Grid::Type::float64) return write_gain(static_cast<double*>(cells));
  auto* const wide = static_cast<std::int64_t*>(cells);
  score == Score::joined ? write_joined(wide) : write_gain(wide);
}

void WallScan::drop_weaker(Index joined, UInt128 gain) {
  if (!vectors_) return;
  const auto least_joined = static_cast<std::int32_t>(std::min<Index>(joined, INT32_MAX));
  drop_weak_walls(rows(), planes_.words, neighbourhood_, {least_joined, static_cast<float>(gain), size_cap_},
                  walls_.data());
}

Index WallScan::take_lone_walls() {
  return vectors_ ? take_walls_of(lone_id_, rows(), planes_.words, neighbourhood_, walls_.data()) : 0;
}

}  // namespace gridreach::detail
