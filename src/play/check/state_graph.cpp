#include "play/check/state_graph.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/components.hpp"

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

StateGraph::StateGraph(const LevelGraph& level, Budget& budget) : level_(level), budget_(budget) {
  const PlayState start = level.start();
  budget.spend(start.held.bytes());
  states_.add(start.held.packed_keys(), start.place);
  Groups<>::Pairs things_by_arc;
  first_arc_.push_back(0);
  for (Index state = 0; state < states_.size(); ++state) add_steps_from(state, things_by_arc);
  if (!things_by_arc.empty()) things_ = {first_arc_.back(), things_by_arc};
  component_ = strong_components(arcs_, [](Index) { return true; });
  summarize_components();
}

void StateGraph::add_steps_from(Index state, Groups<>::Pairs& things_by_arc) {
  const Rules& rules = level_.rules();
  PlayState here{rules.at_start()};
  states_.unpack(state, here);
  is_at_goal_.push_back(rules.is_at_goal(here.held, level_.layout().marks().goals(here.place)));
  std::vector<Index> targets;
  const PlayObserver observer{.picked_up = [&](Index pickup) {
    if (rules.thing_of(pickup) < 0) return;
    things_by_arc.emplace_back(first_arc_.back() + std::ssize(targets), rules.thing_of(pickup));
  }};
  PlayState there;
  for (const WalkStep& step : level_.is_over(here) ? Walk() : level_.steps_from(here)) {
    there = here;
    level_.make(there, step, observer);
    const auto [number, is_new] = states_.add(there.held.packed_keys(), there.place);
    if (is_new) budget_.spend(there.held.packed_keys().size());
    budget_.hold(3 * sizeof(Index));
    targets.push_back(number);
  }
  arcs_.push_back(targets);
  first_arc_.push_back(first_arc_.back() + std::ssize(targets));
}

std::span<const Index> StateGraph::things_of(Arc arc) const {
  return things_.or_none(first_arc_[arc.from] + static_cast<Index>(arc.step));
}

Inventory StateGraph::with_things_of(Arc arc, Inventory held) const {
  for (const Index thing : things_of(arc)) held.collect(thing);
  return held;
}

void StateGraph::summarize_components() {
  const Index components = std::ranges::max(component_) + 1;
  has_goal_.resize(components);
  Groups<>::Pairs things;
  Groups<Arc>::Pairs exits;
  for (Index state = 0; state < states_.size(); ++state) {
    const Index component = component_[state];
    if (is_at_goal_[state]) has_goal_[component] = true;
    for (Arc arc{state, 0}; arc.step < arcs_[state].size(); ++arc.step) {
      note_work(1);
      if (component_[target_of(arc)] != component) {
        exits.emplace_back(component, arc);
      } else {
        for (const Index thing : things_of(arc)) things.emplace_back(component, thing);
      }
    }
  }
  things_within_ = Groups<>(components, things).sorted_sets();
  exits_ = {components, exits};
}

// Depth-first search on the DAG of strongly connected components.
bool StateGraph::can_win(Index component, Inventory held) {
  struct Visit {
    Index judged, component;
    Inventory held;
    std::size_t exits_tried;
  };
  std::vector<Visit> visits;
  for (;;) {
    for (const Index thing : things_within_[component]) held.collect(thing);
    const auto [judged, is_new] = judged_.add(held.packed_things(), component);
    if (is_new) {
      level_.rules().things() > 0 ? budget_.spend(held.packed_things().size()) : budget_.hold(0);
      winning_.push_back(has_goal_[component] && level_.rules().all_collected(held) ? 1 : 0);
      visits.push_back({judged, component, held, 0});
    }
    if (winning_[judged] != 0) break;
    while (!visits.empty() && visits.back().exits_tried == exits_[visits.back().component].size()) visits.pop_back();
    if (visits.empty()) return false;
    Visit& visit = visits.back();
    const Arc exit = exits_[visit.component][visit.exits_tried++];
    component = component_[target_of(exit)];
    held = with_things_of(exit, visit.held);
  }
  for (const Visit& visit : visits) winning_[visit.judged] = 1;
  return true;
}

std::vector<Place> StateGraph::risky_places() {
  const Inventory least = level_.start().held;
  std::vector<Place> places;
  std::vector<bool> is_risky(level_.size());
  for (Index component = 0; component < exits_.size(); ++component) {
    for (const Arc exit : exits_[component]) {
      const Place place = states_.place(exit.from);
      if (is_risky[place] || can_win(component_[target_of(exit)], with_things_of(exit, least))) continue;
      is_risky[places.emplace_back(place)] = true;
    }
  }
  return places;
}

// The shortest path that stays in the state's component until its last arc, which `wanted` must accept. Empty if there
// is no such path.
std::vector<StateGraph::Arc> StateGraph::way_within(Index from, const std::function<bool(Arc)>& wanted) const {
  std::unordered_map<Index, Arc> came_by{{from, {}}};
  std::vector<Index> queue{from};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const std::size_t count = arcs_[queue[i]].size();
    note_work(static_cast<Index>(count));
    for (Arc arc{queue[i], 0}; arc.step < count; ++arc.step) {
      if (!wanted(arc)) continue;
      std::vector<Arc> way{arc};
      while (way.back().from != from) way.push_back(came_by.at(way.back().from));
      return {way.rbegin(), way.rend()};
    }
    for (Arc arc{queue[i], 0}; arc.step < count; ++arc.step) {
      const Index next = target_of(arc);
      if (component_[next] == component_[from] && came_by.emplace(next, arc).second) queue.push_back(next);
    }
  }
  return {};
}

// In each component the walk collects every thing, and then goes to a goal or to an exit from which it can still win.
Walk StateGraph::winning_walk() {
  Walk walk;
  for (PlayState state = level_.start(); !level_.is_won(state);) {
    const Index component = component_of(state);
    const auto is_new = [&](Index thing) { return !state.held.has_collected(thing); };
    const bool has_things = std::ranges::any_of(things_within_[component], is_new);
    const bool wins_here = has_goal_[component] && level_.rules().all_collected(state.held);
    const auto is_wanted = [&](Arc arc) {
      const Index there = component_[target_of(arc)];
      if (has_things) return there == component && std::ranges::any_of(things_of(arc), is_new);
      if (wins_here) return there == component && is_at_goal_[target_of(arc)];
      return there != component && can_win(there, with_things_of(arc, state.held));
    };
    for (const Arc arc : way_within(number_of(state), is_wanted)) {
      if (!level_.is_won(state)) level_.make(state, walk.emplace_back(level_.steps_from(state)[arc.step]));
    }
  }
  return walk;
}

}  // namespace gridreach::detail
