#include "play/motion/walk_zones.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/min_heap.hpp"
#include "base/notify.hpp"
#include "base/union_find.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {

WalkZones::WalkZones(const Game& game, Metric metric)
    : game_(game),
      arena_(game.arena()),
      metric_(metric),
      stand_in_(arena_.size()),
      seen_(arena_.size()),
      taken_(arena_.size()) {
  for (Spot spot = 0; spot < arena_.size(); ++spot) quiet_.push_back(quiet_of(spot));
  std::iota(stand_in_.begin(), stand_in_.end(), 0);
  list_arcs(StepCosts(arena_.map(), metric == Metric::cost ? Sum::cost : Sum::steps));
  if (!counts_walking(metric)) contract();
  distance_.resize(counts_walking(metric) ? arena_.size() : 0);
  came_by_.resize(distance_.size());
}

// A spot with something to collect is never quiet, so that zones do not depend on what has been collected.
WalkZones::Quiet WalkZones::quiet_of(Spot spot) const {
  const Rules& rules = game_.rules();
  const NodeMarks here = game_.marks().at(spot);
  if (arena_.is_ice(spot) || !here.goals.empty() || std::ranges::any_of(arena_.links(spot), &LinkMove::forced) ||
      std::ranges::any_of(here.switches, [&](Index switch_) { return rules.marks().switches[switch_].forced; }) ||
      std::ranges::any_of(here.pickups, [&](Index pickup) { return rules.thing_of(pickup) >= 0; }) ||
      std::ranges::any_of(arena_.plates(spot), [&](Index plate) { return game_.feels_the_player(plate); }))
    return Quiet::never;
  const bool may_change =
      arena_.room_of(spot) >= 0 || arena_.is_hole(spot) || !here.doors.empty() || !here.pickups.empty();
  return may_change ? Quiet::sometimes : Quiet::always;
}

bool WalkZones::is_quiet_step(Spot from, int direction) const {
  if (!arena_.is_two_way(from, direction) || arena_.map_of(from) != arena_.map_of(arena_.ahead(from, direction)))
    return false;
  if (!is_diagonal(direction) || arena_.neighbourhood().corners() == Corners::any) return true;
  return std::ranges::all_of(sides_passed_by(direction), [&](int side) {
    const Spot passed = arena_.spot_at(beside(arena_.cell(from), side));
    return passed != no_spot && quiet_[passed] == Quiet::always;
  });
}

bool WalkZones::is_quiet_link(const LinkMove& link) const {
  return !link.one_way && link.from != link.to && !has_condition(arena_.map().links()[link.link]) &&
         arena_.map_of(arena_.spot_at(link.from)) == arena_.map_of(arena_.spot_at(link.to));
}

void WalkZones::list_arcs(const StepCosts& costs) {
  std::vector<QuietMove> quiet, exits;
  for (Spot from = 0; from < arena_.size(); ++from) {
    note_work(32);
    const auto add = [&](Spot to, Move::Kind kind, Index which, double length, bool may_be_quiet) {
      may_be_quiet = may_be_quiet && quiet_[from] != Quiet::never && quiet_[to] != Quiet::never;
      const QuietMove move{may_be_quiet ? to : no_spot, {from, kind, static_cast<std::int32_t>(which)}, length};
      if (may_be_quiet) quiet.push_back(move);
      if (!may_be_quiet || quiet_[from] != Quiet::always || quiet_[to] != Quiet::always) exits.push_back(move);
    };
    for (int direction = 0; direction < arena_.directions(); ++direction) {
      if (const Spot to = arena_.ahead(from, direction); to != no_spot) {
        const double length = metric_ == Metric::cost ? costs.of_step(arena_.cell(from), direction) : 1;
        add(to, Move::Kind::step, direction, length, is_quiet_step(from, direction));
      }
    }
    for (Index which = 0; const LinkMove& link : arena_.links(from))
      add(arena_.spot_at(link.to), Move::Kind::link, which++, plain_cost, is_quiet_link(link));
    for (const Index switch_ : game_.marks().switches(from)) add(from, Move::Kind::flip, switch_, 0, false);
    quiet_moves_.push_back(quiet);
    exits_.push_back(exits);
    quiet.clear();
    exits.clear();
  }
}

