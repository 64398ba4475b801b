#include "play/motion/motion_graph.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace gridreach::detail {

MotionGraph::MotionGraph(Forecast& forecast, WalkZones& zones, Budget& budget)
    : forecast_(forecast),
      game_(forecast.game()),
      zones_(zones),
      budget_(budget),
      start_(game_.start().after),
      situations_(game_, false),
      graph_(game_.rules(), budget) {
  graph_.add_state(true);
  state_of(start_);
  Situation here = game_.before_start();
  for (Index state = first_state; state <= situations_.size(); ++state) {
    for (Outcome& outcome : outcomes_of(state, here)) {
      const Inventory& held = outcome.after.held;
      for (Index thing = 0; held.count_collected() > 0 && thing < game_.rules().things(); ++thing) {
        if (held.has_collected(thing)) graph_.add_thing(thing);
      }
      graph_.add_arc(outcome.is_finish ? finish_state : state_of(std::move(outcome.after)));
    }
    graph_.add_state(game_.is_at_goal(here));
  }
  graph_.finish();
}

Index MotionGraph::state_of(Situation situation) {
  situation.at = zones_.flood(situation);
  const auto [number, is_new] = situations_.add(situation);
  if (is_new) budget_.spend(situations_.latest_bytes());
  return first_state + number;
}

// A situation whose targets cannot be filled is lost whatever follows, so it gets no arcs. `here` must have collected
// nothing.
std::vector<Outcome> MotionGraph::outcomes_of(Index state, Situation& here) {
  situations_.unpack(state - first_state, here);
  const auto is_lost = [&](const Demand& demand) { return forecast_.estimate(demand, here.blocks).lacking > 0; };
  if (std::ranges::any_of(forecast_.targets(), is_lost)) return {};
  return zones_.outcomes_from(here, Detail::finishes);
}

MoveList MotionGraph::winning_line() {
  MoveList line;
  Situation here = game_.before_start();
  for (const WinGraph::Arc arc : graph_.winning_arcs(first_state, start_.held))
    line.push_back(outcomes_of(arc.from, here)[arc.step].move);
  return line;
}

// By component: can it lead to a move that loses for a player who has collected nothing since the start?
std::vector<bool> MotionGraph::components_at_risk() {
  std::vector<bool> is_at_risk(graph_.exits().size());
  for (Index component = 0; component < graph_.exits().size(); ++component) {
    is_at_risk[component] = std::ranges::any_of(graph_.exits()[component], [&](WinGraph::Arc exit) {
      const Index to = graph_.target_of(exit);
      return to != finish_state &&
             (is_at_risk[graph_.component_of(to)] || !graph_.can_win(to, graph_.with_things_of(exit, start_.held)));
    });
  }
  return is_at_risk;
}

// Breadth-first search over real plays. A visit is dropped if an earlier one to the same state has collected no more:
// that one allows the same moves, and is lost whenever this one is.
void MotionGraph::for_each_trap(const std::function<bool(const MoveList&)>& visit) {
  struct Visit {
    Index state, previous, earlier;  // `earlier` is the visit before it to the same state
    Move move;
    Inventory held;
  };
  const std::vector<bool> is_at_risk = components_at_risk();
  std::vector<Index> latest(situations_.size() + first_state, -1);
  std::deque<Visit> visits{{first_state, -1, -1, {}, start_.held}};
  latest[first_state] = 0;
  const auto is_dominated = [&](Index state, const Inventory& held) {
    for (Index other = latest[state]; other >= 0; other = visits[other].earlier) {
      if (held.has_collected_all_that(visits[other].held)) return true;
      budget_.hold(1);
    }
    return false;
  };
  const auto line_to = [&](Index last) {
    MoveList line;
    for (; last > 0; last = visits[last].previous) line.push_back(visits[last].move);
    return MoveList(line.rbegin(), line.rend());
  };
  Situation here = start_;
  std::deque<Index> queue{0};
  for (; !queue.empty(); queue.pop_front()) {
    const Index number = queue.front(), from = visits[number].state;
    if (!is_at_risk[graph_.component_of(from)]) continue;
    situations_.unpack(from - first_state, here);
    here.held = visits[number].held;
    for (Outcome& outcome : zones_.outcomes_from(here)) {
      const Index to = outcome.is_finish ? finish_state : state_of(outcome.after);
      if (to == finish_state || is_dominated(to, outcome.after.held)) continue;
      latest[to] < 0 ? budget_.hold(sizeof(Visit)) : budget_.spend(here.held.bytes());
      visits.push_back({to, number, latest[to], outcome.move, std::move(outcome.after.held)});
      latest[to] = std::ssize(visits) - 1;
      if (graph_.component_of(to) == graph_.component_of(from) || graph_.can_win(to, visits.back().held)) {
        queue.push_back(latest[to]);
      } else if (visit(line_to(latest[to]))) {
        return;
      }
    }
  }
}

}  // namespace gridreach::detail
