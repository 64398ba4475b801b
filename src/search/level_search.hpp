// Finds the shortest walk with breaks by breadth-first search, on plain ground without diagonals. It has no heuristic,
// but needs much less time and memory per state than A*. So it is used where the heuristic prunes few states.
#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"

namespace gridreach::detail {

class LevelSearch {
 public:
  static constexpr Index most_breaks = 61;
  enum Ground : std::uint8_t { floor = 0, wall = 1, goal = 2, closed = 0xFC };  // a wall may be a goal too

  /// `ground` is in row-major order, and has a closed border.
  LevelSearch(std::vector<std::uint8_t> ground, Index width) : cells_(std::move(ground)), width_(width) {}

  /// Returns the cells of a shortest walk to any goal other than `from`, or an empty list if there is none. Ties go to
  /// the walk with the fewest breaks. Each state needs one byte. Throws OutOfSearchMemory above `most_bytes`.
  std::vector<Index> run(Index from, Index breaks, double most_bytes) &&;

 private:
  struct State {
    std::uint32_t cell, left;
  };
  [[nodiscard]] Index way(int direction) const;
  std::size_t step(const State* level, std::size_t count, State* next);
  [[nodiscard]] std::vector<Index> walk_back(Index cell, Index state, Index count) const;
  void make_room(std::size_t states);

  std::vector<std::uint8_t> cells_;  // the Ground; above it, 1 + the most breaks left of any state in the cell
  Index width_;
  // For each state, in order of discovery: a bit for each direction in which it has a child. The parent of any state
  // can be computed from these.
  Buffer<std::uint8_t> children_;
  std::size_t stepped_ = 0, room_ = 0, levels_ = 0;
  bool has_met_goal_ = false;
};

}  // namespace gridreach::detail
