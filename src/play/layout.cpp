#include "play/layout.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {

Layout::Layout(Groups<Place> steps, const PlayMoves& moves, const MarksInPlay& marks, const PlaceAt& place_at)
    : in_play_(&marks), arcs_(std::move(steps)), marks_(marks, arcs_.size(), place_at) {
  std::vector<LinkMove> special_links = moves.special_links;
  std::erase_if(special_links, [&](const LinkMove& special_link) {
    return place_at(special_link.from) < 0 || place_at(special_link.to) < 0;
  });
  if (!special_links.empty()) {
    Arcs arcs = arcs_.pairs();
    add_landings(special_links, place_at, arcs);
    list_special_links(special_links, place_at);
    std::erase_if(arcs, [&](const auto& arc) { return always_forces_link(arc.first); });
    add_gates(arcs);
    arcs_ = Groups<Place>(size(), arcs).sorted_sets();
  }
  index_names();
}

void Layout::add_landings(const std::vector<LinkMove>& special_links, const PlaceAt& place_at, Arcs& arcs) {
  for (const LinkMove& special_link : special_links) {
    const Place ground = place_at(special_link.from);
    if (!special_link.forced || landings_.contains(ground)) continue;
    const Place landing = landings_[ground] = marks_.add_node(marks_.at(ground));
    grounds_.push_back(ground);
    for (const Place next : arcs_[ground]) arcs.emplace_back(landing, next);
  }
  first_sink_ = size();
}

void Layout::list_special_links(const std::vector<LinkMove>& special_links, const PlaceAt& place_at) {
  Groups<SpecialLink>::Pairs all;
  for (const LinkMove& special_link : special_links) {
    const Place from = place_at(special_link.from);
    const Place to = special_link.is_dead_end ? marks_.add_node({}) : landing_on(place_at(special_link.to));
    if (special_link.is_dead_end) grounds_.push_back(from);
    const Index lock = in_play_->ring.lock_of_link(special_link.link);
    all.emplace_back(from, SpecialLink{to, lock, special_link.forced, special_link.is_dead_end});
    if (landing_on(from) != from)
      all.emplace_back(landing_on(from), SpecialLink{to, lock, false, special_link.is_dead_end});
  }
  first_gate_ = size();
  special_links_ = {size(), all};
}

// The two directions of a link share a gate where possible, so that each arc has a reverse arc and counts as two-way.
void Layout::add_gates(Arcs& arcs) {
  std::map<std::tuple<Index, Place, Place>, Place> gates;  // by the lock and the two ends
  for (Place from = 0; from < first_gate_; ++from) {
    const bool only_forced_links = always_forces_link(from);
    for (const SpecialLink& special_link : special_links(from)) {
      if (only_forced_links && !special_link.is_forced) continue;
      const auto [entry, added] = gates.try_emplace(
          {special_link.lock, std::min(from, special_link.to), std::max(from, special_link.to)}, size());
      const bool is_free = in_play_->locks[special_link.lock].condition().always_holds();
      if (added) marks_.add_node({.doors = {&special_link.lock, is_free ? 0U : 1U}});
      arcs.insert(arcs.end(), {{from, entry->second}, {entry->second, from}, {entry->second, special_link.to}});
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
    for (const Index switch_ : marks_.switches(place)) in_play_->switches[switch_].condition.for_each_name(add);
  }
  dependents_ = {in_play_->ring.size(), pairs};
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

bool Layout::always_forces_link(Place place) const {
  return std::ranges::any_of(special_links(place), [&](const SpecialLink& special_link) {
    return special_link.is_forced && in_play_->ring.locks()[special_link.lock].condition().always_holds() &&
           marks_.doors(special_link.to).empty();
  });
}

bool Layout::has_conditional_forced_link() const {
  return !std::ranges::all_of(landings_, [&](const auto& landing) { return always_forces_link(landing.first); });
}

}  // namespace gridreach::detail