// A spot with no exit is always quiet, and so are all its neighbours.
void WalkZones::contract() {
  for (Spot from = 0; from < arena_.size(); ++from) {
    for (const QuietMove& move : quiet_moves_[from]) {
      if (exits_[from].empty() && exits_[move.to].empty()) unite(stand_in_.data(), from, move.to);
    }
  }
  Groups<Spot>::Pairs pairs;
  for (Spot from = 0; from < arena_.size(); ++from) stand_in_[from] = stand_in_[stand_in_[from]];
  for (Spot from = 0; from < arena_.size(); ++from) {
    for (const QuietMove& move : quiet_moves_[from]) {
      if (stand_in_[from] != stand_in_[move.to]) pairs.emplace_back(stand_in_[from], stand_in_[move.to]);
    }
  }
  neighbours_ = Groups<Spot>(arena_.size(), pairs).sorted_sets();
  quiet_moves_ = {};
}

bool WalkZones::is_quiet(const Situation& situation, Spot spot) const {
  if (quiet_[spot] != Quiet::sometimes) return quiet_[spot] == Quiet::always;
  if (taken_[spot] == stamp_) return false;
  if (arena_.is_hole(spot) && !arena_.has_block(situation.blocks, BlockPlace(spot, true))) return false;
  const std::span<const Index> doors = game_.marks().doors(spot), pickups = game_.marks().pickups(spot);
  return (doors.empty() || game_.rules().all_open(situation.held, doors)) &&
         (pickups.empty() || !game_.rules().any_new(situation.held, pickups));
}

Spot WalkZones::flood(const Situation& situation) {
  ++stamp_;
  zone_.clear();
  if (situation.at == no_spot) return no_spot;
  for (const BlockPlace block : situation.blocks) {
    if (!block.is_sunk()) taken_[block.spot()] = stamp_;
  }
  game_.weigh(situation, false);
  seen_[zone_.emplace_back(stand_in_[situation.at])] = stamp_;
  if (counts_walking(metric_)) distance_[situation.at] = 0;
  is_stuck_ = !is_quiet(situation, situation.at);
  if (!is_stuck_) counts_walking(metric_) ? flood_with_distances(situation) : flood_plainly(situation);
  note_work(4 * std::ssize(zone_));
  return std::ranges::min(zone_);
}

void WalkZones::flood_plainly(const Situation& situation) {
  for (std::size_t i = 0; i < zone_.size(); ++i) {
    for (const Spot to : neighbours_[zone_[i]]) {
      if (seen_[to] != stamp_ && is_quiet(situation, to)) seen_[zone_.emplace_back(to)] = stamp_;
    }
  }
}

// Breadth-first search, or Dijkstra's if steps differ in cost.
void WalkZones::flood_with_distances(const Situation& situation) {
  const auto relax = [&](const QuietMove& move) {
    const double distance = distance_[move.move.from] + move.length;
    if (seen_[move.to] == stamp_ ? distance >= distance_[move.to] : !is_quiet(situation, move.to)) return false;
    if (std::exchange(seen_[move.to], stamp_) != stamp_) zone_.push_back(move.to);
    distance_[move.to] = distance;
    came_by_[move.to] = move.move;
    return true;
  };
  if (metric_ != Metric::cost) {
    for (std::size_t i = 0; i < zone_.size(); ++i) std::ranges::for_each(quiet_moves_[zone_[i]], relax);
    return;
  }
  MinHeap<std::pair<double, Spot>> heap;
  for (heap.emplace(0, situation.at); !heap.empty();) {
    const auto [distance, from] = heap.top();
    heap.pop();
    if (distance > distance_[from]) continue;
    for (const QuietMove& move : quiet_moves_[from]) {
      if (relax(move)) heap.emplace(distance_[move.to], move.to);
    }
  }
}

std::vector<Move> WalkZones::moves() const {
  std::vector<Move> moves;
  for (const Spot from : zone_) {
    for (const QuietMove& exit : exits_[from]) {
      if (exit.to == no_spot || is_stuck_ || !contains(exit.to)) moves.push_back(exit.move);
    }
  }
  return moves;
}

std::vector<Outcome> WalkZones::outcomes_from(const Situation& situation, Detail detail) {
  flood(situation);
  std::vector<Outcome> outcomes;
  for (const Move& move : moves()) game_.play(situation, move, detail, outcomes);
  return outcomes;
}

std::vector<Move> WalkZones::walk_to(Spot spot) const {
  std::vector<Move> walk;
  for (; spot != zone_[0]; spot = came_by_[spot].from) walk.push_back(came_by_[spot]);
  std::ranges::reverse(walk);
  return walk;
}

}  // namespace gridreach::detail
