#include "play/mark_index.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {
namespace {

// Groups the marks by node. `for_each_cell(mark, visit)` visits a mark's cells; several may be in the same node.
template <class Mark, class ForEachCell>
Groups<> marks_by_node(const std::vector<Mark>& marks, const std::function<Index(Pos)>& node_at,
                       const ForEachCell& for_each_cell) {
  Groups<>::Pairs placed;
  Index nodes = 0;
  for (Index mark = 0; mark < std::ssize(marks); ++mark) {
    const Index first = std::ssize(placed);
    for_each_cell(marks[mark], [&](Pos at) {
      note_work(8);
      const Index node = node_at(at);
      if (node >= 0) placed.emplace_back(node, mark);
      nodes = std::max(nodes, node + 1);
    });
    std::sort(placed.begin() + first, placed.end());
    placed.erase(std::unique(placed.begin() + first, placed.end()), placed.end());
  }
  return placed.empty() ? Groups<>() : Groups<>(nodes, placed);
}

void add_marks_of_node(Groups<>& by_node, Index node, std::span<const Index> marks) {
  if (marks.empty()) return;
  const std::vector<Index> copy(marks.begin(), marks.end());
  by_node.pad_to(node);
  by_node.push_back(copy);
}

}  // namespace

MarkIndex::MarkIndex(const MarksInPlay& marks, Index nodes, const std::function<Index(Pos)>& node_at) : size_(nodes) {
  const auto cells_in_reach = [&](const auto& mark, const auto& visit) {
    for_each_pickup_cell(marks.ring.map(), mark, visit);
  };
  pickups_ = marks_by_node(marks.pickups, node_at, cells_in_reach);
  switches_ = marks_by_node(marks.switches, node_at, cells_in_reach);
  goals_ = marks_by_node(marks.goals, node_at, [](const GoalCell& goal, const auto& visit) { visit(goal.at); });
  doors_ = marks_by_node(marks.ring.map().doors(), node_at,
                         [](const Door& door, const auto& visit) { std::ranges::for_each(door.cells, visit); });
}

Index MarkIndex::add_node(NodeMarks marks) {
  add_marks_of_node(pickups_, size_, marks.pickups);
  add_marks_of_node(switches_, size_, marks.switches);
  add_marks_of_node(goals_, size_, marks.goals);
  add_marks_of_node(doors_, size_, marks.doors);
  return size_++;
}

MarkedCells::MarkedCells(const MarksInPlay& marks, std::span<const Pos> more) : cells_(marks.cells()) {
  cells_.insert(cells_.end(), more.begin(), more.end());
  std::ranges::stable_sort(cells_);
  cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());
  marks_ = MarkIndex(marks, std::ssize(cells_), [&](Pos at) { return node_at(at); });
}

Index MarkedCells::node_at(Pos cell) const {
  const auto found = std::ranges::lower_bound(cells_, cell);
  return found != cells_.end() && *found == cell ? found - cells_.begin() : -1;
}

}  // namespace gridreach::detail
