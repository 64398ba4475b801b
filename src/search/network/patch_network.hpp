// The least-cost links between numbered sources.
#pragma once

#include <vector>
#include "gridreach/network.hpp"
#include "search/network/link_tracer.hpp"
#include "search/network/zones.hpp"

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
  [[nodiscard]] const Zones& zones() const { return zones_; }

  [[nodiscard]] const std::vector<PatchLink>& links() const { return links_; }
  [[nodiscard]] std::vector<Pos> path(Index link) const { return paths_[link].cells(graph_.moves().neighbourhood()); }

  /// The indices of the sources, from the top of the map to its bottom.
  [[nodiscard]] std::vector<Index> in_scan_order() const;
  /// How many threads the searches from single sources should share.
  [[nodiscard]] int threads() const;

 private:
  void add_link(Index first, Index second, TracedLink traced);
  void mark_tree();
  void add_all_other_pairs();

  MoveGraph graph_;
  int threads_;
  std::vector<SourceRuns> patches_;
  std::vector<std::int32_t> numbers_;
  Zones zones_;
  std::vector<PatchLink> links_;
  std::vector<PackedPath> paths_;
};

/// Returns the link of each of Zones::borders().
std::vector<TracedLink> link_neighbours(const PatchNetwork& network);

/// As Network::corridors().
Grid find_corridors(const PatchNetwork& network, double max_extra);

}  // namespace gridreach::detail
