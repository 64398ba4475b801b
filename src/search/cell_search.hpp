// Shortest walks over cells, of which some steps may enter walls.
// States are (cell, breaks used). They are settled in order of steps, and one is dropped if its cell has been settled
// with no more breaks used: whatever follows from it follows no later from the other. So each cell needs one number.
// With diagonals, walks of equal steps differ in length, and states are settled in order of steps and then of length.
// By cost, they are settled in order of that.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "map/moves.hpp"
#include "search/aim.hpp"
#include "search/found_path.hpp"

namespace gridreach::detail {

class CellSearch {
 public:
  /// A walk to a point.
  struct Found {
    Pos at;
    Index steps, breaks;
    Index length;  ///< in some small unit; always 0 without diagonals, and by cost
    double cost = static_cast<double>(steps);
  };

  /// Walks end at `points`, and never pass through one. The moves must outlive this. Their shut cells count as closed
  /// only at corners. Doors count as their cells do, except that they never break. A run throws OutOfSearchMemory past
  /// `most_bytes`.
  CellSearch(const Moves& moves, std::span<const Pos> points, PathRules terms, double most_bytes);
  void block(Pos at);
  /// No move is shorter than this, in the units of Found::length.
  [[nodiscard]] Index least_step_length() const { return std::min(step_lengths_[kNorth], step_lengths_[kEast]); }

  /// Calls `found` for each walk to a point that no shorter walk matches in breaks, until it returns true.
  /// Returns that walk's cells, the start among them, or nothing.
  /// Given `toward`, it looks only for the nearest of those points, and aims for them (A*).
  std::vector<Pos> run(Pos from, std::span<const Pos> toward, const std::function<bool(const Found&)>& found);

  /// To whichever of the points is nearest.
  FoundPath to_nearest(Pos from, std::span<const Pos> points);

  /// Each single move from the cell, to a point or not.
  [[nodiscard]] std::vector<Found> moves_from(Pos at) const;
  /// Of one move between these cells.
  [[nodiscard]] Index length_between(Pos from, Pos to) const;
  /// How many states the run that is under way has settled.
  [[nodiscard]] Index settled() const { return static_cast<Index>(logged_); }

 private:
  using CellId = std::uint32_t;
  struct Step {
    CellId cell;
    std::uint32_t previous;  // in the log
  };
  struct LinkTo {
    CellId cell;
    double cost;
  };
  [[nodiscard]] CellId id(Pos at) const { return static_cast<CellId>((at.row + 1) * width_ + at.col + 1); }
  [[nodiscard]] Pos position(CellId cell) const { return {cell / width_ - 1, cell % width_ - 1}; }
  [[nodiscard]] CellSides sides(CellId cell) const {
    return {static_cast<Sides>(sides_[cell] & 15), static_cast<Sides>(sides_[cell] >> 4)};
  }
  using OnFound = std::function<bool(const Found&)>;
  /// Each returns the last step's index in the log. Given `gave_up`, the first stops and sets it where A* does not pay.
  template <bool kPlain>
  std::optional<std::uint32_t> search_by_sides(Pos from, const Aim& aim, const OnFound& found, bool* gave_up = nullptr);
  std::optional<std::uint32_t> search_with_diagonals(Pos from, const Aim& aim, const OnFound& found);
  std::optional<std::uint32_t> search_by_cost(Pos from, const Aim& aim, const OnFound& found);
  [[nodiscard]] bool is_bound_too_weak(Index steps, Index least_steps) const;
  [[nodiscard]] std::vector<Pos> search_by_levels(Pos from) const;
  template <class Visit>
  void for_each_move(CellId from, std::uint32_t left, const Visit& visit) const;
  [[nodiscard]] bool is_plain() const { return sides_.empty() && links_.empty(); }
  void forget_last_run();
  [[nodiscard]] std::vector<Pos> path_to(std::optional<std::uint32_t> last) const;
  [[nodiscard]] bool clears_corners(CellId from, int diagonal) const;
  [[nodiscard]] bool can_step(CellId from, int direction) const {
    if (is_diagonal(direction) && neighbourhood_.corners() != Corners::any && !clears_corners(from, direction))
      return false;
    return sides_.empty() || Moves::allows(direction, sides(from), sides(neighbour(from, direction)));
  }
  [[nodiscard]] CellId neighbour(CellId cell, int direction) const {
    return static_cast<CellId>(cell + offsets[direction].row * Index{width_} + offsets[direction].col);
  }
  std::uint32_t log(Step step);
  void grow_log();

  Neighbourhood neighbourhood_;
  Sum sum_;
  StepCosts costs_;
  CellId width_;     // with a void border
  Index count_ = 0;  // of cells, with it too
  std::uint32_t most_breaks_;
  double most_bytes_;
  std::array<Index, 8> step_lengths_{};  // by direction
  Buffer<std::uint32_t> cells_;      // four flags, and above them 1 + the most breaks left with which it was settled
  std::vector<std::uint8_t> sides_;  // to enter by in the low half, and to leave by in the high one
  std::unordered_multimap<CellId, LinkTo> links_;
  Buffer<Step> log_;
  std::size_t logged_ = 0, log_size_ = 0;
};

}  // namespace gridreach::detail
