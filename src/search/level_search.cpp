#include "search/level_search.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/allowance.hpp"
#include "base/notify.hpp"
#include "map/directions.hpp"

namespace gridreach::detail {
namespace {

constexpr std::uint32_t ground_bits = 3, break_unit = 4;

int count_of(std::uint8_t directions) { return static_cast<int>(0x4332322132212110 >> (4 * directions) & 15); }

Index count_of_eight(const std::uint8_t* directions) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, directions, sizeof bits);
  bits -= bits >> 1 & 0x0505050505050505;
  return static_cast<Index>(((bits & 0x0303030303030303) + (bits >> 2 & 0x0303030303030303)) * 0x0101010101010101 >>
                            56);
}

}  // namespace

Index LevelSearch::way(int direction) const { return offsets[direction].row * width_ + offsets[direction].col; }

// Returns the size of the next level.
std::size_t LevelSearch::step(const State* level, std::size_t count, State* next) {
  std::uint8_t* const cells = cells_.data();
  std::uint8_t* const children = children_.get() + std::exchange(stepped_, stepped_ + count);
  const std::array ways{way(kNorth), way(kEast), way(kSouth), way(kWest)};
  std::size_t found = 0;
  std::uint32_t met = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const State from = level[i];
    unsigned directions = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; ++direction) {
      const auto to = static_cast<std::uint32_t>(from.cell + ways[direction]);
      const std::uint32_t there = cells[to];
      const std::uint32_t left = from.left - (there & wall) * break_unit;
      if (there >= left) continue;
      cells[to] = static_cast<std::uint8_t>(left | (there & ground_bits));
      next[found++] = {to, left};
      met |= there;
      directions |= 1U << direction;
    }
    children[i] = static_cast<std::uint8_t>(directions);
  }
  has_met_goal_ = (met & goal) != 0;
  return found;
}

void LevelSearch::make_room(std::size_t states) {
  Buffer<std::uint8_t> larger = make_buffer<std::uint8_t>(static_cast<Index>(room_ = states));
  std::copy_n(children_.get(), stepped_, larger.get());
  children_ = std::move(larger);
}

std::vector<Index> LevelSearch::run(Index from, Index breaks, double most_bytes) && {
  std::vector<State> level{{static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(breaks + 1) * break_unit}},
      next;
  cells_[from] |= level[0].left;
  for (std::size_t count = 1; count > 0; level.swap(next)) {
    if (has_met_goal_) {
      const auto left_at_goal = [&](const State& state) { return (cells_[state.cell] & goal) != 0 ? state.left : 0; };
      const auto best = std::ranges::max_element(level.begin(), level.begin() + count, {}, left_at_goal);
      return walk_back(best->cell, best - level.begin(), static_cast<Index>(count));
    }
    if (stepped_ + count > room_) make_room(4 * (stepped_ + count));
    if (static_cast<double>(stepped_) > most_bytes) throw OutOfSearchMemory();
    if (next.size() < 4 * count) next.resize(4 * count);
    note_work(static_cast<Index>(count));
    count = step(level.data(), count, next.data());
    ++levels_;
  }
  return {};
}

// `state` is an index into the last level, which has `count` states. States are stored in the order of their parents.
std::vector<Index> LevelSearch::walk_back(Index cell, Index state, Index count) const {
  std::vector<Index> cells{cell};
  cells.reserve(levels_ + 1);
  auto parent = static_cast<Index>(stepped_);
  Index first_child = parent + count;
  for (state += parent; state > 0; state = parent) {
    for (; parent >= 8 && first_child - count_of_eight(&children_[parent - 8]) > state; parent -= 8)
      first_child -= count_of_eight(&children_[parent - 8]);
    while (first_child > state) first_child -= count_of(children_[--parent]);
    unsigned directions = children_[parent];
    for (Index sibling = first_child; sibling < state; ++sibling) directions &= directions - 1;
    cells.push_back(cell -= way(std::countr_zero(directions)));
  }
  std::ranges::reverse(cells);
  return cells;
}

}  // namespace gridreach::detail
