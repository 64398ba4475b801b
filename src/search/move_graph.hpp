// A weighted graph of moves, for the questions in which the player picks nothing up.
//
// Each cell is a node. A cell with a forced link has a second node, its *landing*. A player who starts on that cell, or
// arrives by a link, is on the landing and may walk away. A player who walks onto it is on the cell's own node, and can
// leave only by a forced link. Steps between cells are computed on demand. All other moves are stored as arcs.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "map/moves.hpp"

namespace gridreach::detail {

/// The index of a cell in row-major order. The indices of the landings follow those of the cells.
using Node = Index;

struct Arc {
  Node from, to;
  double cost;
};

class MoveGraph {
 public:
  /// O(link moves log link moves).
  MoveGraph(Moves moves, Sum sum);
  /// Returns the graph with every move reversed, so that a search finds the costs *to* its sources.
  [[nodiscard]] MoveGraph reversed() const;

  [[nodiscard]] const Moves& moves() const { return moves_; }
  [[nodiscard]] const StepCosts& costs() const { return costs_; }
  [[nodiscard]] bool is_reversed() const { return is_reversed_; }
  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] Index cells() const { return rows_ * cols_; }

  /// Returns the cells that have landings, in row-major order. The landings are numbered in the same order.
  [[nodiscard]] std::span<const Pos> forced_cells() const { return forced_cells_; }
  [[nodiscard]] bool is_landing(Node node) const { return node >= cells(); }
  [[nodiscard]] Node node_of(Pos at) const { return at.row * cols_ + at.col; }
  /// Returns the node at which a search from this cell starts. In a forward graph, that is its landing if it has one.
  [[nodiscard]] Node start_at(Pos at) const;
  [[nodiscard]] Pos position(Node node) const {
    return is_landing(node) ? forced_cells_[node - cells()] : Pos{node / cols_, node % cols_};
  }

  /// The arcs are sorted by `from`.
  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_; }
  [[nodiscard]] std::span<const Arc> arcs_from(Node node) const {
    return std::ranges::equal_range(arcs_, node, {}, &Arc::from);
  }

  /// Calls `visit(to, cost)` for each move from `node`, an open cell or a landing, to a node that `is_wanted` accepts.
  /// `is_wanted` should be fast. A visit follows at once on the call that accepted its node.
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

  /// In the forward direction, from the cell's own node.
  [[nodiscard]] bool can_step(Pos from, int direction) const {
    return moves_.can_step(from, direction) && !std::ranges::binary_search(forced_cells_, from);
  }

 private:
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
  std::vector<Pos> forced_cells_;
  std::vector<Arc> arcs_;
};

}  // namespace gridreach::detail
