#include "play/check/what_if.hpp"

#include <algorithm>
#include <random>

#include "play/check/solver.hpp"
#include "play/shortfall.hpp"

namespace gridreach::detail {

WhatIf::WhatIf(const Board& board, const LevelGraph& level, std::vector<Index> banned, Index budget)
    : board_(board),
      level_(level),
      banned_(std::move(banned)),
      budget_(budget),
      at_start_(level.rules().at_start()),
      best_(level.best_case_without(banned_)),
      best_case_wins_(wins_at_best(level.rules(), best_, at_start_)),
      best_case_is_exact_(traits_of(level).monotone && level.is_two_way_throughout() &&
                          !level.rules().locks().may_spend() && level.doors(level.start_place()).empty()) {}

const Rules& WhatIf::rules() {
  if (banned_.empty()) return level_.rules();
  if (!rules_without_banned_) rules_without_banned_.emplace(level_.rules().without(banned_[0]));
  return *rules_without_banned_;
}

bool WhatIf::solve(const Layout& layout, Place start) {
  progress("testing walls", 0, 0);
  const LevelGraph level(layout, start, rules());
  Budget budget(budget_);
  const bool needs_solver = traits_of(level).monotone || level.rules().things() > 0;
  return needs_solver ? Solver(level, budget_).can_be_won() : search_states_for_win(level, budget);
}

bool WhatIf::can_be_won() { return best_case_wins_ && (best_case_is_exact_ || solve(board_.layout(), board_.start())); }

// Continues the best-case flood fill from these places. Reaching a place that is known to win counts as a win.
bool WhatIf::wins_at_best_from(const std::vector<Place>& landings) {
  BestCase more = best_;
  note_work(level_.size() / 16);
  for (const Place place : landings) more.meet(place);
  bool wins = false;
  while (!wins && !more.is_over()) {
    wins = std::ranges::any_of(more.play_round().places, [&](Place place) { return is_known_to_win_[place]; });
  }
  wins = wins || wins_at_best(level_.rules(), more, at_start_);
  if (wins && landings.size() == 1) is_known_to_win_[landings[0]] = true;
  return wins;
}

// Most walls are unreachable, or lead only to places that the player already reaches.
bool WhatIf::could_help(const Opening& opening) const {
  if (std::ranges::none_of(opening.from, [&](Place place) { return best_.has_reached(place); })) return false;
  return best_case_wins_ || !opening.marks().empty() ||
         std::ranges::any_of(opening.to, [&](Place place) { return !best_.has_met(place); });
}

bool WhatIf::wins_with(const Opening& opening) {
  if (opening.marks().empty() && !best_case_wins_) {
    std::vector<Place> landings;
    std::ranges::copy_if(opening.to, std::back_inserter(landings), [&](Place place) { return !best_.has_met(place); });
    if (!wins_at_best_from(landings)) return false;
    if (best_case_is_exact_ && opening.from == opening.to) return true;
  }
  return solve(board_.layout().with_place(opening.marks(), opening.from, opening.to), board_.start());
}

bool WhatIf::wins_with_end_of_link(Pos wall) {
  Map changed = board_.moves().map();
  changed.set(wall, Cell::open);
  const PlayMoves moves(changed, board_.moves().plain.neighbourhood());
  const Board board(moves, level_.rules(), 1);
  return solve(board.layout(), board.start());
}

std::vector<Pos> WhatIf::walls_that_win(const WallOpenings& openings) {
  std::vector<Pos> winners;
  note_work(std::ssize(openings.groups));
  std::vector<const std::pair<Opening, std::vector<Pos>>*> candidates;
  for (const auto& group : openings.groups) {
    if (could_help(group.first)) candidates.push_back(&group);
  }
  // In random order, a flood fill soon reaches a place where an earlier one began, whatever the shape of the level.
  std::shuffle(candidates.begin(), candidates.end(), std::minstd_rand(1));  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  is_known_to_win_.assign(level_.size(), false);
  for (const auto* group : candidates) {
    if (wins_with(group->first)) winners.insert(winners.end(), group->second.begin(), group->second.end());
  }
  for (const Pos wall : openings.ends_of_special_links) {
    if (wins_with_end_of_link(wall)) winners.push_back(wall);
  }
  std::ranges::sort(winners);
  return winners;
}

}  // namespace gridreach::detail
