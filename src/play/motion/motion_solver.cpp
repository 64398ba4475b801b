#include "play/motion/motion_solver.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "play/motion/safe_rooms.hpp"

namespace gridreach::detail {

void MotionSolver::build_graph(Index states) {
  graph_.reset();
  for_graph_ = level_.brief(states);
  graph_.emplace(level_.forecast(), level_.zones(), for_graph_);
  for_graph_ = Budget(level_.budget());
}

bool MotionSolver::find_win_in_graph() {
  if (!graph_->can_be_won()) return false;
  winning_line_ = graph_->winning_line();
  return true;
}

bool MotionSolver::find_trap_in_graph() {
  graph_->for_each_trap([&](const MoveList& line) {
    losing_line_ = line;
    safe_moves_ = line.size() - 1;
    return true;
  });
  return losing_line_.has_value();
}

bool MotionSolver::can_be_won() {
  if (game_.is_won(level_.start()) && game_.rules().winning_ends_play()) return true;
  const Index small = game_.arena().rooms().empty() ? 100'000 : 1000;
  if (brief_tries_ && within_budget([&] { build_graph(small); })) return find_win_in_graph();
  if (level_.is_start_refuted()) return false;
  try {
    Budget budget(level_.budget());
    const std::optional<MoveList> line = level_.find_win(level_.start(), budget);
    if (line) winning_line_ = *line;
    return line.has_value();
  } catch (const OutOfBudget&) {
    if (game_.rules().things() == 0) throw;  // the graph has fewer states only if it leaves things out of them
  }
  build_graph(level_.budget());
  return find_win_in_graph();
}

bool MotionSolver::can_be_lost() {
  if (game_.is_won(level_.start()) && game_.rules().winning_ends_play()) return false;
  if (graph_) return find_trap_in_graph();
  along_win_ = situations_along(game_, level_.start(), winning_line_);
  if (!winning_line_.empty()) along_win_.pop_back();
  if (find_trap_beside_win() || find_trap_in_rooms(300)) return true;
  if (const std::optional<bool> can_be_lost = decide_by_relaxed_level()) return *can_be_lost;
  if (find_trap_in_rooms(2000) || find_trap_in_rooms(20'000)) return true;
  build_graph(level_.budget());
  return find_trap_in_graph();
}

bool MotionSolver::set_trap(std::size_t winning_moves, const MoveList& rest) {
  losing_line_.emplace(winning_line_.begin(), winning_line_.begin() + static_cast<Index>(winning_moves));
  losing_line_->insert(losing_line_->end(), rest.begin(), rest.end());
  safe_moves_ = winning_moves;
  return true;
}

// A push is tried only once for each arrangement of its room, and any other move once.
bool MotionSolver::find_trap_beside_win() {
  const std::vector<Room>& rooms = game_.arena().rooms();
  visit_of_.assign(rooms.size(), std::nullopt);
  std::vector<bool> is_disturbed(rooms.size());
  std::set<std::tuple<Spot, Move::Kind, std::int32_t, Blocks>> tried;
  for (std::size_t i = 0; i < along_win_.size(); ++i) {
    const Situation& here = along_win_[i];
    for (const Outcome& outcome : level_.zones().outcomes_from(here)) {
      const Move& move = outcome.move;
      const Index room = outcome.pushed_in;
      const std::span<const BlockPlace> own = room < 0 ? std::span<const BlockPlace>() : rooms[room].of(here.blocks);
      if (room >= 0 && !std::ranges::equal(own, rooms[room].of(level_.start().blocks))) is_disturbed[room] = true;
      if (room >= 0 && !is_disturbed[room]) visit_of_[room] = i;
      if (outcome.is_finish || !tried.emplace(move.from, move.kind, move.which, Blocks(own.begin(), own.end())).second)
        continue;
      if (level_.is_refuted(outcome.after)) return set_trap(i, {move});
    }
  }
  return false;
}

bool MotionSolver::find_trap_in_rooms(Index states) {
  for (Index room = 0; room < std::ssize(visit_of_); ++room) {
    if (!visit_of_[room]) continue;
    const Leg leg{.allows = Leg::Allows::nothing_else, .rooms = {room}};
    const Quest quest{.guide = {&leg, 1},
                      .takes_detours = false,
                      .is_wanted = [&](const Situation& there, std::size_t) { return level_.is_refuted(there); }};
    std::optional<MoveList> line;
    Budget budget = level_.brief(states);
    within_budget(
        [&] { line = search_game(level_.forecast(), level_.zones(), along_win_[*visit_of_[room]], quest, budget); });
    if (line) return set_trap(*visit_of_[room], *line);
  }
  return false;
}

bool MotionSolver::follow_relaxed_trap(RelaxedLevel& relaxed) {
  relaxed.level.solver.cut_at_losing_step();
  const Guide guide = guide_along(level_.forecast(), level_.start(), relaxed.losing_walk());
  const auto is_lost = [&](const Situation& there, std::size_t legs) {
    return legs == guide.size() && level_.is_refuted(there, MotionLevel::Try::strict);
  };
  Budget budget = level_.brief(100'000);
  const Quest quest{.guide = guide, .takes_detours = false, .is_wanted = is_lost};
  const std::optional<MoveList> line =
      guide.empty() ? std::nullopt : search_game(level_.forecast(), level_.zones(), level_.start(), quest, budget);
  return line && set_trap(0, *line);
}

std::optional<bool> MotionSolver::decide_by_relaxed_level() {
  const std::unique_ptr<RelaxedLevel> relaxed = level_.relax_start();
  std::optional<bool> can_be_lost;
  within_budget([&] {
    if (!relaxed || !relaxed->level.solver.can_be_won()) return;
    Budget budget(level_.budget());
    if (relaxed->level.solver.can_be_lost()) {
      if (follow_relaxed_trap(*relaxed)) can_be_lost = true;
    } else if (are_rooms_safe(level_.forecast(), level_.prospect_at_start(), *relaxed, budget)) {
      can_be_lost = false;
    }
  });
  return can_be_lost;
}

void MotionSolver::cut_at_losing_step() {
  const std::vector<Situation> situations = situations_along(game_, level_.start(), *losing_line_);
  for (; losing_line_->size() > safe_moves_ + 1; losing_line_->pop_back()) {
    const Situation& before = situations[losing_line_->size() - 1];
    Budget budget(level_.budget());
    if (!level_.is_refuted(before, MotionLevel::Try::thorough) && level_.find_win(before, budget)) return;
  }
}

MoveList MotionSolver::with_forced_links(MoveList line) const {
  const Situation end = situations_along(game_, level_.start(), line).back();
  if (game_.forced_link(end) == nullptr) return line;
  const std::vector<Outcome> links = level_.zones().outcomes_from(end);
  if (links.size() == 1 && links[0].after.at != no_spot) line.push_back(links[0].move);
  return line;
}

// Situations that lead to each other count as one place, and so do those on one cell.
void MotionSolver::list_stranded(std::vector<MoveList>& lines) {
  if (!graph_) build_graph(level_.budget());
  std::set<Index> components;
  std::set<Spot> ends;
  graph_->for_each_trap([&](const MoveList& trap) {
    MoveList line = with_forced_links(trap);
    const Situation end = situations_along(game_, level_.start(), line).back();
    const bool is_new_cell = ends.insert(end.at == no_spot ? line.back().from : end.at).second;
    if (components.insert(graph_->component_of(end)).second && is_new_cell) lines.push_back(std::move(line));
    return false;
  });
}

}  // namespace gridreach::detail
