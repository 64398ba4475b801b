// Places, the moves between them, and what lies on each.
//
// Special links add places of three kinds, so that a flood need know nothing of them.
// - A cell where a forced link begins is two places: one for the player who walks onto it, and a *landing* for the
//   player who starts there or comes by a link. Where the link always works, nothing else leads on from the first.
// - A dead end leads to a *sink*, which has no mark and no way out.
// - Each special link leads through a *gate*, whose door is the link's lock, and from which one can also turn back.
// So the arcs are exact if holding more never closes a way, and otherwise allow all that a player can do and some more.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "play/mark_index.hpp"
#include "play/special_links.hpp"

namespace gridreach::detail {

class Layout {
 public:
  /// -1 for a cell that is in no place.
  using PlaceAt = std::function<Place(Pos)>;

  Layout() = default;
  /// `steps` are the plain moves, by place. Each end of a special link must be a place of its own. The marks must
  /// outlive this.
  Layout(Groups<Place> steps, const PlayMoves& moves, const MarksInPlay& marks, const PlaceAt& place_at);
  /// With one more place, which plain moves lead into and out of.
  [[nodiscard]] Layout with_place(NodeMarks marks, std::span<const Place> from, std::span<const Place> to) const;

  [[nodiscard]] Index size() const { return marks_.size(); }
  [[nodiscard]] const Groups<Place>& arcs() const { return arcs_; }
  [[nodiscard]] const MarkIndex& marks() const { return marks_; }
  /// The places with a door, a pickup or a switch that asks about this name.
  [[nodiscard]] std::span<const Place> places_depending_on(Index name) const { return dependents_[name]; }

  /// Each leads straight to its far end, and not to its gate.
  [[nodiscard]] std::span<const SpecialLink> special_links(Place place) const { return special_links_.or_none(place); }
  [[nodiscard]] bool is_gate(Place place) const { return place >= first_gate_ && place < end_of_gates_; }
  [[nodiscard]] bool is_sink(Place place) const { return place >= first_sink_ && place < first_gate_; }
  /// Where a player is who starts on this place's cell, or comes to it by a link.
  [[nodiscard]] Place landing_on(Place place) const;
  /// For a landing or a sink, the place of its cell. Any other place is its own.
  [[nodiscard]] Place ground_of(Place place) const;
  [[nodiscard]] bool always_catches(Place place) const;
  /// Is there a forced link that works at some times only?
  [[nodiscard]] bool catches_at_times() const;

 private:
  using Arcs = Groups<Place>::Pairs;
  void add_landings(const std::vector<LinkMove>& special_links, const PlaceAt& place_at, Arcs& arcs);
  void list_special_links(const std::vector<LinkMove>& special_links, const PlaceAt& place_at);
  void add_gates(Arcs& arcs);
  void index_names();

  const MarksInPlay* in_play_ = nullptr;
  Groups<Place> arcs_, dependents_;
  MarkIndex marks_;
  Groups<SpecialLink> special_links_;
  std::map<Place, Place> landings_;
  std::vector<Place> grounds_;  // of the landings and then the sinks, which come just before the gates
  Place first_sink_ = 0, first_gate_ = 0, end_of_gates_ = 0;
};

}  // namespace gridreach::detail
