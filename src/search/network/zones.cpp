#include "search/network/zones.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/notify.hpp"

namespace gridreach::detail {

Zones::Zones(const MoveGraph& graph, const std::vector<SourceRuns>& patches, int threads)
    : graph_(graph), sizes_(patches.size()) {
  SourceRuns sources;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    for (const SourceRun& run : patches[i].runs)
      sources.runs.push_back({run.first, static_cast<std::int32_t>(i + 1), run.length});
  }
  least_ = find_least_costs(graph, sources, HUGE_VAL, threads);
  nearest_ = find_nearest(graph, least_, sources, threads);
  find_borders(sources);
  join_into_forest();
  constexpr Index spacing = 8;
  for (Index row = 0; row < graph.rows(); row += spacing) {
    for (Index col = 0; col < graph.cols(); col += spacing) {
      if (const std::int32_t zone = nearest_.of(graph.node_of({row, col}))) sizes_[zone - 1] += spacing * spacing;
    }
  }
}

void Zones::find_borders(const SourceRuns& sources) {
  std::unordered_map<std::uint64_t, double> bounds;
  decltype(bounds)::value_type* last = nullptr;
  const auto add = [&](std::int32_t one, std::int32_t other, double cost) {
    const std::uint64_t key = static_cast<std::uint64_t>(std::min(one, other)) << 32 | std::max(one, other);
    if (last == nullptr || last->first != key) last = &*bounds.try_emplace(key, cost).first;
    last->second = std::min(last->second, cost);
  };
  const auto add_moves_from = [&](Node from) {
    const std::int32_t own = nearest_.of(from);
    const auto is_later_zone = [&](Node to) { return own != 0 && nearest_.of(to) > own; };
    graph_.for_each_move(from, is_later_zone, [&](Node to, double cost) {
      add(own, nearest_.of(to), least_.of(from) + cost + least_.of(to));
    });
  };
  const Index cols = graph_.cols();
  std::vector<std::uint8_t> is_border(cols);
  for (Index row = 0; row < graph_.rows(); ++row) {
    note_work(cols);
    const std::int32_t* own = nearest_.grid.values<std::int32_t>().data() + row * cols;
    const std::int32_t *above = row > 0 ? own - cols : own, *below = row + 1 < graph_.rows() ? own + cols : own;
    const auto highest = [&](Index col) { return std::max(std::max(above[col], below[col]), own[col]); };
    std::uint8_t* const flags = is_border.data();
    for (Index col = 1; col + 1 < cols; ++col)
      flags[col] = std::max(std::max(highest(col - 1), highest(col + 1)), highest(col)) > own[col] ? 1 : 0;
    for (Index col = 0; col < cols; ++col) {
      if ((flags[col] != 0 || col == 0 || col + 1 == cols) && own[col] != 0) add_moves_from(row * cols + col);
    }
  }
  for (const Arc& arc : graph_.arcs()) {
    if (nearest_.of(arc.from) != 0 && nearest_.of(arc.to) > nearest_.of(arc.from))
      add(nearest_.of(arc.from), nearest_.of(arc.to), least_.of(arc.from) + arc.cost + least_.of(arc.to));
  }
  sources.for_each([&](Pos at, std::int32_t number) {
    if (const std::int32_t owner = nearest_.of(graph_.node_of(at)); owner != number) add(owner, number, 0);
  });
  borders_.reserve(bounds.size());
  for (const auto& [key, bound] : bounds)
    borders_.push_back({static_cast<Index>(key >> 32) - 1, static_cast<Index>(key & UINT32_MAX) - 1, bound});
  std::ranges::sort(borders_, {}, [](const Border& border) { return std::pair(border.first, border.second); });
}

void Zones::join_into_forest() {
  parent_.resize(sizes_.size());
  std::iota(parent_.begin(), parent_.end(), 0);
  joined_at_.assign(sizes_.size(), HUGE_VAL);
  std::vector<Index> members(sizes_.size(), 1);
  std::vector<Border> by_bound = borders_;
  std::ranges::stable_sort(by_bound, {}, &Border::bound);
  for (auto [small, large, bound] : by_bound) {
    while (parent_[small] != small) small = parent_[small];
    while (parent_[large] != large) large = parent_[large];
    if (small == large || bound == HUGE_VAL) continue;
    if (members[small] > members[large]) std::swap(small, large);
    parent_[small] = large;
    joined_at_[small] = bound;
    members[large] += members[small];
  }
}

double Zones::least_between(Index one, Index other) const {
  double bound = 0;
  while (one != other && bound < HUGE_VAL) {
    Index& earlier = joined_at_[one] <= joined_at_[other] ? one : other;
    bound = joined_at_[earlier];
    earlier = parent_[earlier];
  }
  return bound;
}

void LinkFilter::set_targets(std::vector<Target> targets) {
  for (; !known_.empty(); known_.pop_back()) leads_[known_.back()] = NAN;
  targets_ = std::move(targets);
  limit_ = 0;
  for (Target& target : targets_) limit_ = std::max(limit_, target.limit = with_slack(target.limit));
}

// The cost from the cell to a target is at least its least cost. By the triangle inequality it is also at least the
// cost between the target and the cell's nearest source, less the cell's least cost.
bool LinkFilter::accepts(Pos at, double cost) {
  const Node node = zones_.graph_.node_of(at);
  const double least = zones_.least_.of(node);
  if (cost + least > limit_) return false;
  const Index zone = zones_.nearest_.of(node) - 1;
  double& lead = leads_[zone];
  if (std::isnan(lead)) {
    known_.push_back(zone);
    lead = -HUGE_VAL;
    for (const Target& target : targets_) {
      const double between = zones_.least_between(zone, target.source);
      lead = std::max(lead, target.limit - (between < HUGE_VAL ? between : 0));
    }
  }
  return cost - least <= lead;
}

}  // namespace gridreach::detail
