// Defines the possible moves: a step to a neighbouring cell, or a move along a link. Every search and labelling takes
// its moves from here. Doors are handled separately; see condition.hpp.
//
// Kernels understand only sides and link moves, so thin walls are converted to those. The cells at both ends of a
// blocked step each lose a side. If that also removes a step that is not blocked, the step is restored as a link move.
// A step across a wrapped edge is a link move too.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "gridreach/answer.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {

/// Throws UsageError unless it is 4 or 8.
void require_connectivity(int connectivity);

constexpr bool wraps_rows(Wrap wrap) { return wrap == Wrap::rows || wrap == Wrap::both; }
constexpr bool wraps_cols(Wrap wrap) { return wrap == Wrap::cols || wrap == Wrap::both; }

/// The directions of steps. It is all that a kernel needs of Moves when it works on a piece of a map.
class Neighbourhood {
 public:
  /// Throws UsageError unless it is 4 or 8.
  explicit Neighbourhood(int connectivity, Corners corners = Corners::any)
      : diagonals_(connectivity == 8), corners_(diagonals_ ? corners : Corners::any) {
    require_connectivity(connectivity);
  }

  /// The same directions, on a map of this shape whose edges may touch.
  [[nodiscard]] Neighbourhood wrapped(Wrap wrap, Pos shape) const {
    Neighbourhood other = *this;
    other.period_ = {wraps_rows(wrap) ? shape.row : 0, wraps_cols(wrap) ? shape.col : 0};
    return other;
  }
  [[nodiscard]] Wrap wrap() const {
    if (period_.row == 0) return period_.col == 0 ? Wrap::none : Wrap::cols;
    return period_.col == 0 ? Wrap::rows : Wrap::both;
  }
  /// The neighbour in this direction, across a wrapped edge if there is one. It may be off the map.
  [[nodiscard]] Pos next_to(Pos at, int direction) const {
    const auto on_map = [](Index i, Index period) { return period == 0 ? i : (i + period) % period; };
    const Pos plain = beside(at, direction);
    return {on_map(plain.row, period_.row), on_map(plain.col, period_.col)};
  }

  [[nodiscard]] bool has_diagonals() const { return diagonals_; }
  [[nodiscard]] int connectivity() const { return diagonals_ ? 8 : 4; }
  /// Labelling supports only Corners::any, so it connects all the cells that a search could, and possibly more.
  [[nodiscard]] Corners corners() const { return corners_; }
  /// The arguments say whether each of the two cells that a diagonal passes between is open.
  [[nodiscard]] bool may_pass(bool one, bool other) const {
    return int{one} + int{other} >= static_cast<int>(corners_);
  }
  template <class Visit>
  void for_each_direction(const Visit& visit) const {
    for (int side = 0; side < 4; ++side) visit(side);
    if (!diagonals_) return;
    for (int corner = 4; corner < 8; ++corner) visit(corner);
  }
  /// Empty if the cells are not neighbours.
  [[nodiscard]] std::optional<int> direction_between(Pos from, Pos to) const {
    constexpr std::array<int, 9> by_offset{kNorthWest, kNorth,     kNorthEast, kWest,     -1,
                                           kEast,      kSouthWest, kSouth,     kSouthEast};
    const auto offset = [](Index apart, Index period) {
      return period > 2 && std::abs(apart) == period - 1 ? (apart > 0 ? Index{-1} : Index{1}) : apart;
    };
    const Index down = offset(to.row - from.row, period_.row), across = offset(to.col - from.col, period_.col);
    const int direction = std::abs(down) <= 1 && std::abs(across) <= 1 ? by_offset[3 * down + across + 4] : -1;
    return direction >= 0 && (diagonals_ || !is_diagonal(direction)) ? std::optional(direction) : std::nullopt;
  }

 private:
  bool diagonals_;
  Corners corners_;
  Pos period_{};  // the number of rows or columns after which the map repeats, or 0
};

/// A link, or a step beside a thin wall or across a wrapped edge, in one of the directions in which it may be taken.
struct LinkMove {
  Pos from, to;
  bool one_way;     ///< there is no link move back along the same link
  Index link = -1;  ///< the index in the map's links; -1 for a step
  bool forced = false;
  bool is_dead_end = false;  ///< a player who takes it can never move again; `to` is the same as `from`
  [[nodiscard]] bool is_link() const { return link >= 0; }
};

