// The least-cost links between numbered sources.
//
// One search from all sources gives each cell's cost and nearest source, and so the zones. The cheapest step between
// two zones gives a walk between their sources, which is an upper bound on that link (Mehlhorn 1988). Each source then
// gets a search of its own, which leaves out every cell whose cost so far, plus its cost from the nearest source,
// exceeds those bounds. The links between touching zones contain a minimum spanning forest of all pairs, by the same
// paper.
#pragma once

#include <vector>
#include "gridreach/network.hpp"
#include "search/cost_search.hpp"
#include "search/network/link_tracer.hpp"

namespace gridreach::detail {

/// Safe to read from many threads.
class PatchNetwork {
 public:
  /// Every move of the graph must have a reverse of the same cost. Each source must be open.
  PatchNetwork(MoveGraph graph, const SourceRuns& sources, Links wanted, int threads);

  [[nodiscard]] const MoveGraph& graph() const { return graph_; }
  /// The sources' numbers, ascending.
  [[nodiscard]] const std::vector<std::int32_t>& numbers() const { return numbers_; }
  [[nodiscard]] Index index_of(std::int32_t number) const;
  /// The cells of the source that has this index, in scan order.
  [[nodiscard]] const SourceRuns& patch(Index index) const { return patches_[index]; }
  /// The least cost from any source.
  [[nodiscard]] double least_cost(Pos at) const { return least_costs_.of(graph_.node_of(at)); }

  [[nodiscard]] const std::vector<PatchLink>& links() const { return links_; }
  [[nodiscard]] std::vector<Pos> path(Index link) const { return paths_[link].cells(graph_.moves().neighbourhood()); }

  /// How many threads the searches from single sources should share.
  [[nodiscard]] int threads() const;

 private:
  void group_by_number(const SourceRuns& sources);
  [[nodiscard]] std::vector<PatchLink> bounds_between_zones(const SourceRuns& sources) const;
  [[nodiscard]] std::vector<PatchLink> all_connected_pairs(const std::vector<PatchLink>& neighbours) const;
  void find_routes();
  void mark_tree(const std::vector<PatchLink>& neighbours);

  MoveGraph graph_;
  int threads_;
  std::vector<std::int32_t> numbers_;
  std::vector<SourceRuns> patches_;
  LeastCosts least_costs_;
  std::vector<PatchLink> links_;
  std::vector<PackedPath> paths_;
};

/// As Network::corridors().
Grid find_corridors(const PatchNetwork& network, double max_extra);

}  // namespace gridreach::detail
