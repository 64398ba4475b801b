#include "questions/play/solver.hpp"

#include <algorithm>
#include <unordered_set>

#include "questions/play/economy.hpp"

namespace gridreach::detail {
namespace {

enum class Judgement : std::uint8_t { found, go_on, turn_back };

bool hopeless(const Level& level, const State& state) {
  const Reach reach = reach_at_best(level, state);
  const auto is_goal = [&](Place place) { return level.is_goal(place); };
  return !level.rules().all_collected(reach.held) ||
         (!level.rules().goals().empty() && std::ranges::none_of(reach.places, is_goal));
}

}  // namespace

Reach reach_at_best(const Level& level, const State& from) {
  const Rules& rules = level.rules();
  Reach reach{{}, from.held};
  const auto could_open = [&](Index door) {
    return rules.is_open(reach.held, door) ||
           std::ranges::any_of(rules.names_of(door), [&](Index name) { return reach.held[name] > 0; });
  };
  for (std::size_t before = 0;;) {
    reach.places = flood(
        level.size(), {from.place}, [&](Place place) { return level.next(place); },
        [&](Place place) { return std::ranges::all_of(level.doors(place), could_open); });
    if (std::exchange(before, reach.places.size()) == reach.places.size()) return reach;
    for (const Place place : reach.places) {
      for (const Index pickup : level.pickups(place)) rules.take(reach.held, pickup);
    }
  }
}

// Depth first over settled states. No decision can be undone, so they form no cycle.
template <class Judge>
std::optional<Plan> Solver::search(const Settled& from, bool useful_only, const Judge& judge) {
  struct Frame {
    State state;
    Plan untried;
  };
  std::vector<Frame> stack;
  std::unordered_set<Holdings> seen;
  Plan plan;
  for (Settled here = from;;) {
    Plan choices = here.decisions(level_, useful_only);
    const Judgement judgement = seen.insert(here.state.key()).second ? judge(here, choices) : Judgement::turn_back;
    if (judgement == Judgement::found) return plan;
    if (judgement == Judgement::go_on && !choices.empty()) {
      budget_.spend(2 * here.state.held.size() * sizeof(char32_t));
      stack.push_back({std::move(here.state), std::move(choices)});
    }
    while (!stack.empty() && stack.back().untried.empty()) stack.pop_back();
    if (stack.empty()) return std::nullopt;
    plan.resize(stack.size());
    plan.back() = std::move(stack.back().untried.back());
    stack.back().untried.pop_back();
    State next = stack.back().state;
    level_.enter(next, plan.back().to, plan.back().spends);
    here = Settled(level_, std::move(next));
  }
}

std::optional<Plan> Solver::find_win(const Settled& from) {
  if (from.can_finish) return Plan();
  if (from.decisions(level_, true).empty()) return std::nullopt;
  if (const auto economy = Economy::of(level_, from)) return economy->find_win(budget_);
  return search(from, true, [&](const Settled& here, const Plan&) {
    if (here.can_finish) return Judgement::found;
    const auto known = winnable_.find(here.state.key());
    return (known != winnable_.end() && !known->second) || hopeless(level_, here.state) ? Judgement::turn_back
                                                                                        : Judgement::go_on;
  });
}

std::optional<Plan> Solver::find_dead_end(const Settled& from) {
  if (from.can_finish) return std::nullopt;
  if (const auto economy = Economy::of(level_, from)) return economy->find_dead_end(budget_);
  // With two-way moves a zone only grows, so a state that can finish stays one.
  return search(from, false, [](const Settled& here, const Plan& choices) {
    if (here.can_finish) return Judgement::turn_back;
    return choices.empty() ? Judgement::found : Judgement::go_on;
  });
}

void Solver::cut_at_losing_decision(const Settled& from, Plan& plan) {
  std::vector<State> states{from.state};
  for (const Decision& decision : plan) states.push_back(Settled(level_, states.back()).after(level_, decision).state);
  while (plan.size() > 1 && !can_win(states[plan.size() - 1])) plan.pop_back();
}

bool Solver::can_win(const State& state) {
  const Settled settled(level_, state);
  const Holdings key = settled.state.key();
  if (const auto known = winnable_.find(key); known != winnable_.end()) return known->second;
  const bool winnable = find_win(settled).has_value();
  budget_.hold(key.size() * sizeof(char32_t) + 100);
  return winnable_[key] = winnable;
}

// The places from which a step that might lose can be reached, doors aside.
std::vector<bool> Solver::risky_places() const {
  std::vector<Place> brinks;
  for (Place place = 0; place < level_.size(); ++place) {
    const auto might_lose = [&](Place next) {
      return !level_.is_two_way(place, next) ||
             std::ranges::any_of(level_.doors(next), [&](Index door) { return level_.rules().may_spend_on(door); });
    };
    if (std::ranges::any_of(level_.next(place), might_lose)) brinks.push_back(place);
  }
  std::vector<bool> risky(level_.size());
  const auto previous = [&](Place place) { return level_.previous(place); };
  for (const Place place : flood(level_.size(), brinks, previous, [](Place) { return true; })) risky[place] = true;
  return risky;
}

// Breadth first over every state of play, since a player may jump off a ledge with any of the keys left behind. Only a
// step that spends or cannot be taken back can lose. A state is dropped if one was met that differs only in having
// collected less: collecting opens nothing, so that one can make the same moves, and is lost wherever this one is.
std::optional<Walk> Solver::find_losing_walk() {
  struct Visit {
    State state;
    Index previous;
    Spends spends;
  };
  std::vector<Visit> visits;
  std::unordered_multimap<Holdings, Index> met;
  const std::size_t wanted = level_.rules().wanted_offset();
  const auto is_new = [&](const State& state) {
    Holdings key = state.held.substr(0, wanted) + static_cast<char32_t>(state.place);
    for (auto [other, end] = met.equal_range(key); other != end; ++other) {
      const Holdings& theirs = visits[other->second].state.held;
      const auto is_within = [](char32_t less, char32_t more) { return (less & ~more) == 0; };
      if (std::equal(theirs.begin() + static_cast<Index>(wanted), theirs.end(),
                     state.held.begin() + static_cast<Index>(wanted), is_within))
        return false;
      budget_.hold(1);  // so that long lists of rivals, which take time but no memory, also come to an end
    }
    budget_.spend(2 * state.held.size() * sizeof(char32_t) + sizeof(Visit));
    met.emplace(std::move(key), std::ssize(visits));
    return true;
  };
  const std::vector<bool> risky = risky_places();
  if (State start = level_.start(); !level_.is_won(start) && is_new(start))
    visits.push_back({std::move(start), -1, {}});
  for (Index i = 0; i < std::ssize(visits); ++i) {
    const State here = visits[i].state;
    if (!risky[here.place]) continue;
    for (const Place to : level_.next(here.place)) {
      for (Spends& spends : level_.rules().ways_to_open(here.held, level_.doors(to))) {
        State next = here;
        level_.enter(next, to, spends);
        if (level_.is_won(next) || !is_new(next)) continue;
        const bool for_good = !spends.empty() || !level_.is_two_way(here.place, to);
        visits.push_back({std::move(next), i, std::move(spends)});
        if (!for_good || can_win(visits.back().state)) continue;
        Walk walk;
        for (Index at = std::ssize(visits) - 1; at > 0; at = visits[at].previous)
          walk.push_back({visits[at].state.place, visits[at].spends});
        std::ranges::reverse(walk);
        return walk;
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridreach::detail
