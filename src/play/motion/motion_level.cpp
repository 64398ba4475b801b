#include "play/motion/motion_level.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

// The states for one search of a room, or of the relaxed level, that only looks for a shortcut.
constexpr Index states_for_a_shortcut = 30'000;

}  // namespace

MotionLevel::MotionLevel(const Arena& arena, const KeyRing& ring, const Targets& targets, Index budget,
                         Index strict_states)
    : targets_(targets),
      rules_(ring, targets),
      game_(arena, rules_),
      forecast_(game_),
      lock_in_(forecast_),
      zones_(game_, Metric::none),
      start_(game_.start().after),
      budget_(budget),
      strict_states_(strict_states) {}

const Prospect& MotionLevel::prospect_at_start() {
  if (!prospect_at_start_) prospect_at_start_ = forecast_.prospect_of(start_, std::min(budget_, states_for_a_shortcut));
  return *prospect_at_start_;
}

bool MotionLevel::needs_loosening() {
  if (!needs_loosening_) {
    const std::unique_ptr<RelaxedLevel> strict = relax_start({.budget = strict_states_});
    needs_loosening_ =
        strict && !strict->level.solver.traits().monotone && !within_budget([&] { strict->level.solver.can_be_won(); });
  }
  return *needs_loosening_;
}

std::unique_ptr<RelaxedLevel> MotionLevel::relax_start(Relaxing how) {
  how.budget = std::min(how.budget, budget_);
  how.is_at_start = true;
  if (!prospect_at_start().can_fill_targets) return nullptr;
  return RelaxedLevel::of(forecast_, game_.before_start(), prospect_at_start(), how);
}

std::unique_ptr<RelaxedLevel> MotionLevel::relax(const Situation& situation, const Prospect& prospect, bool is_loose) {
  if (!prospect.can_fill_targets) return nullptr;
  return RelaxedLevel::of(forecast_, situation, prospect,
                          {.budget = std::min(budget_, states_for_a_shortcut), .is_loose = is_loose});
}

bool MotionLevel::is_start_refuted() {
  if (!prospect_at_start().can_fill_targets || is_unwinnable(relax_start({.is_loose = needs_loosening()}).get()))
    return true;
  return needs_loosening() && is_unwinnable(relax_start({.budget = states_for_a_shortcut}).get());
}

// Many situations have the same prospect, so a relaxed level that proved nothing is not built again.
bool MotionLevel::is_refuted(const Situation& situation, Try effort) {
  if (situation.at == no_spot) return true;
  if (game_.is_won(situation)) return false;
  if (game_.forced_link(situation) != nullptr) {
    const auto loses = [&](const Outcome& link) { return !link.is_finish && is_refuted(link.after, effort); };
    return std::ranges::all_of(zones_.outcomes_from(situation), loses);
  }
  if (lock_in_.is_lost(situation)) return true;
  Prospect prospect =
      forecast_.prospect_of(situation, effort == Try::thorough ? std::min(budget_, states_for_a_shortcut) : 0);
  if (!prospect.can_fill_targets) return true;
  const bool is_loose = effort != Try::strict && needs_loosening();
  std::tuple summary(situation.held, zones_.flood(situation), std::move(prospect), is_loose);
  if (not_refuted_.contains(summary)) return false;
  if (is_unwinnable(relax(situation, std::get<Prospect>(summary), is_loose).get())) return true;
  not_refuted_.insert(std::move(summary));
  return false;
}

Guide MotionLevel::guide_to_a_win(const Situation& from) {
  const bool is_start = &from == &start_, is_loose = needs_loosening();
  const std::unique_ptr<RelaxedLevel> relaxed =
      is_start ? relax_start({.is_loose = is_loose}) : relax(from, forecast_.prospect_of(from), is_loose);
  Guide guide;
  within_budget([&] {
    if (relaxed && relaxed->level.solver.can_be_won()) guide = guide_along(forecast_, from, relaxed->winning_walk());
  });
  add_last_leg(forecast_, guide);
  for (Leg& leg : guide) leg.allows_any_flip = is_loose;
  return guide;
}

// A level that is one room with targets, as in Sokoban, is solved faster by the search of that room alone.
std::optional<MoveList> MotionLevel::find_win(const Situation& from, Budget& budget, Metric metric) {
  if (game_.is_won(from)) return MoveList();
  if (metric == Metric::none && forecast_.is_one_puzzle()) {
    const std::optional<MoveList> pushes = forecast_.solve(forecast_.targets()[0], from, Pushes::any, budget);
    if (!pushes || is_winning_line(game_, zones_, from, *pushes)) return pushes;
  }
  const Guide guide = guide_to_a_win(from);
  return search_game(forecast_, zones_, from, {.metric = metric, .guide = guide}, budget);
}

}  // namespace gridreach::detail
