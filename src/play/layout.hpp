// The graph of a level: its nodes (called places), the arcs between them, and the marks on each.
//
// Special links add three kinds of places, so that a flood fill needs no special case for them.
// - A cell where a forced link begins becomes two places: one for a player who walks onto it, and a *landing* for a
//   player who starts there or arrives by a link. If the link always works, it is the only exit from the first place.
// - A dead-end link leads to a *sink*, which has no marks and no exit.
// - Each special link passes through a *gate*. The gate's door is the link's lock, and an arc also leads back from it.
// The arcs are therefore exact if holding more never blocks a path. Otherwise they are a superset of the legal moves.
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
  /// `steps` are the plain moves, by place. Each end of a special link must be a separate place. The marks must outlive
  /// the layout.
  Layout(Groups<Place> steps, const PlayMoves& moves, const MarksInPlay& marks, const PlaceAt& place_at);
  /// Returns a copy with one more place, which has plain moves from the places `from` and to the places `to`.
  [[nodiscard]] Layout with_place(NodeMarks marks, std::span<const Place> from, std::span<const Place> to) const;

  [[nodiscard]] Index size() const { return marks_.size(); }
  [[nodiscard]] const Groups<Place>& arcs() const { return arcs_; }
  [[nodiscard]] const MarkIndex& marks() const { return marks_; }
  /// The places with a door, a pickup or a switch that depends on this name.
  [[nodiscard]] std::span<const Place> places_depending_on(Index name) const { return dependents_[name]; }

  /// The special links from this place. Each `to` is the link's destination, not its gate.
  [[nodiscard]] std::span<const SpecialLink> special_links(Place place) const { return special_links_.or_none(place); }
  [[nodiscard]] bool is_gate(Place place) const { return place >= first_gate_ && place < end_of_gates_; }
  [[nodiscard]] bool is_sink(Place place) const { return place >= first_sink_ && place < first_gate_; }
  /// The place of a player who starts on this place's cell or arrives there by a link.
  [[nodiscard]] Place landing_on(Place place) const;
  /// For a landing or a sink, returns the place of its cell. Any other place is returned unchanged.
  [[nodiscard]] Place ground_of(Place place) const;
  [[nodiscard]] bool always_forces_link(Place place) const;
  /// Is there a forced link that works only in some states?
  [[nodiscard]] bool has_conditional_forced_link() const;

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
