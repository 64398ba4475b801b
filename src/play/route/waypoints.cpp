#include "play/route/waypoints.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

std::vector<Pos> start_and_ends_of_special_links(const PlayMoves& moves, const Rules& rules) {
  std::vector<Pos> cells = moves.cells_of_special_links();
  cells.push_back(rules.start());
  return cells;
}

}  // namespace

Waypoints::Waypoints(const PlayMoves& moves, const Rules& rules, PathRules terms, Budget& budget)
    : rules_(rules),
      sum_(terms.sum),
      marked_(rules.marks(), start_and_ends_of_special_links(moves, rules)),
      start_(marked_.node_at(rules.start())),
      search_(moves.plain, marked_.cells(), terms, most_search_bytes()),
      budget_(budget) {
  for (const Pos at : marked_.cells()) {
    for (const Index door : marks().doors(size())) {
      if (rules.locks()[door].never_opens()) search_.block(at);
    }
    points_.push_back({at});
  }
  Groups<SpecialLink>::Pairs special_links;
  for (const LinkMove& special_link : moves.special_links) {
    if (!may_be_entered(special_link.to, terms.most_breaks)) continue;
    const bool is_forced = special_link.forced && terrain_of(moves.map()).is_open(special_link.to);
    special_links.emplace_back(
        marked_.node_at(special_link.from),
        SpecialLink{marked_.node_at(special_link.to), rules.ring().lock_of_link(special_link.link), is_forced,
                    special_link.is_dead_end});
  }
  special_links_ = {size(), special_links};
}

// A wall under a door never breaks.
bool Waypoints::may_be_entered(Pos at, Index most_breaks) const {
  const Cell cell = rules_.ring().map().cell(at);
  return cell == Cell::open || (cell == Cell::wall && most_breaks > 0 && marks().doors(marked_.node_at(at)).empty());
}

Waypoints::Leg Waypoints::leg_of(Place from, const SpecialLink& special_link) const {
  const bool breaks = rules_.ring().map().cell(cell(special_link.to)) != Cell::open;
  return {special_link.to, 1, breaks ? 1 : 0, search_.length_between(cell(from), cell(special_link.to)), plain_cost};
}

// Leaving such a cell and returning to it, or taking a detour to the next cell, may change the inventory. A shortest
// path between waypoints never does that, so these cells need single-move legs.
bool Waypoints::is_worth_revisiting(Place point) const {
  const NodeMarks here = marks().at(point);
  const MarksInPlay& all = rules_.marks();
  return !rules_.is_monotone() &&
         (std::ranges::any_of(here.switches, [&](Index switch_) { return all.switches[switch_].forced; }) ||
          std::ranges::any_of(here.pickups, [&](Index pickup) { return all.pickups[pickup].again; }) ||
          std::ranges::any_of(here.doors, [&](Index door) { return all.locks[door].may_spend(); }));
}

Place Waypoints::point_at(Pos at, bool is_crowded) {
  constexpr std::size_t bytes_of_a_point = 160;
  if (const Place marked = marked_.node_at(at); marked >= 0) return marked;
  const auto [entry, is_new] = added_.try_emplace(at, size());
  if (is_new) {
    budget_.hold(bytes_of_a_point);
    points_.push_back({at, is_crowded});
  }
  return entry->second;
}

// Returns nullopt if the area is crowded: the search finds so many waypoints that the legs between all pairs of them
// would outnumber the moves between the visited cells.
std::optional<std::vector<Waypoints::Leg>> Waypoints::find_whole_legs(Place point) {
  constexpr Index few = 32;
  std::vector<Leg> found;
  bool is_crowded = false;
  search_.run(cell(point), {}, [&](const CellSearch::Found& walk) {
    found.push_back({marked_.node_at(walk.at), walk.steps, walk.breaks, walk.length, walk.cost});
    const Index count = std::ssize(found);
    return is_crowded = are_many() && count > few && count * count > 4 * search_.settled();
  });
  if (is_crowded) return std::nullopt;
  // The cheapest path to a neighbour may be a detour that leaves a door which cannot be entered again. So the direct
  // moves are added too.
  if (sum_ == Sum::cost && !marks().doors(point).empty()) {
    for (const CellSearch::Found& move : search_.moves_from(cell(point))) {
      if (const Place to = marked_.node_at(move.at); to >= 0) found.push_back({to, 1, move.breaks, 0, move.cost});
    }
  }
  return found;
}

const std::vector<Waypoints::Leg>& Waypoints::legs(Place point) {
  Waypoint& from = points_[point];
  if (from.legs) return *from.legs;
  if (!from.is_crowded && !is_worth_revisiting(point)) {
    from.legs = find_whole_legs(point);
    from.is_crowded = !from.legs;
  }
  if (!from.legs) {
    from.legs.emplace();
    for (const CellSearch::Found& move : search_.moves_from(from.cell)) {
      from.legs->push_back({point_at(move.at, from.is_crowded), 1, move.breaks, move.length, move.cost});
    }
  }
  budget_.hold(from.legs->capacity() * sizeof(Leg));
  return *from.legs;
}

void Waypoints::walk(Place from, const Leg& leg, std::vector<Pos>& path) {
  const Pos to = cell(leg.to);
  if (leg.steps == 1) return path.push_back(to);
  const auto is_it = [&](const CellSearch::Found& walk) { return walk.at == to && walk.breaks <= leg.breaks; };
  const std::vector<Pos> cells = search_.run(cell(from), {&to, 1}, is_it);
  path.insert(path.end(), cells.begin() + 1, cells.end());
}

}  // namespace gridreach::detail