class Moves {
 public:
  /// How one-way links are treated. Labelling is undirected, so it needs one of the last two values.
  enum class OneWayLinks : std::uint8_t { obeyed, made_two_way, left_out };

  /// `links_in_use` says which links may be used; empty means all. The caller must test their conditions.
  /// `shut` lists open cells that count as closed, in scan order.
  /// O(links), or O(cells / 64 + closed steps) with thin walls.
  Moves(Map map, Neighbourhood neighbourhood, std::vector<bool> links_in_use = {},
        OneWayLinks one_way_links = OneWayLinks::obeyed, std::vector<Pos> shut = {});
  [[nodiscard]] Moves without_one_way_links() const {
    return {map_, neighbourhood_, links_in_use_, OneWayLinks::left_out, shut_};
  }

  [[nodiscard]] const Map& map() const { return map_; }
  /// The map's terrain without the sides that thin walls remove. It is valid while this object or a copy of it exists.
  [[nodiscard]] const Terrain& terrain() const { return terrain_of(narrowed_); }
  /// The sides that thin walls remove. A wall cell also lacks them after it is broken.
  [[nodiscard]] const std::map<Pos, Sides>& lost_sides() const { return lost_sides_; }
  [[nodiscard]] Neighbourhood neighbourhood() const { return neighbourhood_; }
  /// In the order of the map's links. An end may be a closed cell, and the link move then works only if that is opened.
  [[nodiscard]] std::span<const LinkMove> link_moves() const { return link_moves_; }

  [[nodiscard]] std::span<const Pos> shut() const { return shut_; }
  /// `at` may be off the map.
  [[nodiscard]] bool is_open(Pos at) const { return terrain().is_open(at) && !std::ranges::binary_search(shut_, at); }
  /// True unless it is a diagonal that passes between more closed cells than it may.
  [[nodiscard]] bool clears_corners(Pos from, int direction) const {
    if (neighbourhood_.corners() == Corners::any || !is_diagonal(direction)) return true;
    const auto [one, other] = sides_passed_by(direction);
    return neighbourhood_.may_pass(is_open(beside(from, one)), is_open(beside(from, other)));
  }
  [[nodiscard]] double cost_of(const LinkMove& link_move, const StepCosts& costs) const {
    return link_move.is_link() ? plain_cost
                               : costs.of_step(link_move.from, link_move.to,
                                               *neighbourhood_.direction_between(link_move.from, link_move.to));
  }

  /// Can a step in this direction leave an open cell with the sides `from`, and enter one with the sides `to`?
  static bool allows(int direction, CellSides from, CellSides to) {
    if (is_diagonal(direction)) return (from.enter & from.exit & to.enter & to.exit) == all_sides;
    return ((from.exit >> direction) & (to.enter >> opposite(direction)) & 1) != 0;
  }
  /// `from` may be off the map.
  [[nodiscard]] bool can_step(Pos from, int direction) const {
    const Terrain& cells = terrain();
    const Pos to = beside(from, direction);
    if (!is_open(from) || !is_open(to) || !clears_corners(from, direction)) return false;
    return !cells.has_sides() || allows(direction, cells.sides(from), cells.sides(to));
  }

 private:
  void add_link_moves(LinkMove link_move, OneWayLinks one_way_links);
  void remove_blocked_sides();
  [[nodiscard]] bool clears_corners_and_fences(Pos from, int direction) const;
  [[nodiscard]] bool is_fenced(Pos from, int direction) const;
  void add_steps_both_ways(Pos at, int direction, OneWayLinks one_way_links);
  void restore_unblocked_steps(OneWayLinks one_way_links);
  void add_steps_across_edges(OneWayLinks one_way_links);

  Map map_, narrowed_;
  std::map<Pos, Sides> lost_sides_;
  Neighbourhood neighbourhood_;
  std::vector<bool> links_in_use_;
  std::vector<Pos> shut_;
  std::vector<LinkMove> link_moves_;
};

}  // namespace gridreach::detail
