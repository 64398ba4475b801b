// Each room is first searched alone for the fewest pushes that it needs in any win. If a real win has no more than the
// sum of those, it has the fewest pushes, and rooms have cost only the sum of their searches. That is tried first on
// the rooms that remain without their dead spots, if those are more. In any other case, and for other measures, it
// takes A* over the whole game.
#include "play/motion/motion_route.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {
namespace {

// A demand on plates is a landmark if the relaxed level cannot be won with one block fewer.
std::vector<const Demand*> find_landmarks(MotionLevel& level) {
  const Game& game = level.game();
  const auto has_resets = [&](Index room) { return game.arena().rooms()[room].has_resets; };
  std::vector<const Demand*> landmarks;
  for (const PlateSet& set : level.forecast().plates()) {
    for (const Index count : {game.rules().ring().enough(set.name), set.without_blocks() + 1}) {
      const Demand* demand = level.forecast().demand_for({set.name, count});
      if (demand == nullptr || std::ranges::any_of(demand->rooms(), has_resets)) continue;
      const auto relaxed = level.relax_start(
          {.budget = 30'000, .limit = Amount{set.name, demand->count() - 1}, .is_loose = level.needs_loosening()});
      if (!is_unwinnable(relaxed.get())) continue;
      landmarks.push_back(demand);
      break;
    }
  }
  return landmarks;
}

Index count_pushes(const Game& game, const Situation& from, const MoveList& line) {
  const std::vector<Situation> situations = situations_along(game, from, line);
  Index pushes = 0;
  for (std::size_t i = 0; i + 1 < situations.size(); ++i)
    pushes += outcome_of(game, situations[i], line[i]).value().pushed_in >= 0 ? 1 : 0;
  return pushes;
}

// Returns true if the rooms alone decide it. `line` then has the win, if there is one.
bool try_room_by_room(MotionLevel& level, std::span<const Demand* const> landmarks, std::optional<MoveList>& line) {
  Forecast& forecast = level.forecast();
  Budget budget(level.budget());
  Index fewest = 0;
  for (const Demand* demand : additive_demands(forecast, landmarks)) {
    if (!forecast.can_solve(*demand)) {
      fewest += forecast.estimate(*demand, level.start().blocks).pushes;
      continue;
    }
    line = forecast.solve(*demand, level.start(), Pushes::fewest, budget);
    if (!line || (forecast.is_one_puzzle() && is_winning_line(level.game(), level.zones(), level.start(), *line)))
      return true;
    fewest += std::ssize(*line);
  }
  bool is_decided = false;
  within_budget([&] {
    Budget brief = level.brief(200'000);
    line = level.find_win(level.start(), brief, Metric::pushes);
    is_decided = !line || count_pushes(level.game(), level.start(), *line) == fewest;
  });
  return is_decided;
}

bool try_without_dead_spots(MotionLevel& level, std::optional<MoveList>& line) {
  if (!level.game().has_targets()) return false;
  const Arena arena = level.game().arena().without_dead_spots();
  if (arena.rooms().size() <= level.game().arena().rooms().size()) return false;
  MotionLevel divided(arena, level);
  bool is_decided = false;
  within_budget([&] { is_decided = try_room_by_room(divided, find_landmarks(divided), line); });
  return is_decided;
}

std::optional<MoveList> shortest_line(MotionLevel& level, Metric metric) {
  if (level.game().is_won(level.start())) return MoveList();
  if (level.is_start_refuted()) return std::nullopt;
  if (std::optional<MoveList> line; metric == Metric::pushes && try_without_dead_spots(level, line)) return line;
  const std::vector<const Demand*> landmarks = find_landmarks(level);
  if (std::optional<MoveList> line; metric == Metric::pushes && try_room_by_room(level, landmarks, line)) return line;
  WalkZones zones(level.game(), metric);
  Budget budget(level.budget());
  return search_game(level.forecast(), zones, level.start(), {.metric = metric, .landmarks = landmarks}, budget);
}

}  // namespace

FoundPath shortest_play(MotionLevel& level, Metric metric) {
  const std::optional<MoveList> line = shortest_line(level, metric);
  if (!line) return {};
  Playthrough play = play_out(level.game(), *line, metric);
  return {std::move(play.path), play.cost, std::move(play.flips), std::move(play.block_moves), play.moves};
}

}  // namespace gridreach::detail
