// A level as check plays it: a graph in which stepping onto a node is one move, with all its effects.
#pragma once

#include <span>
#include <vector>

#include "kernels/region_graph.hpp"
#include "questions/play/rules.hpp"

namespace gridreach::detail {

/// A node of a Level.
using Place = Index;

/// What a level is made from. A wall that is made floor adds one place to it.
struct Layout {
  Index size = 0;
  Place start = 0;
  Groups<>::Pairs arcs, pickups, doors;  ///< from a place to a place, a pickup or a door
  std::vector<Place> goals;
};

/// Ties a layout to the map. Every cell at which something happens is a place of its own, so a player may pass a key by
/// just where the map allows it. Regions that nothing leads into or out of are left out.
class Board {
 public:
  Board(const Map& map, const Rules& rules, int connectivity, int threads);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// -1 for a cell that is closed, off the map, or in a region that was left out.
  [[nodiscard]] Place place_at(Pos at) const { return place_of_[graph_.node_at(at)]; }
  /// The places that are single cells come last, in scan order.
  [[nodiscard]] std::span<const Pos> single_cells() const { return graph_.single_cells(); }
  [[nodiscard]] bool is_cell(Place place) const { return place >= first_cell_; }
  [[nodiscard]] Pos cell(Place place) const { return single_cells()[place - first_cell_]; }

 private:
  RegionGraph graph_;
  std::vector<Place> place_of_;
  Place first_cell_ = 0;
  Layout layout_;
};

struct State {
  Holdings held;
  Place place = 0;
  [[nodiscard]] Holdings key() const { return held + static_cast<char32_t>(place); }
};

class Level {
 public:
  Level(const Layout& layout, const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Index size() const { return size_; }
  /// Nothing leads on from a goal at which play always ends.
  [[nodiscard]] std::span<const Place> next(Place place) const { return next_[place]; }
  [[nodiscard]] std::span<const Place> previous(Place place) const { return previous_[place]; }
  [[nodiscard]] std::span<const Index> pickups(Place place) const { return pickups_[place]; }
  [[nodiscard]] std::span<const Index> doors(Place place) const { return doors_[place]; }
  [[nodiscard]] bool is_goal(Place place) const { return goal_[place] != 0; }
  [[nodiscard]] bool ends_play(Place place) const { return is_goal(place) && rules_.wanted_count() == 0; }

  /// With what lies at the start picked up.
  [[nodiscard]] State start() const;
  [[nodiscard]] bool is_won(const State& state) const;
  [[nodiscard]] bool is_open(const Holdings& held, Place place) const { return rules_.all_open(held, doors(place)); }
  [[nodiscard]] bool has_new(const Holdings& held, Place place) const;
  /// Spends the keys, steps onto the place, and picks up what is there.
  void enter(State& state, Place place, const Spends& spends = {}) const;

  /// Can this step surely be taken back, whatever the player holds? A step that ends play need not be.
  [[nodiscard]] bool is_two_way(Place from, Place to) const;
  /// Can every step that a player might take?
  [[nodiscard]] bool is_two_way() const { return two_way_; }

  /// The places that a player can walk to and back from without spending a key, the player's own first.
  [[nodiscard]] std::vector<Place> zone(const State& state) const;

 private:
  void find_loops();

  const Rules& rules_;
  Index size_;
  Place start_;
  Groups<> next_, previous_, pickups_, doors_;
  std::vector<std::uint8_t> goal_;
  std::vector<Index> loop_;  // strongly connected parts of the places that have no door; empty if not needed
  bool two_way_ = true;
};

/// Breadth-first from `sources`, along `neighbours(place)` into places that `admits`. Returns them in that order.
template <class Neighbours, class Admits>
std::vector<Place> flood(Index size, std::vector<Place> sources, const Neighbours& neighbours, const Admits& admits) {
  std::vector<std::uint8_t> seen(size);
  sources.reserve(size);
  for (const Place place : sources) seen[place] = 1;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const Place next : neighbours(sources[i])) {
      if (std::exchange(seen[next], 1) == 0 && admits(next)) sources.push_back(next);
    }
  }
  return sources;
}

}  // namespace gridreach::detail
