#include "play/check/level_graph.hpp"

#include <algorithm>

#include "base/components.hpp"

namespace gridreach::detail {

LevelGraph::LevelGraph(const Layout& layout, Place start, const Rules& rules)
    : rules_(rules), layout_(layout), marks_(layout.marks()), start_(start), ends_play_(size()) {
  // A goal with no condition works even after a forced switch has flipped.
  const auto always_works = [&](Index goal) { return rules.marks().goals[goal].condition.always_holds(); };
  const bool goals_end_play = rules.winning_ends_play() && rules.things() == 0;
  for (Place place = 0; place < size(); ++place) {
    ends_play_[place] = goals_end_play && std::ranges::any_of(marks_.goals(place), always_works) ? 1 : 0;
    next_.push_back(ends_play(place) ? std::span<const Place>() : layout.arcs()[place]);
  }
  previous_ = next_.inverse(size());
  find_one_way_steps();
}

bool LevelGraph::may_be_entered(Place place) const {
  return std::ranges::none_of(doors(place), [&](Index door) { return rules_.locks()[door].never_opens(); });
}

// Strongly connected components are computed only if some arc has no reverse arc.
void LevelGraph::find_one_way_steps() {
  const auto has_one_way_arc = [&](Place from) {
    note_work(1);
    return std::ranges::any_of(next(from), [&](Place to) { return may_be_entered(to) && !is_two_way(from, to); });
  };
  for (Place from = 0; from < size() && two_way_throughout_; ++from) {
    if (!has_one_way_arc(from)) continue;
    if (component_.empty()) component_ = strong_components(next_, [&](Place place) { return doors(place).empty(); });
    two_way_throughout_ = !has_one_way_arc(from);
  }
  two_way_ = two_way_throughout_ ||
             std::ranges::none_of(flood({start_}, [&](Place place) { return may_be_entered(place); }), has_one_way_arc);
}

bool LevelGraph::is_two_way(Place from, Place to) const {
  const bool in_same_component = !component_.empty() && component_[from] >= 0 && component_[from] == component_[to];
  return ends_play(to) || in_same_component || std::ranges::binary_search(previous(from), to);
}

PlayState LevelGraph::start(const PlayObserver& observer) const {
  PlayState state{rules_.at_start()};
  make(state, {start_}, observer);
  return state;
}

bool LevelGraph::has_something_left(const Inventory& held, Place place) const {
  return std::ranges::any_of(pickups(place), [&](Index pickup) { return rules_.has_something_left(held, pickup); });
}

bool LevelGraph::may_spend_at(Place place) const {
  return std::ranges::any_of(doors(place), [&](Index door) { return rules_.locks()[door].may_spend(); });
}

void LevelGraph::make(PlayState& state, const WalkStep& step, const PlayObserver& observer) const {
  if (step.flip >= 0) return rules_.flip(state.held, step.flip, marks_.at(step.to), observer);
  rules_.spend(state.held, step.spends);
  rules_.arrive(state.held, marks_.at(step.to), observer);
  state.place = step.to;
}

std::vector<WalkStep> LevelGraph::steps_from(const PlayState& state) const {
  std::vector<WalkStep> steps;
  const auto add = [&](Place to, std::vector<Spends> ways) {
    for (Spends& spends : ways) steps.push_back({to, std::move(spends)});
  };
  const bool only_forced_links = must_take_link(state);
  for (const SpecialLink& special_link : layout_.special_links(state.place)) {
    if (!only_forced_links || special_link.is_forced)
      add(special_link.to, rules_.ways_to_take_link(state, special_link, marks_));
  }
  if (only_forced_links) return steps;
  note_work(std::ssize(next(state.place)));
  for (const Place to : next(state.place)) {
    if (layout_.is_gate(to)) continue;
    if (is_open(state.held, to)) {
      steps.push_back({to});
    } else {
      add(to, rules_.ways_to_open(state.held, doors(to), doors(state.place)));
    }
  }
  for (const Index switch_ : marks_.switches(state.place)) {
    if (rules_.can_flip(state.held, switch_)) steps.push_back({state.place, {}, switch_});
  }
  return steps;
}

std::vector<Place> LevelGraph::zone(const PlayState& state) const {
  std::vector<Place> ahead =
      flood({state.place}, [&](Place place) { return !ends_play(place) && is_open(state.held, place); });
  if (two_way_) return ahead;
  const std::vector<bool> is_ahead = as_set(ahead);
  return flood_backward({state.place}, [&](Place place) { return is_ahead[place]; });
}

BestCase LevelGraph::best_case_without(std::span<const Index> names) const {
  BestCase best(layout_, rules_.marks());
  for (const Index name : names) best.ban(name);
  best.start_at(start_);
  best.play_out();
  return best;
}

BestCase LevelGraph::best_case_from(const PlayState& state) const {
  BestCase best(layout_, rules_.marks());
  for (Index name = 0; name < rules_.ring().size(); ++name) best.set_count(name, state.held.count(name));
  for (Index door = 0; door < rules_.locks().size(); ++door) {
    if (rules_.is_open(state.held, door)) best.set_open(door);
  }
  for (Index pickup = 0; pickup < std::ssize(rules_.marks().pickups); ++pickup) {
    if (!rules_.has_something_left(state.held, pickup)) best.set_taken(pickup);
  }
  best.start_at(state.place);
  best.play_out();
  return best;
}

std::vector<bool> LevelGraph::as_set(const std::vector<Place>& places) const {
  std::vector<bool> set(size());
  for (const Place place : places) set[place] = true;
  return set;
}

}  // namespace gridreach::detail
