// The map as a directed graph whose size depends on the number of locks, and not on the area.
// Each door cell, each one-way cell and each cell in `singled_out` is a node. So is each region of the other cells.
// Within a region, every cell can be reached from every other.
#pragma once

#include <span>
#include <vector>

#include "base/groups.hpp"
#include "label/labelling.hpp"

namespace gridreach::detail {

/// Nodes count from 1: first the regions, then the single cells in scan order. 0 stands for a closed cell.
using Node = Index;

class RegionGraph {
 public:
  RegionGraph(const Moves& moves, int threads, std::span<const Pos> singled_out = {});

  /// One more than the last node.
  [[nodiscard]] Index size() const { return std::ssize(cells_); }
  /// 0 for a cell that is closed or off the map.
  [[nodiscard]] Node node_at(Pos at) const;
  [[nodiscard]] Index cells(Node node) const { return cells_[node]; }
  [[nodiscard]] std::span<const Pos> single_cells() const { return singles_; }
  /// The nodes that one step or link leads to, each once.
  [[nodiscard]] std::span<const Node> next(Node node) const { return arcs_[node]; }
  /// Moves all the arcs out of the graph. Do not call next() afterwards.
  Groups<Node> take_arcs() { return std::move(arcs_); }
  /// Returns whether any step or link cannot be reversed.
  [[nodiscard]] bool has_one_way() const { return has_one_way_; }

  /// A grid with `value_of(node)` in each cell.
  template <class T, class ValueOf>
  [[nodiscard]] Grid paint(const ValueOf& value_of) const {
    Buffer<T> grid = labelling_.paint<T>(value_of);
    Node node = labelling_.count();
    for (const Pos at : singles_) grid[at.row * labelling_.cols() + at.col] = static_cast<T>(value_of(++node));
    return to_grid(std::move(grid), labelling_.rows(), labelling_.cols());
  }

 private:
  RegionGraph(const Moves& moves, int threads, const BitGrid& singles);
  void add_steps(const Moves& moves, Groups<Node>::Pairs& arcs);
  void add_link_moves(const Moves& moves, Groups<Node>::Pairs& arcs);

  const Terrain& terrain_;  // kept alive by the labelling's map
  Labelling labelling_;
  std::vector<Pos> singles_;
  std::vector<Index> cells_;
  Groups<Node> arcs_;
  bool has_one_way_ = false;
};

}  // namespace gridreach::detail
