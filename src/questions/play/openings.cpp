#include "questions/play/openings.hpp"

#include <algorithm>

#include "questions/play/solver.hpp"

namespace gridreach::detail {

Openings::Openings(const Map& map, int connectivity, const Board& board, const Rules& rules) : layout_(board.layout()) {
  // What marks and links give to the few cells that have any.
  std::map<Pos, Opening> marked;
  for (Index i = 0; i < std::ssize(rules.pickups()); ++i) {
    for_each_pickup_cell(rules.pickups()[i], [&](Pos at) { marked[at].pickups.push_back(i); });
  }
  for (const Pos at : rules.goals()) marked[at].goal = true;
  for (const Link& link : map.links()) {
    marked[link.from].to.push_back(board.place_at(link.to));
    marked[link.to].from.push_back(board.place_at(link.from));
    if (link.one_way) continue;
    marked[link.to].to.push_back(board.place_at(link.from));
    marked[link.from].from.push_back(board.place_at(link.to));
  }

  const Terrain& terrain = terrain_of(map);
  BitGrid walls = terrain.walls();
  for (const Door& door : map.doors()) {
    for (const Pos at : door.cells) walls.set(at, false);
  }
  const Opening bare;
  Opening opening;
  Index row = -1;
  walls.for_each([&](Pos at) {
    if (std::exchange(row, at.row) != at.row)
      progress("judging walls", static_cast<double>(row), static_cast<double>(map.rows()));
    const auto marks = marked.find(at);
    opening = marks == marked.end() ? bare : marks->second;
    for (int direction = 0; direction < connectivity; ++direction) {
      const Pos other = beside(at, direction);
      const Place place = board.place_at(other);
      if (place < 0) continue;
      const Sides enter = terrain.enter_sides(other);
      const Sides exit = terrain.exit_sides(other);
      if (Terrain::allows(direction, all_sides, all_sides, enter, exit)) opening.to.push_back(place);
      if (Terrain::allows(opposite(direction), enter, exit, all_sides, all_sides)) opening.from.push_back(place);
    }
    for (std::vector<Place>* places : {&opening.from, &opening.to}) {
      std::erase(*places, -1);
      std::ranges::sort(*places);
      places->erase(std::ranges::unique(*places).begin(), places->end());
    }
    const bool leads_on = !opening.to.empty() && (opening.from.size() > 1 || opening.to != opening.from);
    if (!opening.from.empty() && (leads_on || opening.goal || !opening.pickups.empty())) walls_[opening].push_back(at);
  });
}

std::vector<Pos> Openings::that_win(const Rules& rules, Index budget) const {
  // A wall that no play gets to changes nothing, and most walls are of that kind.
  const Level level(layout_, rules);
  std::vector<bool> in_reach(level.size());
  for (const Place place : reach_at_best(level, level.start()).places) in_reach[place] = true;

  std::vector<Pos> winners;
  for (const auto& [opening, walls] : walls_) {
    if (std::ranges::none_of(opening.from, [&](Place place) { return in_reach[place]; })) continue;
    progress("judging walls", 0, 0);
    Layout layout = layout_;
    const Place added = layout.size++;
    for (const Place place : opening.from) layout.arcs.emplace_back(place, added);
    for (const Place place : opening.to) layout.arcs.emplace_back(added, place);
    for (const Index pickup : opening.pickups) layout.pickups.emplace_back(added, pickup);
    if (opening.goal) layout.goals.push_back(added);
    const Level changed(layout, rules);
    if (Solver(changed, budget).find_win(Settled(changed, changed.start())))
      winners.insert(winners.end(), walls.begin(), walls.end());
  }
  std::ranges::sort(winners);
  return winners;
}

}  // namespace gridreach::detail
