#include "play/check/solver.hpp"

#include "play/check/careless_play.hpp"
#include "play/check/decision_search.hpp"
#include "play/check/player.hpp"

namespace gridreach::detail {

Solver::Solver(const LevelGraph& level, Index budget, const SolverMethods& methods)
    : level_(level),
      methods_(methods),
      traits_(traits_of(level)),
      most_states_(budget),
      budget_(budget),
      for_attempts_(budget) {
  traits_.monotone &= methods.traits.monotone;
  traits_.two_way &= methods.traits.two_way;
  traits_.unmixed_doors &= methods.traits.unmixed_doors;
  if (traits_.monotone) start_.emplace(level, level.start());
}

Budget& Solver::new_budget() {
  for_attempts_ = Budget(most_states_);
  return budget_ = Budget(most_states_);
}

bool Solver::can_be_won() {
  if (!traits_.monotone) return states_.emplace(level_, budget_).can_win_from(level_.start());
  winning_plan_ = find_win(*start_);
  return winning_plan_.has_value();
}

// The number of spent names still in use can drop to one during the game, so this is tested for each state that a
// search starts from.
bool Solver::has_one_spent_name(const Settled& from) const {
  return methods_.single_key_graph && traits_.two_way && has_one_spent_name_left(level_, from.state.held);
}

// One wrong decision can make a depth-first search very slow, so this first tries a few orders with a small budget.
std::optional<Plan> Solver::find_win(const Settled& from) {
  constexpr int attempts = 24;
  if (from.can_finish) return Plan();
  if (useful_decisions(level_, from).empty()) return std::nullopt;
  if (has_one_spent_name(from)) {
    if (const auto graph = SingleKeyGraph::of(level_, from.state)) return graph->find_win(budget_);
  }
  std::optional<Plan> plan;
  for (int attempt = 0; methods_.brief_tries && attempt < attempts && !for_attempts_.is_used_up(); ++attempt) {
    Budget brief(64 + 2 * level_.rules().locks().size(), for_attempts_);
    if (within_budget([&] { plan = search_for_win(level_, from, brief, lost_, attempt); })) return plan;
  }
  return search_for_win(level_, from, budget_, lost_, 0);
}

bool Solver::can_win_from(const PlayState& state) {
  constexpr std::size_t bytes_an_entry = 100;
  if (states_) return states_->can_win_from(state);
  const Settled settled(level_, state);
  const std::string_view held = settled.state.held.packed();
  if (winnable_.find(held, settled.state.place) >= 0) return true;
  if (lost_.find(held, settled.state.place) >= 0) return false;
  const bool winnable = find_win(settled).has_value();
  budget_.hold(held.size() + bytes_an_entry);
  (winnable ? winnable_ : lost_).add(held, settled.state.place);
  return winnable;
}

Walk Solver::winning_walk() {
  if (states_) return states_->winning_walk();
  Player player(level_);
  player.follow(*winning_plan_);
  player.finish();
  return player.walk();
}

// In a monotone level, only an irreversible step can lose the game.
bool Solver::cannot_be_undone(Place from, const WalkStep& step) const {
  return !step.spends.empty() || !level_.is_two_way(from, step.to);
}

LosingWalkSearch Solver::losing_walk_search() {
  LosingWalkSearch search;
  search.loses = [this](const PlayState& before, const WalkStep& step, const PlayState& after) {
    const bool is_irreversible =
        states_ ? states_->component_of(before) != states_->component_of(after) : cannot_be_undone(before.place, step);
    return is_irreversible && !can_win_from(after);
  };
  if (states_) search.risky = states_->risky_places();
  for (Place place = 0; !states_ && place < level_.size(); ++place) {
    const auto might_lose = [&](Place next) { return !level_.is_two_way(place, next) || level_.may_spend_at(next); };
    if (std::ranges::any_of(level_.next(place), might_lose)) search.risky.push_back(place);
  }
  return search;
}

void Solver::search_for_loss(Budget& budget) {
  if (traits_.monotone && traits_.two_way && traits_.unmixed_doors) {
    const std::optional<Plan> plan = search_for_dead_end(level_, *start_, budget);
    if (!plan) return;
    Player player(level_);
    player.follow(*plan);
    losing_walk_ = player.walk();
    return;
  }
  const LosingWalkSearch search = losing_walk_search();
  if (search.risky.empty()) return;
  search.run(level_, budget, [&](Walk walk) {
    losing_walk_ = std::move(walk);
    return ends_at_losing_step_ = true;
  });
}

// In a small level this finishes quickly, and finds the shortest losing walk. Returns false if it did not decide.
bool Solver::try_briefly_for_loss() {
  const Index states = std::min({most_states_, Index{500}, 100'000 / level_.size()});
  const Budget left = std::exchange(budget_, Budget(states));
  const Budget left_for_attempts = std::exchange(for_attempts_, Budget(states));
  const bool decided = within_budget([&] { search_for_loss(budget_); });
  budget_ = left;
  for_attempts_ = left_for_attempts;
  return decided;
}

// Each suspect gets a few playouts when it is found, and then all get more in round-robin order. Returns false if it
// did not decide.
bool Solver::try_suspects() {
  constexpr int first_plays = 4;
  const Index marks = 1 + std::ssize(level_.rules().marks().pickups) + level_.rules().locks().size();
  const Index most_plays = std::clamp<Index>(100'000'000 / (level_.size() * marks), 1, 2000);
  const Inventory at_start = traits_.two_way && traits_.unmixed_doors ? start_->state.held : level_.start().held;
  Budget for_zones(most_states_), for_plays(most_states_);
  std::vector<Suspect> suspects(1);  // the first has no zone, for playouts with no target
  int plays = 0;
  const auto is_done = [&] { return losing_walk_ || plays == most_plays; };
  const auto play = [&](const Suspect& suspect) {
    losing_walk_ = play_carelessly(level_, suspect, plays++, for_plays);
  };
  const bool saw_all = within_budget([&] {
    for_each_suspect(level_, at_start, for_zones, [&](const Suspect& suspect) {
      suspects.push_back(suspect);
      for (int i = 0; i < first_plays && !is_done(); ++i) play(suspect);
      return is_done();
    });
  });
  if (saw_all && plays == 0) return true;
  within_budget([&] {
    while (!is_done()) play(suspects[plays / first_plays % suspects.size()]);
  });
  return losing_walk_.has_value();
}

bool Solver::can_be_lost() {
  if (traits_.monotone) {
    if (traits_.two_way && start_->can_finish) return false;
    const bool decided = (methods_.brief_tries && try_briefly_for_loss()) ||
                         (methods_.suspects && traits_.simple_locks && try_suspects());
    if (decided) return losing_walk_.has_value();
  }
  search_for_loss(traits_.monotone ? budget_ : new_budget());
  return losing_walk_.has_value();
}

void Solver::cut_at_losing_step() {
  if (ends_at_losing_step_) return;
  new_budget();
  Walk& walk = *losing_walk_;
  std::vector<std::pair<std::size_t, PlayState>> decisions;  // the index of each in the walk, and the state before it
  PlayState state = level_.start();
  for (std::size_t i = 0; i < walk.size(); ++i) {
    if (cannot_be_undone(state.place, walk[i])) decisions.emplace_back(i, state);
    level_.make(state, walk[i]);
  }
  for (;; decisions.pop_back()) {
    walk.resize(decisions.back().first + 1);
    if (decisions.size() == 1 || can_win_from(decisions.back().second)) return;
  }
}

}  // namespace gridreach::detail
