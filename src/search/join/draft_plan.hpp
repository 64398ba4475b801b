// A plan that is built one wall at a time. It tracks its gain, and its parts (connected components) with a union-find.
#pragma once

#include <numeric>

#include "base/union_find.hpp"
#include "search/join/wall_graph.hpp"

namespace gridreach::detail {

class DraftPlan {
 public:
  explicit DraftPlan(const WallGraph& graph)
      : graph_(graph), fates_(fates_with(graph, {})), parent_(graph.size()), sizes_(graph.sizes) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  [[nodiscard]] const WallPlan& plan() const { return plan_; }
  [[nodiscard]] const Fates& fates() const { return fates_; }
  [[nodiscard]] bool is_open(Vertex vertex) const { return fates_[vertex] == Fate::open; }
  /// These two functions need an open vertex. A part is identified by its union-find root.
  Vertex part_of(Vertex vertex) { return find_root(parent_.data(), vertex); }
  Index size_of_part(Vertex vertex) { return sizes_[part_of(vertex)]; }

  /// Does nothing if the wall is already open.
  void break_wall(Vertex wall) {
    if (is_open(wall)) return;
    fates_[wall] = Fate::open;
    plan_.walls.push_back(wall);
    plan_.price += graph_.prices[wall];
    plan_.gain += Index{sizes_[wall]} * sizes_[wall];
    for (const Vertex next : graph_.neighbours[wall]) {
      if (is_open(next)) merge(part_of(wall), part_of(next));
    }
  }

  /// Replaces the plan's walls. O(edges of the old and the new walls).
  void restart(std::span<const Vertex> walls, const Effort& effort) {
    for (const Vertex wall : plan_.walls) {
      fates_[wall] = Fate::undecided;
      set_apart(wall);
      for (const Vertex next : graph_.neighbours[wall]) set_apart(next);
    }
    effort.spend(4 * std::ssize(plan_.walls) + 6 * std::ssize(walls));
    plan_ = {};
    for (const Vertex wall : walls) break_wall(wall);
  }

 private:
  void set_apart(Vertex vertex) {
    parent_[vertex] = vertex;
    sizes_[vertex] = graph_.sizes[vertex];
  }
  void merge(Vertex one, Vertex other) {
    if (one == other) return;
    if (sizes_[one] < sizes_[other]) std::swap(one, other);
    plan_.gain += 2 * Index{sizes_[one]} * sizes_[other];
    parent_[other] = one;
    sizes_[one] += sizes_[other];
  }

  const WallGraph& graph_;
  Fates fates_;
  Vertices parent_;
  std::vector<std::int32_t> sizes_;  // of parts
  WallPlan plan_;
};

}  // namespace gridreach::detail
