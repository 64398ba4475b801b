#include "questions/play/playback.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/cell_search.hpp"

namespace gridreach::detail {
namespace {

class Player {
 public:
  explicit Player(const Level& level) : level_(level), state_(level.start()) {}

  void make(const Decision& decision) {
    const auto ready = [&](Place place) {
      Holdings after = state_.held;
      for (const Spend& spend : decision.spends) {
        if (after[spend.name] == 0) return false;
        level_.rules().spend(after, {spend});
      }
      return level_.is_open(after, place);
    };
    // Where there may be no way back, nothing is left behind.
    while (!level_.is_two_way() && fetch()) continue;
    while (!go([&](Place place) { return leads_to(level_, decision, place) && ready(place); }, true, decision.spends) &&
           fetch())
      continue;
  }

  void finish() {
    const auto open_goal = [&](Place place) { return level_.is_goal(place) && level_.is_open(state_.held, place); };
    while (!level_.is_won(state_) &&
           ((level_.rules().all_collected(state_.held) && go(open_goal, true, {})) || fetch()))
      continue;
  }

  Walk walk;

 private:
  bool fetch() {
    return go([&](Place place) { return level_.has_new(state_.held, place); }, false, {});
  }

  // Walks within the zone to the nearest place that is wanted, which with `may_leave` may be just outside it.
  template <class Wanted>
  bool go(const Wanted& wanted, bool may_leave, const Spends& spends) {
    if (level_.is_won(state_)) return false;
    progress("explaining", 0, 0);
    std::vector<bool> in_zone(level_.size());
    for (const Place place : level_.zone(state_)) in_zone[place] = true;
    std::vector<Place> previous(level_.size(), -1), queue{state_.place};
    previous[state_.place] = state_.place;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Place next : level_.next(queue[i])) {
        if (previous[next] >= 0) continue;
        previous[next] = queue[i];
        if (in_zone[next]) queue.push_back(next);
        if (!(in_zone[next] || may_leave) || !wanted(next)) continue;
        std::vector<Place> backward;
        for (Place place = next; place != state_.place; place = previous[place]) backward.push_back(place);
        for (auto place = backward.rbegin(); place != backward.rend() && !level_.is_won(state_); ++place) {
          level_.enter(state_, *place, walk.emplace_back(Decision{*place, *place == next ? spends : Spends()}).spends);
        }
        return true;
      }
    }
    return false;
  }

  const Level& level_;
  State state_;
};

// A cell of the region that one step from `from` enters.
Pos step_into(const Map& map, int connectivity, const Board& board, Pos from, Place region) {
  std::vector<Pos> steps;
  for (int direction = 0; direction < connectivity; ++direction) {
    if (terrain_of(map).can_step(from, direction)) steps.push_back(beside(from, direction));
  }
  for (const Link& link : map.links()) {
    if (link.from == from) steps.push_back(link.to);
    if (link.to == from && !link.one_way) steps.push_back(link.from);
  }
  return *std::ranges::find(steps, region, [&](Pos at) { return board.place_at(at); });
}

}  // namespace

Walk play(const Level& level, const Plan& plan, bool finish) {
  Player player(level);
  for (const Decision& decision : plan) player.make(decision);
  if (finish) player.finish();
  return std::move(player.walk);
}

std::vector<Pos> cells_of(const Map& map, int connectivity, const Board& board, const Walk& walk) {
  CellSearch search(map, connectivity, board.single_cells(), 0, HUGE_VAL);
  std::vector<Pos> path{board.cell(board.layout().start)};
  for (const Decision& step : walk) {
    // Nothing happens inside a region, so the way from one single cell to the next is any that passes no other.
    if (!board.is_cell(step.to)) {
      if (&step == &walk.back()) path.push_back(step_into(map, connectivity, board, path.back(), step.to));
      continue;
    }
    const Pos to = board.cell(step.to);
    const std::vector<Pos> cells =
        search.run(path.back(), {&to, 1}, [&](const CellSearch::Found& found) { return found.at == to; });
    if (!cells.empty()) path.insert(path.end(), cells.begin() + 1, cells.end());
  }
  return path;
}

std::vector<Action> actions_of(const Level& level, const Board& board, const Walk& walk) {
  const Rules& rules = level.rules();
  std::vector<Action> actions;
  std::set<Index> opened;
  Holdings held = rules.at_start();
  const auto enter = [&](Place place, const Spends& spends) {
    for (const Index door : level.doors(place)) {
      if (!opened.insert(door).second) continue;
      const auto spend = std::ranges::find(spends, door, &Spend::door);
      const auto is_kept = [&](Index name) { return held[name] > 0 && !rules.ring().spent(name); };
      const auto kept = std::ranges::find_if(rules.names_of(door), is_kept);

      actions.push_back(
          {Action::Kind::open, board.cell(place), rules.ring().name(spend != spends.end() ? spend->name : *kept)});
    }
    rules.spend(held, spends);
    for (const Index pickup : level.pickups(place)) {
      const Rules::Pickup& thing = rules.pickups()[pickup];
      if (thing.name >= 0 && rules.is_new(held, pickup)) {
        const bool underfoot = std::ranges::binary_search(thing.cells, board.cell(place));
        actions.push_back(
            {Action::Kind::take, underfoot ? board.cell(place) : thing.cells[0], rules.ring().name(thing.name)});
      }
      rules.take(held, pickup);
    }
  };
  enter(board.layout().start, {});
  for (const Decision& step : walk) enter(step.to, step.spends);
  return actions;
}

}  // namespace gridreach::detail
