#include "search/network/patch_network.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/notify.hpp"
#include "base/threads.hpp"
#include "base/union_find.hpp"
#include "base/words.hpp"

namespace gridreach::detail {
namespace {

std::vector<SourceRuns> grouped_by_number(const SourceRuns& sources) {
  std::vector<SourceRuns> patches;
  sources.in_order_of_number().for_each([&](Pos at, std::int32_t number) {
    if (patches.empty() || patches.back().runs[0].number != number) patches.emplace_back();
    patches.back().add(at, number);
  });
  for (SourceRuns& patch : patches) patch = patch.numbered(patch.runs[0].number);
  return patches;
}

}  // namespace

PatchNetwork::PatchNetwork(MoveGraph graph, const SourceRuns& sources, Links wanted, int threads)
    : graph_(std::move(graph)),
      threads_(threads),
      patches_(grouped_by_number(sources)),
      zones_(graph_, patches_, threads) {
  for (const SourceRuns& patch : patches_) numbers_.push_back(patch.runs[0].number);
  auto border = zones_.borders().begin();
  for (TracedLink& traced : link_neighbours(*this)) {
    add_link(border->first, border->second, std::move(traced));
    ++border;
  }
  mark_tree();
  if (wanted == Links::all) add_all_other_pairs();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    if (links_[i].cost == HUGE_VAL || (wanted == Links::tree && !links_[i].in_tree)) continue;
    std::swap(paths_[kept], paths_[i]);
    links_[kept++] = links_[i];
  }
  links_.resize(kept);
  paths_.resize(kept);
}

void PatchNetwork::add_link(Index first, Index second, TracedLink traced) {
  links_.push_back({numbers_[first], numbers_[second], traced.cost, traced.length});
  paths_.push_back(std::move(traced.path));
}

Index PatchNetwork::index_of(std::int32_t number) const {
  return std::ranges::lower_bound(numbers_, number) - numbers_.begin();
}

std::vector<Index> PatchNetwork::in_scan_order() const {
  std::vector<Index> order(patches_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index source) { return patches_[source].runs[0].first; });
  return order;
}

int PatchNetwork::threads() const {
  constexpr Index searches_of_the_map = 10;
  return static_cast<int>(
      std::clamp<Index>(std::ssize(numbers_), 1, share_count(threads_, graph_.cells() * searches_of_the_map)));
}

// Kruskal's algorithm. Of links with equal costs, the earlier is taken first.
void PatchNetwork::mark_tree() {
  std::vector<PatchLink*> by_cost(links_.size());
  std::iota(by_cost.begin(), by_cost.end(), links_.data());
  std::ranges::stable_sort(by_cost, {}, [](const PatchLink* link) { return link->cost; });
  std::vector<Index> root(numbers_.size());
  std::iota(root.begin(), root.end(), 0);
  for (PatchLink* link : by_cost) {
    const Index from = index_of(link->from), to = index_of(link->to);
    link->in_tree = find_root(root.data(), from) != find_root(root.data(), to);
    unite(root.data(), from, to);
  }
}

// Each source gets a search of the whole map.
void PatchNetwork::add_all_other_pairs() {
  const Index count = std::ssize(numbers_);
  std::vector<Index> root(count), sizes(count);
  std::iota(root.begin(), root.end(), 0);
  for (const Zones::Border& border : zones_.borders()) unite(root.data(), border.first, border.second);
  double pairs = 0;
  for (Index i = 0; i < count; ++i) pairs += static_cast<double>(sizes[root[i] = find_root(root.data(), i)]++);
  const Index bytes_a_link = Index{sizeof(PatchLink) + sizeof(PackedPath)} + (graph_.rows() + graph_.cols()) / 4;
  require_memory(pairs * static_cast<double>(bytes_a_link), cat("linking all pairs of ", count, " sources"));

  const std::vector<PatchLink> neighbours = std::exchange(links_, {});
  std::vector<PackedPath> their_paths = std::exchange(paths_, {});
  for (Index from = 0, next = 0; from < count; ++from) {
    note_work(count);
    for (Index to = from + 1; to < count; ++to) {
      if (root[from] != root[to]) continue;
      add_link(from, to, {});
      if (next == std::ssize(neighbours) || zones_.borders()[next].first != from || zones_.borders()[next].second != to)
        continue;
      links_.back() = neighbours[next];
      paths_.back() = std::move(their_paths[next++]);
    }
  }

  std::atomic<Index> next = 0;
  work_together(threads(), [&] {
    PatchSearch search(graph_);
    LinkTracer tracer(graph_);
    Stage stage("linking");
    for (Index source = next++; source < count; source = next++) {
      stage.advance(static_cast<double>(source), static_cast<double>(count));
      const std::span<PatchLink> own = std::ranges::equal_range(links_, numbers_[source], {}, &PatchLink::from);
      const auto is_known = [](const PatchLink& link) { return link.cost < HUGE_VAL; };
      if (std::ranges::all_of(own, is_known)) continue;
      search.start(patches_[source], nullptr);
      search.run_to(HUGE_VAL);
      CostsFrom costs(graph_, patches_[source], search);
      for (PatchLink& link : own) {
        if (is_known(link)) continue;
        TracedLink traced = tracer.to_patch(costs, patches_[index_of(link.to)], false);
        link.cost = traced.cost;
        link.length = traced.length;
        paths_[&link - links_.data()] = std::move(traced.path);
      }
    }
  });
}

}  // namespace gridreach::detail
