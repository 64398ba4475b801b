#include "play/win_graph.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/components.hpp"

namespace gridreach::detail {

void WinGraph::add_arc(Index to) {
  budget_.hold(3 * sizeof(Index));
  new_arcs_.push_back(to);
}

void WinGraph::add_state(bool is_at_goal) {
  is_at_goal_.push_back(is_at_goal);
  arcs_.push_back(new_arcs_);
  new_arcs_.clear();
}

void WinGraph::finish() {
  if (!things_by_arc_.empty()) things_ = {arcs_.values(), std::exchange(things_by_arc_, {})};
  component_ = strong_components(arcs_, [](Index) { return true; });
  summarize_components();
  summarize_what_lies_ahead();
}

std::span<const Index> WinGraph::things_of(Arc arc) const {
  return things_.or_none(arcs_.start_of(arc.from) + static_cast<Index>(arc.step));
}

Inventory WinGraph::with_things_of(Arc arc, Inventory held) const {
  for (const Index thing : things_of(arc)) held.collect(thing);
  return held;
}

void WinGraph::summarize_components() {
  const Index components = std::ranges::max(component_) + 1;
  has_goal_.resize(components);
  Groups<>::Pairs things;
  Groups<Arc>::Pairs exits;
  for (Index state = 0; state < arcs_.size(); ++state) {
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

// No arc leads to a component with a higher number.
void WinGraph::summarize_what_lies_ahead() {
  const Index things = rules_.things();
  budget_.hold(static_cast<std::size_t>(exits_.size() * things / 8));
  things_ahead_.resize(exits_.size() * things);
  leads_to_goal_ = has_goal_;
  for (Index component = 0; component < exits_.size(); ++component) {
    const auto add = [&](Index thing) { things_ahead_[component * things + thing] = true; };
    std::ranges::for_each(things_within_[component], add);
    for (const Arc exit : exits_[component]) {
      note_work(1 + things);
      if (leads_to_goal(target_of(exit))) leads_to_goal_[component] = true;
      std::ranges::for_each(things_of(exit), add);
      for (Index thing = 0; thing < things; ++thing) {
        if (leads_to_thing(target_of(exit), thing)) add(thing);
      }
    }
  }
}

bool WinGraph::leads_to_thing(Index state, Index thing) const {
  return things_ahead_[component_[state] * rules_.things() + thing];
}

bool WinGraph::has_hope(Index component, const Inventory& held) const {
  for (Index thing = 0; thing < rules_.things(); ++thing) {
    if (!held.has_collected(thing) && !things_ahead_[component * rules_.things() + thing]) return false;
  }
  return leads_to_goal_[component];
}

// Depth-first search on the DAG of strongly connected components.
bool WinGraph::can_win(Index state, Inventory held) {
  struct Visit {
    Index judged, component;
    Inventory held;
    std::size_t exits_tried;
  };
  std::vector<Visit> visits;
  for (Index component = component_[state];;) {
    for (const Index thing : things_within_[component]) held.collect(thing);
    const auto [judged, is_new] = judged_.add(held.packed_things(), component);
    if (is_new) {
      rules_.things() > 0 ? budget_.spend(held.packed_things().size()) : budget_.hold(0);
      winning_.push_back(has_goal_[component] && rules_.all_collected(held) ? 1 : 0);
      if (has_hope(component, held)) visits.push_back({judged, component, held, 0});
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

// The shortest path that stays in the state's component until its last arc, which `wanted` must accept. Empty if there
// is no such path.
std::vector<WinGraph::Arc> WinGraph::way_within(Index from, const std::function<bool(Arc)>& wanted) const {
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
std::vector<WinGraph::Arc> WinGraph::winning_arcs(Index state, Inventory held) {
  std::vector<Arc> walk;
  const auto is_won = [&] { return is_at_goal_[state] && rules_.all_collected(held); };
  while (!is_won()) {
    const Index component = component_[state];
    const auto is_new = [&](Index thing) { return !held.has_collected(thing); };
    const bool has_things = std::ranges::any_of(things_within_[component], is_new);
    const bool wins_here = has_goal_[component] && rules_.all_collected(held);
    const auto is_wanted = [&](Arc arc) {
      const Index there = component_[target_of(arc)];
      if (has_things) return there == component && std::ranges::any_of(things_of(arc), is_new);
      if (wins_here) return there == component && is_at_goal_[target_of(arc)];
      return there != component && can_win(target_of(arc), with_things_of(arc, held));
    };
    for (const Arc arc : way_within(state, is_wanted)) {
      if (is_won()) break;
      walk.push_back(arc);
      held = with_things_of(arc, std::move(held));
      state = target_of(arc);
    }
  }
  return walk;
}

}  // namespace gridreach::detail
