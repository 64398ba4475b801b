#include "play/motion/forecast.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {

Forecast::Forecast(const Game& game) : game_(game), arena_(game.arena()), frozen_(arena_) {
  if (game.has_targets()) list_targets();
  list_plates();
  for (Spot spot = 0; spot < arena_.size(); ++spot) {
    if (arena_.is_hole(spot)) holes_.emplace_back(spot, Demand(arena_, {{spot}}, 1));
  }
}

void Forecast::list_targets() {
  for (const Target& target : arena_.map().targets()) {
    const Spot spot = arena_.spot_at(target.at);
    if (!stray_target_ && (spot == no_spot || arena_.room_of(spot) < 0)) stray_target_ = target.at;
  }
  std::vector<Site> sites;
  for (const Spot spot : arena_.targets()) sites.push_back({spot});
  targets_ = split_by_room(sites);
}

void Forecast::list_plates() {
  std::map<Index, std::vector<Index>> by_name;
  for (Index plate = 0; plate < std::ssize(arena_.map().plates()); ++plate) {
    for (const Index name : game_.names_of(plate)) by_name[name].push_back(plate);
  }
  for (const auto& [name, plates] : by_name) {
    PlateSet& set = plates_.emplace_back(PlateSet{name});
    std::map<Spot, Index> plates_on;
    for (const Index plate : plates) add_plate(plate, set, plates_on);
    set.by_room = split_by_room(set.sites);
  }
}

void Forecast::add_plate(Index plate, PlateSet& set, std::map<Spot, Index>& plates_on) const {
  Site site;
  Index most_on_a_spot = 0;
  for (const Pos at : arena_.map().plates()[plate].cells) {
    const Spot spot = arena_.spot_at(at);
    if (spot == no_spot) continue;
    site.push_back(spot);
    most_on_a_spot = std::max(most_on_a_spot, ++plates_on[spot]);
    if (game_.feels_the_player(plate)) set.under_foot.push_back(at);
  }
  if (most_on_a_spot > 1) ++set.overlapping;
  if (most_on_a_spot == 1) set.sites.push_back(std::move(site));
}

std::vector<Demand> Forecast::split_by_room(const std::vector<Site>& sites) const {
  std::map<Index, std::vector<Site>> by_room;
  for (const Site& site : sites) {
    std::map<Index, Site> parts;
    for (const Spot spot : site) parts[arena_.room_of(spot)].push_back(spot);
    for (auto& [room, part] : parts) by_room[room].push_back(std::move(part));
  }
  by_room.erase(-1);
  std::vector<Demand> demands;
  demands.reserve(by_room.size());
  for (const auto& [room, own] : by_room) demands.emplace_back(arena_, own, std::ssize(own));
  return demands;
}

const PlateSet* Forecast::plates_of(Index name) const {
  const auto found = std::ranges::lower_bound(plates_, name, {}, &PlateSet::name);
  return found != plates_.end() && found->name == name ? &*found : nullptr;
}

const Demand* Forecast::demand_for(Amount amount) {
  const PlateSet* set = plates_of(amount.name);
  const Index count = set == nullptr ? 0 : amount.count - set->without_blocks();
  if (count <= 0) return nullptr;
  return &demands_.try_emplace({amount.name, count}, arena_, set->sites, count).first->second;
}

Demand::Estimate Forecast::estimate(const Demand& demand, const Blocks& blocks) {
  frozen_.clear();
  for (const Index room : demand.rooms()) frozen_.add(arena_.rooms()[room], arena_.rooms()[room].of(blocks));
  return demand.estimate(demand.rooms().size() == 1 ? arena_.rooms()[demand.rooms()[0]].of(blocks) : blocks, frozen_);
}

std::optional<std::vector<Move>> Forecast::solve(const Demand& demand, const Situation& from, Pushes pushes,
                                                 Budget& budget) {
  const Index room = demand.rooms()[0];
  if (!floors_.contains(room)) {
    budget.hold(arena_.size() * sizeof(RoomFloor::Node));
    floors_.emplace(room, generous_floor(arena_, room));
  }
  return solve_room(floors_.at(room), demand, from, pushes, budget);
}

bool Forecast::is_refuted(const Demand& demand, const Situation& situation, Index effort) {
  bool is_solved = true;
  Budget budget(effort);
  if (effort > 0 && can_solve(demand))
    within_budget([&] { is_solved = solve(demand, situation, Pushes::any, budget).has_value(); });
  return !is_solved;
}

Index Forecast::most_pressed(const Demand& all, Index enough, const Situation& situation, Index effort) {
  Index most = std::min(all.count() - estimate(all, situation.blocks).lacking, enough);
  while (effort > 0 && most > 0 && is_refuted(Demand(arena_, all.sites(), most), situation, effort)) --most;
  return most;
}

Prospect Forecast::prospect_of(const Situation& situation, Index effort) {
  const auto is_lost = [&](const Demand& demand) {
    return estimate(demand, situation.blocks).lacking > 0 || is_refuted(demand, situation, effort);
  };
  Prospect prospect{!stray_target_ && std::ranges::none_of(targets_, is_lost)};
  if (!prospect.can_fill_targets) return prospect;
  for (const PlateSet& set : plates_) {
    std::vector<Index>& most = prospect.most_pressed.emplace_back();
    for (const Demand& all : set.by_room)
      most.push_back(most_pressed(all, game_.rules().ring().enough(set.name), situation, effort));
  }
  for (const auto& [spot, hole] : holes_) {
    if (!arena_.has_block(situation.blocks, BlockPlace(spot, true)) && estimate(hole, situation.blocks).lacking > 0)
      prospect.closed.push_back(spot);
  }
  frozen_.clear();
  for (const Room& room : arena_.rooms()) frozen_.add(room, room.of(situation.blocks));
  for (const BlockPlace block : situation.blocks) {
    if (!block.is_sunk() && frozen_.contains(block.spot())) prospect.closed.push_back(block.spot());
  }
  return prospect;
}

}  // namespace gridreach::detail
