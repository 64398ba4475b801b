#include "search/move_graph.hpp"

#include <utility>

namespace gridreach::detail {

MoveGraph::MoveGraph(Moves moves, Sum sum)
    : moves_(std::move(moves)), costs_(moves_.map(), sum), rows_(moves_.map().rows()), cols_(moves_.map().cols()) {
  for (const Jump& jump : moves_.jumps()) {
    if (jump.forced && works(jump)) catching_.push_back(jump.from);
  }
  std::ranges::sort(catching_);
  catching_.erase(std::ranges::unique(catching_).begin(), catching_.end());
  add_arcs_of_landings();
  add_arcs_of_jumps();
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
  const auto found = std::ranges::lower_bound(catching_, at);
  return !is_reversed_ && found != catching_.end() && *found == at ? cells() + (found - catching_.begin())
                                                                   : node_of(at);
}

void MoveGraph::add_arcs_of_landings() {
  for (const Pos at : catching_) {
    const Node landing = start_at(at);
    arcs_.push_back({landing, node_of(at), 0});
    moves_.neighbourhood().for_each_direction([&](int direction) {
      if (moves_.can_step(at, direction))
        arcs_.push_back({landing, node_of(beside(at, direction)), costs_.of_step(at, direction)});
    });
  }
}

void MoveGraph::add_arcs_of_jumps() {
  for (const Jump& jump : moves_.jumps()) {
    if (!works(jump) || jump.is_dead_end) continue;
    arcs_.push_back({jump.forced ? node_of(jump.from) : start_at(jump.from),
                     jump.is_link() ? start_at(jump.to) : node_of(jump.to), moves_.cost_of(jump, costs_)});
  }
}

}  // namespace gridreach::detail
