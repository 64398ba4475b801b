#include "play/check/decision_search.hpp"

#include <algorithm>
#include <random>

#include "play/shortfall.hpp"

namespace gridreach::detail {
namespace {

// The result of evaluating a state.
struct Judgement {
  bool found = false;
  std::vector<Decision> to_try{};  // tried from last to first
};

// Returns the plan that leads to the first state that `judge` reports as found. `exhausted` holds the states from which
// no such state is reachable.
template <class Judge>
std::optional<Plan> search_decisions(const LevelGraph& level, Settled here, Budget& budget, StateNumbers& exhausted,
                                     const Judge& judge) {
  struct Fork {
    PlayState state;
    std::vector<Decision> untried;
  };
  std::vector<Fork> forks;
  Plan plan;  // the decision that was last taken at each fork
  for (;;) {
    if (exhausted.find(here.state.held.packed(), here.state.place) < 0) {
      Judgement judgement = judge(here);
      if (judgement.found) return plan;
      if (!judgement.to_try.empty()) budget.spend(2 * here.state.held.bytes());
      forks.push_back({std::move(here.state), std::move(judgement.to_try)});
    }

    for (; !forks.empty() && forks.back().untried.empty(); forks.pop_back()) {
      exhausted.add(forks.back().state.held.packed(), forks.back().state.place);
    }
    if (forks.empty()) return std::nullopt;
    Fork& fork = forks.back();
    plan.resize(forks.size());
    plan.back() = std::move(fork.untried.back());
    fork.untried.pop_back();
    here = Settled(level, level.after(fork.state, {plan.back().to, plan.back().spends}));
  }
}

// By place outside the zone: the distance in arcs to a goal or a pickup without passing through the zone, or -1.
std::vector<Index> distances_to_gain(const LevelGraph& level, const Settled& from) {
  const std::vector<bool> in_zone = level.as_set(from.zone);
  std::vector<Index> distance(level.size(), -1);
  std::vector<Place> queue;
  const auto reach = [&](Place place, Index arcs) {
    if (in_zone[place] || distance[place] >= 0 || !level.may_be_entered(place)) return;
    distance[place] = arcs;
    queue.push_back(place);
  };
  for (Place place = 0; place < level.size(); ++place) {
    if (level.has_goal(place) || level.has_something_left(from.state.held, place)) reach(place, 0);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Place before : level.previous(queue[i])) reach(before, distance[queue[i]] + 1);
  }
  note_work(level.size());
  return distance;
}

}  // namespace

std::vector<Decision> useful_decisions(const LevelGraph& level, const Settled& from, int attempt) {
  std::vector<Decision> decisions = from.decisions(level);
  if (decisions.empty()) return decisions;
  std::vector<Index> distance = distances_to_gain(level, from);
  std::erase_if(decisions, [&](const Decision& decision) { return distance[decision.to] < 0; });
  if (attempt == 0) return decisions;

  std::minstd_rand random(static_cast<std::uint32_t>(Index{attempt} * 7919 + std::ssize(from.zone)));
  for (const Decision& decision : decisions) {
    Index& rank = distance[decision.to];
    rank = (rank + 1) % level.size() * static_cast<Index>(16 + random() % (16UL * attempt - 15));
    if (decision.spends.empty() && attempt % 2 == 1) rank += INT32_MAX;  // odd attempts try one-way exits last
  }
  std::ranges::stable_sort(decisions, std::greater(), [&](const Decision& decision) { return distance[decision.to]; });
  return decisions;
}

std::optional<Plan> search_for_win(const LevelGraph& level, const Settled& from, Budget& budget, StateNumbers& lost,
                                   int attempt) {
  return search_decisions(level, from, budget, lost, [&](const Settled& here) -> Judgement {
    if (here.can_finish) return {.found = true};
    std::vector<Decision> decisions = useful_decisions(level, here, attempt);
    if (decisions.empty() || !wins_at_best(level.rules(), level.best_case_from(here.state), here.state.held)) return {};
    return {.to_try = std::move(decisions)};
  });
}

std::optional<Plan> search_for_dead_end(const LevelGraph& level, const Settled& from, Budget& budget) {
  StateNumbers safe;
  return search_decisions(level, from, budget, safe, [&](const Settled& here) -> Judgement {
    if (here.can_finish) return {};  // a zone only grows, so it can finish whatever follows
    std::vector<Decision> decisions = here.decisions(level);
    return {decisions.empty(), std::move(decisions)};
  });
}

}  // namespace gridreach::detail
