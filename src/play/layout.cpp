#include "play/layout.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {

Layout::Layout(Groups<Place> steps, const PlayMoves& moves, const MarksInPlay& marks, const PlaceAt& place_at)
    : in_play_(&marks), arcs_(std::move(steps)), marks_(marks, arcs_.size(), place_at) {
  std::vector<Jump> warps = moves.warps;
  std::erase_if(warps, [&](const Jump& warp) { return place_at(warp.from) < 0 || place_at(warp.to) < 0; });
  if (!warps.empty()) {
    Arcs arcs = arcs_.pairs();
    add_landings(warps, place_at, arcs);
    list_warps(warps, place_at);
    std::erase_if(arcs, [&](const auto& arc) { return always_catches(arc.first); });
    add_gates(arcs);
    arcs_ = Groups<Place>(size(), arcs).sorted_sets();
  }
  index_names();
}

void Layout::add_landings(const std::vector<Jump>& warps, const PlaceAt& place_at, Arcs& arcs) {
  for (const Jump& warp : warps) {
    const Place ground = place_at(warp.from);
    if (!warp.forced || landings_.contains(ground)) continue;
    const Place landing = landings_[ground] = marks_.add_node(marks_.at(ground));
    grounds_.push_back(ground);
    for (const Place next : arcs_[ground]) arcs.emplace_back(landing, next);
  }
  first_sink_ = size();
}

void Layout::list_warps(const std::vector<Jump>& warps, const PlaceAt& place_at) {
  Groups<Warp>::Pairs all;
  for (const Jump& warp : warps) {
    const Place from = place_at(warp.from);
    const Place to = warp.is_dead_end ? marks_.add_node({}) : landing_on(place_at(warp.to));
    if (warp.is_dead_end) grounds_.push_back(from);
    const Index lock = in_play_->ring.lock_of_link(warp.link);
    all.emplace_back(from, Warp{to, lock, warp.forced, warp.is_dead_end});
    if (landing_on(from) != from) all.emplace_back(landing_on(from), Warp{to, lock, false, warp.is_dead_end});
  }
  first_gate_ = size();
  warps_ = {size(), all};
}

// The two ways along a link share a gate where they can, so that each step is plainly one that can be taken back.
void Layout::add_gates(Arcs& arcs) {
  std::map<std::tuple<Index, Place, Place>, Place> gates;  // by the lock and the two ends
  for (Place from = 0; from < first_gate_; ++from) {
    const bool caught = always_catches(from);
    for (const Warp& warp : warps(from)) {
      if (caught && !warp.catches) continue;
      const auto [entry, added] =
          gates.try_emplace({warp.lock, std::min(from, warp.to), std::max(from, warp.to)}, size());
      const bool is_free = in_play_->locks[warp.lock].condition().always_holds();
      if (added) marks_.add_node({.doors = {&warp.lock, is_free ? 0U : 1U}});
      arcs.insert(arcs.end(), {{from, entry->second}, {entry->second, from}, {entry->second, warp.to}});
    }
  }
  end_of_gates_ = size();
}

void Layout::index_names() {
  Groups<Place>::Pairs pairs;
  for (Place place = 0; place < size(); ++place) {
    note_work(1);
    const auto add = [&](Index name) { pairs.emplace_back(name, place); };
    for (const Index door : marks_.doors(place)) in_play_->locks[door].for_each_name(add);
    for (const Index pickup : marks_.pickups(place)) in_play_->pickups[pickup].condition.for_each_name(add);
    for (const Index lever : marks_.levers(place)) in_play_->levers[lever].condition.for_each_name(add);
  }
  minding_ = {in_play_->ring.size(), pairs};
}

Layout Layout::with_place(NodeMarks marks, std::span<const Place> from, std::span<const Place> to) const {
  Layout more = *this;
  const Place added = more.marks_.add_node(marks);
  Arcs arcs = arcs_.pairs();
  for (const Place place : from) arcs.emplace_back(place, added);
  for (const Place place : to) arcs.emplace_back(added, place);
  more.arcs_ = {more.size(), arcs};
  if (!marks.empty()) more.index_names();
  return more;
}

Place Layout::landing_on(Place place) const {
  const auto found = landings_.find(place);
  return found == landings_.end() ? place : found->second;
}

Place Layout::ground_of(Place place) const {
  const Place first_landing = first_gate_ - std::ssize(grounds_);
  return place >= first_landing && place < first_gate_ ? grounds_[place - first_landing] : place;
}

bool Layout::always_catches(Place place) const {
  return std::ranges::any_of(warps(place), [&](const Warp& warp) {
    return warp.catches && in_play_->ring.locks()[warp.lock].condition().always_holds() &&
           marks_.doors(warp.to).empty();
  });
}

bool Layout::catches_at_times() const {
  return !std::ranges::all_of(landings_, [&](const auto& landing) { return always_catches(landing.first); });
}

}  // namespace gridreach::detail
