#include "play/check/losing_walks.hpp"

#include <algorithm>
#include <deque>

#include "play/state_numbers.hpp"

namespace gridreach::detail {
namespace {

// The states that a search has reached, each with the step that first led there. The start is state 0.
class ReachedStates {
 public:
  ReachedStates(const LevelGraph& level, Budget& budget) : level_(level), budget_(budget), scratch_(level.start()) {}

  // Returns the state's number, or -1 if it is dominated: an earlier state has the same keys and place, and has
  // collected a subset of its things. Collecting opens nothing, so the earlier state allows the same moves, and is lost
  // whenever this one is.
  Index add(const PlayState& state, Index previous, std::size_t step) {
    const auto [group, is_first] = by_keys_and_place_.add(state.held.packed_keys(), state.place);
    if (is_first) newest_.push_back(-1);
    for (Index earlier = newest_[group]; earlier >= 0; earlier = entries_[earlier].earlier) {
      if (level_.rules().things() == 0 || state.held.has_collected_all_that((*this)[earlier].held)) return -1;
      budget_.hold(1);  // long lists take time but no memory, and this makes the budget limit them too
    }
    budget_.spend(2 * state.held.bytes());
    entries_.push_back({inventories_.add(state.held.packed()).first, state.place, previous, step, newest_[group]});
    return newest_[group] = std::ssize(entries_) - 1;
  }

  // The result is valid until the next call of any method.
  const PlayState& operator[](Index number) {
    scratch_.held.unpack(inventories_[entries_[number].inventory]);
    scratch_.place = entries_[number].place;
    return scratch_;
  }

  Walk walk_to(Index last) {
    Walk walk;
    for (Index at = last; at > 0; at = entries_[at].previous) {
      walk.push_back(level_.steps_from((*this)[entries_[at].previous])[entries_[at].step]);
    }
    std::ranges::reverse(walk);
    return walk;
  }

 private:
  struct Entry {
    Index inventory;
    Place place;
    Index previous;
    std::size_t step;  // the index in steps_from() of the previous state
    Index earlier;     // the previous entry with the same keys and place
  };

  const LevelGraph& level_;
  Budget& budget_;
  PlayState scratch_;
  std::deque<Entry> entries_;
  Numbering inventories_;
  StateNumbers by_keys_and_place_;
  std::vector<Index> newest_;  // by keys and place
};

}  // namespace

void LosingWalkSearch::run(const LevelGraph& level, Budget& budget, const std::function<bool(Walk)>& visit) const {
  const std::vector<bool> leads_to_a_risk = level.as_set(level.flood_backward(risky, [](Place) { return true; }));
  PlayState here = level.start(), there = here;
  if (level.is_over(here)) return;
  ReachedStates reached(level, budget);
  std::deque<Index> queue{reached.add(here, -1, 0)}, for_later;
  for (; !queue.empty() || !for_later.empty(); queue.pop_front()) {
    if (queue.empty()) queue.swap(for_later);
    here = reached[queue.front()];
    if (!leads_to_a_risk[here.place]) continue;
    const std::vector<WalkStep> steps = level.steps_from(here);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      there = here;
      level.make(there, steps[i]);
      const Index number = level.is_over(there) ? -1 : reached.add(there, queue.front(), i);
      if (number < 0) continue;
      if (!loses(here, steps[i], there)) {
        (fewest_changes_first && there.held != here.held ? for_later : queue).push_back(number);
      } else if (visit(reached.walk_to(number))) {
        return;
      }
    }
  }
}

}  // namespace gridreach::detail
