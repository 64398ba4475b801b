#include "play/check/state_graph.hpp"

#include <algorithm>

namespace gridreach::detail {

bool search_states_for_win(const LevelGraph& level, Budget& budget) {
  PlayState here = level.start(), there;
  StateNumbers states;
  std::vector<Index> same{states.add(here.held.packed(), here.place).first}, changed;
  while (!same.empty() || !changed.empty()) {
    std::vector<Index>& pending = changed.empty() ? same : changed;
    states.unpack(pending.back(), here);
    pending.pop_back();
    if (level.is_won(here)) return true;
    for (const WalkStep& step : level.steps_from(here)) {
      there = here;
      level.make(there, step);
      const auto [number, is_new] = states.add(there.held.packed(), there.place);
      if (!is_new) continue;
      budget.spend(there.held == here.held ? 0 : there.held.bytes());
      (there.held == here.held ? same : changed).push_back(number);
    }
  }
  return false;
}

StateGraph::StateGraph(const LevelGraph& level, Budget& budget)
    : level_(level), budget_(budget), graph_(level.rules(), budget) {
  const PlayState start = level.start();
  budget.spend(start.held.bytes());
  states_.add(start.held.packed_keys(), start.place);
  for (Index state = 0; state < states_.size(); ++state) add_steps_from(state);
  graph_.finish();
}

void StateGraph::add_steps_from(Index state) {
  const Rules& rules = level_.rules();
  PlayState here{rules.at_start()};
  states_.unpack(state, here);
  const PlayObserver observer{.picked_up = [&](Index pickup) {
    if (rules.thing_of(pickup) >= 0) graph_.add_thing(rules.thing_of(pickup));
  }};
  PlayState there;
  for (const WalkStep& step : level_.is_over(here) ? Walk() : level_.steps_from(here)) {
    there = here;
    level_.make(there, step, observer);
    const auto [number, is_new] = states_.add(there.held.packed_keys(), there.place);
    if (is_new) budget_.spend(there.held.packed_keys().size());
    graph_.add_arc(number);
  }
  graph_.add_state(rules.is_at_goal(here.held, level_.layout().marks().goals(here.place)));
}

std::vector<Place> StateGraph::risky_places() {
  const Inventory least = level_.start().held;
  std::vector<Place> places;
  std::vector<bool> is_risky(level_.size());
  for (Index component = 0; component < graph_.exits().size(); ++component) {
    for (const WinGraph::Arc exit : graph_.exits()[component]) {
      const Place place = states_.place(exit.from);
      if (is_risky[place] || graph_.can_win(graph_.target_of(exit), graph_.with_things_of(exit, least))) continue;
      is_risky[places.emplace_back(place)] = true;
    }
  }
  return places;
}

Walk StateGraph::winning_walk() {
  Walk walk;
  PlayState state = level_.start();
  for (const WinGraph::Arc arc : graph_.winning_arcs(number_of(state), state.held))
    level_.make(state, walk.emplace_back(level_.steps_from(state)[arc.step]));
  return walk;
}

}  // namespace gridreach::detail
