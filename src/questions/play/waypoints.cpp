#include "questions/play/waypoints.hpp"

namespace gridreach::detail {

Waypoints::Waypoints(const Map& map, const Rules& rules, int connectivity, Index most_breaks, Budget& budget)
    : cells_(rules.goals()), budget_(budget) {
  std::vector<std::pair<Pos, Index>> pickups, doors;
  for (Index i = 0; i < std::ssize(rules.pickups()); ++i) {
    for_each_pickup_cell(rules.pickups()[i], [&](Pos cell) {
      if (map.contains(cell)) pickups.emplace_back(cell, i);
    });
  }
  for (Index i = 0; i < std::ssize(map.doors()); ++i) {
    for (const Pos cell : map.doors()[i].cells) doors.emplace_back(cell, i);
  }
  cells_.push_back(rules.start());
  for (const auto* marks : {&pickups, &doors}) {
    for (const auto& mark : *marks) cells_.push_back(mark.first);
  }
  std::ranges::sort(cells_);
  cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());

  const auto by_point = [&](const std::vector<std::pair<Pos, Index>>& marks) {
    Groups<>::Pairs pairs;
    for (const auto& [cell, mark] : marks) pairs.emplace_back(at(cell), mark);
    return Groups<>(size(), pairs);
  };
  pickups_ = by_point(pickups);
  doors_ = by_point(doors);
  goal_.resize(size());
  for (const Pos cell : rules.goals()) goal_[at(cell)] = true;
  legs_.resize(size());
  search_.emplace(map, connectivity, cells_, most_breaks, Budget::most_bytes());
  for (const auto& [cell, door] : doors) {
    if (rules.names_of(door).empty()) search_->block(cell);
  }
}

const std::vector<Waypoints::Leg>& Waypoints::legs(Index point) {
  if (legs_[point]) return *legs_[point];
  progress("measuring", 0, 0);
  std::vector<Leg> found;
  search_->run(cells_[point], {}, [&](const CellSearch::Found& walk) {
    found.push_back({at(walk.at), walk.steps, walk.breaks});
    return false;
  });
  budget_.hold(found.capacity() * sizeof(Leg));
  return legs_[point].emplace(std::move(found));
}

void Waypoints::walk(Index from, const Leg& leg, std::vector<Pos>& path) {
  const std::vector<Pos> cells = search_->run(cells_[from], {&cells_[leg.to], 1}, [&](const CellSearch::Found& walk) {
    return walk.at == cells_[leg.to] && walk.breaks <= leg.breaks;
  });
  path.insert(path.end(), cells.begin() + 1, cells.end());
}

}  // namespace gridreach::detail
