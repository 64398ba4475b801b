// The marks on each node of a graph. Flood fills, checks and routes divide the map into nodes in different ways, but
// all of them look up marks here.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "play/marks_in_play.hpp"

namespace gridreach::detail {

/// Each list is sorted and has no duplicates.
struct NodeMarks {
  std::span<const Index> pickups{}, switches{}, goals{}, doors{};
  [[nodiscard]] bool empty() const { return pickups.empty() && switches.empty() && goals.empty() && doors.empty(); }
};

class MarkIndex {
 public:
  MarkIndex() = default;
  /// `node_at` gives a cell's node, from 0 to nodes - 1, or else -1. It is also called for cells just outside the map.
  MarkIndex(const MarksInPlay& marks, Index nodes, const std::function<Index(Pos)>& node_at);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] std::span<const Index> pickups(Index node) const { return pickups_.or_none(node); }
  [[nodiscard]] std::span<const Index> switches(Index node) const { return switches_.or_none(node); }
  [[nodiscard]] std::span<const Index> goals(Index node) const { return goals_.or_none(node); }
  [[nodiscard]] std::span<const Index> doors(Index node) const { return doors_.or_none(node); }
  [[nodiscard]] NodeMarks at(Index node) const { return {pickups(node), switches(node), goals(node), doors(node)}; }

  /// Returns the new node. `marks` may refer to the marks of an existing node.
  Index add_node(NodeMarks marks);

 private:
  Index size_ = 0;
  Groups<> pickups_, switches_, goals_, doors_;  // each may end before the last node
};

/// A MarkIndex whose nodes are single cells: the cells of the marks and those in `more`, numbered in scan order.
class MarkedCells {
 public:
  MarkedCells(const MarksInPlay& marks, std::span<const Pos> more);

  [[nodiscard]] std::span<const Pos> cells() const { return cells_; }
  /// -1 for any other cell.
  [[nodiscard]] Index node_at(Pos cell) const;
  [[nodiscard]] const MarkIndex& marks() const { return marks_; }

 private:
  std::vector<Pos> cells_;
  MarkIndex marks_;
};

}  // namespace gridreach::detail
