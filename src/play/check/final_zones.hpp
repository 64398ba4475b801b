// Finds where a player might reach a dead end in a monotone level, given a guess of the inventory at that point.
//
// At a dead end the player is in a *final zone*: a set of places in which all pickups are taken, and whose exit doors
// are all shut. So the zone contains each place that it leads to through an open door or no door. It contains no key of
// a kept name that the player lacks. For a spent name that has run out, the keys in the zone plus the keys brought into
// it are at most the number of its doors. Each final zone is therefore a light set of a RoomGraph (see light_sets.hpp).
// Where the guess leaves something unknown, the graph assumes whatever allows a dead end. It is a relaxation: every
// real final zone is one of its sets, but not every set is a real final zone.
#pragma once

#include <vector>

#include "play/check/level_graph.hpp"
#include "play/check/light_sets.hpp"

namespace gridreach::detail {

/// For a kept name, `has` means enough keys for every condition. For a spent name, it means at least one key left.
enum class Guess : std::uint8_t { unknown, has, lacks };

class FinalZones {
 public:
  /// Considers the zones that contain `root`. If that is the start, a zone is everything that the player has visited.
  /// `guesses` and `brought` are indexed by name; `brought` is the fewest keys that the player has on entering. All
  /// arguments except the guesses must outlive this.
  FinalZones(const LevelGraph& level, const Inventory& at_start, std::vector<Guess> guesses, Place root,
             const std::vector<Index>& brought, Budget& budget);
  FinalZones(const FinalZones&) = delete;
  FinalZones& operator=(const FinalZones&) = delete;

  /// Returns a zone, as a flag for each place, that contains none of `avoided`. Throws OutOfBudget.
  std::optional<std::vector<bool>> find_without(std::span<const Place> avoided);

  [[nodiscard]] bool surely_holds(const Condition& condition) const;
  /// The places with a key that the player would surely pick up, of a name that the player lacks altogether.
  [[nodiscard]] const std::vector<Place>& places_of_lacked_keys() const { return of_lacked_keys_; }

 private:
  enum class Passage : std::uint8_t { shut, uncertain, open };

  [[nodiscard]] Index least_count(Index name) const;
  [[nodiscard]] Index most_count(Index name) const;
  [[nodiscard]] Passage passage_of_door(Index door) const;
  void merge_places_into_vertices();
  void add_arcs();
  void choose_measures(const std::vector<Index>& brought);
  void weigh_doors();
  void weigh_keys();

  const LevelGraph& level_;
  const Rules& rules_;
  const Inventory& at_start_;
  std::vector<Guess> guesses_;
  bool root_is_start_;
  std::vector<Passage> passage_;  // by place
  std::vector<Place> places_;     // those that may be reachable from the root, the root first
  std::vector<Index> vertex_of_;  // by place, or -1
  std::vector<Index> measure_;    // by name, or -1
  std::vector<Place> of_lacked_keys_;
  RoomGraph graph_;
  Weights limit_{};
  std::optional<LightSets> sets_;
};

}  // namespace gridreach::detail
