#include "search/network/link_tracer.hpp"
#include <algorithm>
#include "base/words.hpp"
#include "map/origin.hpp"
#include "search/tight_moves.hpp"

namespace gridreach::detail {

PackedPath::PackedPath(std::span<const Pos> cells, Neighbourhood neighbourhood) : moves_(cells.size(), jump) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<int> direction = i > 0 ? neighbourhood.direction_between(cells[i - 1], cells[i]) : std::nullopt;
    direction ? (void)(moves_[i] = static_cast<std::uint8_t>(*direction)) : jumps_.push_back(cells[i]);
  }
}

std::vector<Pos> PackedPath::cells(Neighbourhood neighbourhood) const {
  std::vector<Pos> cells;
  cells.reserve(moves_.size());
  auto next_jump = jumps_.begin();
  for (const std::uint8_t move : moves_)
    cells.push_back(move == jump ? *next_jump++ : neighbourhood.next_to(cells.back(), move));
  return cells;
}

LinkTracer::LinkTracer(const MoveGraph& graph)
    : graph_(graph), search_(graph), ground_(origin_of(graph.moves().map()).georeference), way_back_(graph.cells()) {
  for (int direction = 0; direction < 8; ++direction)
    flat_lengths_[direction] = ground_.between({}, grid_point(offsets[direction]));
}

void LinkTracer::search(const SourceRuns& from, double limit, PatchSearch::Filter is_useful) {
  for (; !known_.empty(); known_.pop_back()) way_back_[known_.back()] = 0;
  from_ = &from;
  search_.run(from, limit, std::move(is_useful));
}

std::pair<Pos, double> LinkTracer::cheapest_cell(const SourceRuns& patch) {
  std::pair<Pos, double> best{{}, HUGE_VAL};
  for (const SourceRun& run : patch.runs) {
    for (int done = 0, count = 0; done < run.length; done += count) {
      const Pos at = run.cell(done);
      count = std::min<int>(run.length - done, CostTile::stride - at.col % CostTile::stride);
      const double* costs = search_.costs_from(at);
      if (costs == nullptr) continue;
      const double* least = std::min_element(costs, costs + count);
      if (*least < best.second) best = {{at.row, at.col + (least - costs)}, *least};
    }
  }
  return best;
}

std::vector<Pos> LinkTracer::path_to(Pos end) {
  const auto cost_at = [&](Pos at) {
    const double* cost = search_.costs_from(at);
    return cost != nullptr ? *cost : HUGE_VAL;
  };
  const auto cost_of = [&](Node node) { return cost_at(graph_.position(node)); };
  const auto is_source = [&](Node node) { return from_->contains(graph_.position(node)); };
  std::vector<Pos> path{end};
  std::vector<Node> nodes;
  for (Pos at = end;; at = path.back()) {
    const Node node = graph_.node_of(at);
    if (way_back_[node] != 0) {
      path.push_back(beside(at, way_back_[node] - 1));
      continue;
    }
    if (cost_at(at) == 0 && from_->contains(at)) break;
    nodes = {node};
    step_back(graph_, nodes, cost_of, is_source);
    for (const Node before : std::span(nodes).subspan(1)) path.push_back(graph_.position(before));
    if (const auto direction = Neighbourhood(8).direction_between(at, path.back()); direction && nodes.size() == 2) {
      way_back_[node] = static_cast<std::uint8_t>(1 + *direction);
      known_.push_back(node);
    }
  }
  note_work(std::ssize(path));
  std::ranges::reverse(path);
  return path;
}

// This equals GroundLength::along(), and takes the lengths of steps from tables.
double LinkTracer::length_of(std::span<const Pos> path) const {
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::optional<int> direction = graph_.moves().neighbourhood().direction_between(path[i - 1], path[i]);
    if (!direction) {
      total += ground_.between(grid_point(path[i - 1]), grid_point(path[i]));
    } else {
      total += ground_.is_on_globe() ? 2 * graph_.costs().half_length(path[i - 1].row, *direction)
                                     : flat_lengths_[*direction];
    }
  }
  return rounded(total, 10);
}

LinkTracer::Traced LinkTracer::trace(const SourceRuns& to) {
  const auto [end, cost] = cheapest_cell(to);
  if (cost == HUGE_VAL) return {};
  std::vector<Pos> path = path_to(end);
  // Where cells cost 0, the path may enter the patch before its end.
  for (std::size_t i = path.size() - 1; i-- > 0 && *search_.costs_from(path[i]) == cost;) {
    if (to.contains(path[i])) path.resize(i + 1);
  }
  return {cost, length_of(path), PackedPath(path, graph_.moves().neighbourhood())};
}

}  // namespace gridreach::detail
