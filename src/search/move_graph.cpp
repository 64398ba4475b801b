#include "search/move_graph.hpp"

#include <utility>

namespace gridreach::detail {

MoveGraph::MoveGraph(Moves moves, Sum sum)
    : moves_(std::move(moves)), costs_(moves_.map(), sum), rows_(moves_.map().rows()), cols_(moves_.map().cols()) {
  for (const LinkMove& link_move : moves_.link_moves()) {
    if (link_move.forced && works(link_move)) forced_cells_.push_back(link_move.from);
  }
  std::ranges::sort(forced_cells_);
  forced_cells_.erase(std::ranges::unique(forced_cells_).begin(), forced_cells_.end());
  add_arcs_of_landings();
  add_arcs_of_links();
  sort_arcs();
}

MoveGraph MoveGraph::reversed() const {
  MoveGraph back = *this;
  back.is_reversed_ = !is_reversed_;
  for (Arc& arc : back.arcs_) std::swap(arc.from, arc.to);
  back.sort_arcs();
  return back;
}

Node MoveGraph::start_at(Pos at) const {
  const auto found = std::ranges::lower_bound(forced_cells_, at);
  return !is_reversed_ && found != forced_cells_.end() && *found == at ? cells() + (found - forced_cells_.begin())
                                                                       : node_of(at);
}

void MoveGraph::add_arcs_of_landings() {
  for (const Pos at : forced_cells_) {
    const Node landing = start_at(at);
    arcs_.push_back({landing, node_of(at), 0});
    moves_.neighbourhood().for_each_direction([&](int direction) {
      if (moves_.can_step(at, direction))
        arcs_.push_back({landing, node_of(beside(at, direction)), costs_.of_step(at, direction)});
    });
  }
}

void MoveGraph::add_arcs_of_links() {
  for (const LinkMove& link_move : moves_.link_moves()) {
    if (!works(link_move) || link_move.is_dead_end) continue;
    arcs_.push_back({link_move.forced ? node_of(link_move.from) : start_at(link_move.from),
                     link_move.is_link() ? start_at(link_move.to) : node_of(link_move.to),
                     moves_.cost_of(link_move, costs_)});
  }
}

}  // namespace gridreach::detail
