#include "search/cut_areas.hpp"
#include <algorithm>
#include <cmath>
#include <numeric>
#include "base/union_find.hpp"
#include "label/contracted_graph.hpp"
#include "search/cut_search.hpp"

namespace gridreach::detail {
namespace {

// The cells, and the regions between them. A vertex's size is its area, scaled so that the total fits in 62 bits.
class AreaGraph {
 public:
  using Id = Index;
  using Square = UInt128;

  explicit AreaGraph(ContractedGraph graph)
      : graph_(std::move(graph)), orders_(graph_.areas.size()), edges_taken_(orders_), cuts_(graph_.cells.size()) {
    const auto total = std::accumulate(graph_.areas.begin(), graph_.areas.end(), GroundArea::Sum{0});
    while (total >> shift_ >> 62 != 0) ++shift_;
  }

  std::vector<CutAreas> measure() && {
    std::vector<Index> parent(orders_.size()), totals(orders_.size());
    std::iota(parent.begin(), parent.end(), 0);
    for (const auto& [vertex, neighbour] : graph_.neighbours.pairs()) unite<Index>(parent.data(), vertex, neighbour);
    for (Index vertex = 0; vertex < std::ssize(parent); ++vertex)
      totals[find_root(parent.data(), vertex)] += size(vertex);
    CutSearch<AreaGraph> search(std::ssize(orders_));
    for (Index root = 0; root < std::ssize(cuts_); ++root) {
      if (parent[root] == root) search.search(*this, root, totals[root]);
    }
    return std::move(cuts_);
  }

  Index take_edge(Index vertex) {
    const std::span<const Vertex> neighbours = graph_.neighbours[vertex];
    return edges_taken_[vertex] < std::ssize(neighbours) ? neighbours[edges_taken_[vertex]++] : no_vertex;
  }
  [[nodiscard]] Index size(Index vertex) const { return std::max<Index>(graph_.areas[vertex] >> shift_, 1); }
  Index& order(Index vertex) { return orders_[vertex]; }

  void finish(Index vertex, const Remains<Square>& remains) {
    if (vertex >= std::ssize(cuts_)) return;
    const Square whole = remains.cells + size(vertex);
    cuts_[vertex] = {static_cast<GroundArea::Sum>(remains.cells - remains.largest) << shift_,
                     static_cast<double>(whole * whole - remains.sum_squares) *
                         std::pow(square_metres(GroundArea::Sum{1} << shift_), 2)};
  }

 private:
  ContractedGraph graph_;
  std::vector<Index> orders_, edges_taken_;
  std::vector<CutAreas> cuts_;
  int shift_ = 0;
};

}  // namespace

std::vector<CutAreas> measure_cuts(const Ground& ground, const GroundArea& area, std::span<const Pos> cells) {
  BitGrid chosen(ground.planes().rows, ground.planes().cols, false);
  for (const Pos at : cells) chosen.set(at);
  const std::vector<CutAreas> in_scan_order =
      AreaGraph(ContractedGraph(ground, StepPlanes(ground), chosen, 1, area)).measure();
  std::vector<Pos> sorted(cells.begin(), cells.end());
  std::ranges::sort(sorted);
  std::vector<CutAreas> found;
  for (const Pos at : cells) found.push_back(in_scan_order[std::ranges::lower_bound(sorted, at) - sorted.begin()]);
  return found;
}

}  // namespace gridreach::detail
