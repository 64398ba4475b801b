#include "search/network/patch_network.hpp"
#include <algorithm>
#include <atomic>
#include <numeric>
#include <unordered_map>
#include "base/notify.hpp"
#include "base/threads.hpp"
#include "base/union_find.hpp"
#include "base/words.hpp"
#include "search/nearest.hpp"

namespace gridreach::detail {
namespace {

std::pair<std::int32_t, std::int32_t> ends_of(const PatchLink& link) { return {link.from, link.to}; }

}  // namespace

PatchNetwork::PatchNetwork(MoveGraph graph, const SourceRuns& sources, Links wanted, int threads)
    : graph_(std::move(graph)), threads_(threads), least_costs_(find_least_costs(graph_, sources, HUGE_VAL, threads)) {
  group_by_number(sources);
  const std::vector<PatchLink> neighbours = bounds_between_zones(sources);
  links_ = wanted == Links::all ? all_connected_pairs(neighbours) : neighbours;
  find_routes();
  mark_tree(neighbours);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    if (links_[i].cost == HUGE_VAL || (wanted == Links::tree && !links_[i].in_tree)) continue;
    std::swap(paths_[kept], paths_[i]);
    links_[kept++] = links_[i];
  }
  links_.resize(kept);
  paths_.resize(kept);
}

Index PatchNetwork::index_of(std::int32_t number) const {
  return std::ranges::lower_bound(numbers_, number) - numbers_.begin();
}

int PatchNetwork::threads() const {
  constexpr Index searches_of_the_map = 10;
  return static_cast<int>(
      std::clamp<Index>(std::ssize(numbers_), 1, share_count(threads_, graph_.cells() * searches_of_the_map)));
}

void PatchNetwork::group_by_number(const SourceRuns& sources) {
  sources.in_order_of_number().for_each([&](Pos at, std::int32_t number) {
    if (numbers_.empty() || numbers_.back() != number) {
      numbers_.push_back(number);
      patches_.emplace_back();
    }
    patches_.back().add(at, number);
  });
  for (std::size_t i = 0; i < patches_.size(); ++i) patches_[i] = patches_[i].numbered(numbers_[i]);
}

// Returns the links in order, each with an upper bound as its cost. A source that lies in another's zone touches it.
std::vector<PatchLink> PatchNetwork::bounds_between_zones(const SourceRuns& sources) const {
  const Nearest zones = find_nearest(graph_, least_costs_, sources, threads_);
  std::unordered_map<std::uint64_t, double> bounds;
  const auto add = [&](std::int32_t one, std::int32_t other, double cost) {
    const std::uint64_t key = static_cast<std::uint64_t>(std::min(one, other)) << 32 | std::max(one, other);
    double& bound = bounds.try_emplace(key, cost).first->second;
    bound = std::min(bound, cost);
  };
  const auto add_moves_from = [&](Node from) {
    const std::int32_t own = zones.of(from);
    const auto is_later_zone = [&](Node to) { return own != 0 && zones.of(to) > own; };
    graph_.for_each_move(from, is_later_zone, [&](Node to, double cost) {
      add(own, zones.of(to), least_costs_.of(from) + cost + least_costs_.of(to));
    });
  };
  const Index cols = graph_.cols();
  std::vector<std::uint8_t> is_border(cols);
  for (Index row = 0; row < graph_.rows(); ++row) {
    note_work(cols);
    const std::int32_t* own = zones.grid.values<std::int32_t>().data() + row * cols;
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
    if (zones.of(arc.from) != 0 && zones.of(arc.to) > zones.of(arc.from))
      add(zones.of(arc.from), zones.of(arc.to), least_costs_.of(arc.from) + arc.cost + least_costs_.of(arc.to));
  }
  sources.for_each([&](Pos at, std::int32_t number) {
    if (const std::int32_t owner = zones.of(graph_.node_of(at)); owner != number) add(owner, number, 0);
  });
  std::vector<PatchLink> links;
  links.reserve(bounds.size());
  for (const auto& [key, bound] : bounds)
    links.push_back({static_cast<std::int32_t>(key >> 32), static_cast<std::int32_t>(key), bound});
  std::ranges::sort(links, {}, ends_of);
  return links;
}

std::vector<PatchLink> PatchNetwork::all_connected_pairs(const std::vector<PatchLink>& neighbours) const {
  const Index count = std::ssize(numbers_);
  std::vector<Index> root(count), sizes(count);
  std::iota(root.begin(), root.end(), 0);
  for (const PatchLink& link : neighbours) unite(root.data(), index_of(link.from), index_of(link.to));
  double pairs = 0;
  for (Index i = 0; i < count; ++i) pairs += static_cast<double>(sizes[root[i] = find_root(root.data(), i)]++);
  const Index bytes_a_link = Index{sizeof(PatchLink) + sizeof(PackedPath)} + (graph_.rows() + graph_.cols()) / 4;
  require_memory(pairs * static_cast<double>(bytes_a_link), cat("linking all pairs of ", count, " sources"));
  std::vector<PatchLink> links;
  for (Index from = 0; from < count; ++from) {
    note_work(count);
    for (Index to = from + 1; to < count; ++to) {
      if (root[from] == root[to]) links.push_back({numbers_[from], numbers_[to], HUGE_VAL});
    }
  }
  return links;
}

// Replaces each link's bound by its cost.
void PatchNetwork::find_routes() {
  paths_.resize(links_.size());
  const Index count = std::ssize(numbers_);
  std::atomic<Index> next = 0;
  work_together(threads(), [&] {
    LinkTracer tracer(graph_);
    Stage stage("linking");
    for (Index source = next++; source < count; source = next++) {
      stage.advance(static_cast<double>(source), static_cast<double>(count));
      const std::span<PatchLink> own = std::ranges::equal_range(links_, numbers_[source], {}, &PatchLink::from);
      if (own.empty()) continue;
      const double bound = with_slack(std::ranges::max(own, {}, &PatchLink::cost).cost);
      const auto is_useful = [&](Pos at, double cost) { return cost + least_cost(at) <= bound; };
      tracer.search(patches_[source], bound, bound < HUGE_VAL ? PatchSearch::Filter(is_useful) : nullptr);
      for (PatchLink& link : own) {
        LinkTracer::Traced traced = tracer.trace(patches_[index_of(link.to)]);
        link.cost = traced.cost;
        link.length = traced.length;
        paths_[&link - links_.data()] = std::move(traced.path);
      }
    }
  });
}

// Kruskal's algorithm. Of links with equal costs, the earlier is taken first.
void PatchNetwork::mark_tree(const std::vector<PatchLink>& neighbours) {
  std::vector<PatchLink*> by_cost;
  by_cost.reserve(neighbours.size());
  for (const PatchLink& link : neighbours)
    by_cost.push_back(&*std::ranges::lower_bound(links_, ends_of(link), {}, ends_of));
  std::ranges::stable_sort(by_cost, {}, [](const PatchLink* link) { return link->cost; });
  std::vector<Index> root(numbers_.size());
  std::iota(root.begin(), root.end(), 0);
  for (PatchLink* link : by_cost) {
    const Index from = index_of(link->from), to = index_of(link->to);
    link->in_tree = find_root(root.data(), from) != find_root(root.data(), to);
    unite(root.data(), from, to);
  }
}

}  // namespace gridreach::detail
