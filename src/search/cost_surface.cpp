#include "search/cost_surface.hpp"

#include "base/grid.hpp"
#include "base/notify.hpp"
#include "search/tight_moves.hpp"

namespace gridreach::detail {

CostSurface::CostSurface(MoveGraph graph, SourceRuns sources, double most_cost, int threads)
    : graph_(std::move(graph)),
      sources_(std::move(sources)),
      threads_(threads),
      costs_(find_least_costs(graph_, sources_, most_cost, threads)) {}

const Nearest& CostSurface::nearest() const {
  return nearest_.get([&] { return find_nearest(graph_, costs_, sources_, threads_); });
}

std::vector<Pos> CostSurface::path(Pos to) const {
  const Node end = graph_.node_of(to);
  if (costs_.of(end) == HUGE_VAL) return {};
  const Nearest* owners = sources_.has_one_number() ? nullptr : &nearest();
  const std::int32_t number = owners != nullptr ? owners->of(end) : sources_.greatest_number();
  const SourceRuns starts = sources_.numbered(number);
  const auto is_start = [&](Node node) {
    return starts.contains(graph_.position(node)) && node == graph_.start_at(graph_.position(node));
  };
  return walk_back(
      graph_.reversed(), end,
      [&](Node node) { return owners == nullptr || owners->of(node) == number ? costs_.of(node) : HUGE_VAL; },
      is_start);
}

// The cost of the best walk through a node is the cost from the sources to it, plus the cost from it to the goals.
Grid CostSurface::corridor(std::span<const Pos> to) const {
  double best = HUGE_VAL;
  for (const Pos at : to) best = std::min(best, costs_.of(graph_.node_of(at)));
  SourceRuns goals;
  for (const Pos at : best < HUGE_VAL ? to : to.first(0)) goals.add(at, 1);
  const LeastCosts onward = find_least_costs(graph_.reversed(), goals, HUGE_VAL, threads_);
  const double rounding = 1e-13 * best;  // the two halves were summed in a different order than `best`
  const auto extra_through = [&](Node node) {
    const double whole = costs_.of(node) + onward.of(node);
    return whole == HUGE_VAL ? whole : (whole - best > rounding ? whole - best : 0);
  };
  auto* extra = static_cast<double*>(row_of(onward.grid, 0));
  for (Index row = 0; row < graph_.rows(); ++row) {
    note_work(graph_.cols());
    for (Node cell = row * graph_.cols(); cell < (row + 1) * graph_.cols(); ++cell) extra[cell] = extra_through(cell);
  }
  for (Index i = 0; i < std::ssize(graph_.forced_cells()); ++i) {
    double& of_cell = extra[graph_.node_of(graph_.forced_cells()[i])];
    of_cell = std::min(of_cell, extra_through(graph_.cells() + i));
  }
  return onward.grid;
}

}  // namespace gridreach::detail
