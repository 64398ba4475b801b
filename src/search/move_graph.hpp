// The moves of a question that picks nothing up, as a graph with a cost on each.
//
// Its nodes are the cells, and one more for each cell where a forced link catches the player. That one is the cell's
// *landing*, where a player is who starts there or comes by a link, and who may walk on. From the cell itself only the
// forced links lead on. Steps between cells are worked out when asked for; all other moves are listed as arcs.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "map/moves.hpp"

namespace gridreach::detail {

/// A cell's number in scan order, or past those a landing's.
using Node = Index;

struct Arc {
  Node from, to;
  double cost;
};

class MoveGraph {
 public:
  /// O(link moves log link moves).
  MoveGraph(Moves moves, Sum sum);
  /// With every move turned round, so that a search finds the costs *to* its sources.
  [[nodiscard]] MoveGraph reversed() const;

  [[nodiscard]] const Moves& moves() const { return moves_; }
  [[nodiscard]] const StepCosts& costs() const { return costs_; }
  [[nodiscard]] bool is_reversed() const { return is_reversed_; }
  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] Index cells() const { return rows_ * cols_; }

  /// The cells that have landings, in scan order, which is that of the landings too.
  [[nodiscard]] std::span<const Pos> catching() const { return catching_; }
  [[nodiscard]] bool is_landing(Node node) const { return node >= cells(); }
  [[nodiscard]] Node node_of(Pos at) const { return at.row * cols_ + at.col; }
  /// Where a search from this cell begins: forward, that is its landing if it has one.
  [[nodiscard]] Node start_at(Pos at) const;
  [[nodiscard]] Pos position(Node node) const {
    return is_landing(node) ? catching_[node - cells()] : Pos{node / cols_, node % cols_};
  }

  /// By the node that they leave.
  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_; }
  [[nodiscard]] std::span<const Arc> arcs_from(Node node) const {
    return std::ranges::equal_range(arcs_, node, {}, &Arc::from);
  }

  /// Calls `visit(to, cost)` for each move from an open cell or a landing to a node that `is_wanted`, a quick test.
  template <class IsWanted, class Visit>
  void for_each_move(Node node, const IsWanted& is_wanted, const Visit& visit) const {
    for (const Arc& arc : arcs_from(node)) {
      if (is_wanted(arc.to)) visit(arc.to, arc.cost);
    }
    if (is_landing(node)) return;
    const Pos at = position(node);
    moves_.neighbourhood().for_each_direction([&](int direction) {
      const Pos to = beside(at, direction);
      if (!moves_.terrain().contains(to) || !is_wanted(node_of(to))) return;
      if (is_reversed_ ? can_step(to, opposite(direction)) : can_step(at, direction))
        visit(node_of(to), costs_.of_step(at, direction));
    });
  }

 private:
  [[nodiscard]] bool can_step(Pos from, int direction) const {
    return moves_.can_step(from, direction) && !std::ranges::binary_search(catching_, from);
  }
  [[nodiscard]] bool works(const LinkMove& link_move) const {
    return moves_.is_open(link_move.from) && moves_.is_open(link_move.to);
  }
  void add_arcs_of_landings();
  void add_arcs_of_links();
  void sort_arcs() { std::ranges::stable_sort(arcs_, {}, &Arc::from); }

  Moves moves_;
  StepCosts costs_;
  Index rows_, cols_;
  bool is_reversed_ = false;
  std::vector<Pos> catching_;
  std::vector<Arc> arcs_;
};

}  // namespace gridreach::detail
