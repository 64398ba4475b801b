// Where a play of a monotone level might come to a dead end, given a guess at what the player holds there.
//
// At a dead end the player has a *final zone*: a set of places with all its pickups taken, and with every door that
// leads out of it shut. So it holds each place that an open door or none leads to, and no key of a kept name that the
// player lacks. Of a spent name that has run out, its keys and those that were brought into it are no more than its
// doors. Each such zone is thus a light set of a RoomGraph. Wherever the guess leaves a doubt, the graph takes the side
// of the dead end: every true final zone is among its sets, but not every set is a true one.
#pragma once

#include <vector>

#include "play/check/level_graph.hpp"
#include "play/check/light_sets.hpp"

namespace gridreach::detail {

/// To have a kept name is to have enough of it for every condition; to have a spent one is to have one left.
enum class Guess : std::uint8_t { unknown, has, lacks };

class FinalZones {
 public:
  /// The zones that hold `root`. If that is the start, they are all that the player ever saw. `guesses` are by name,
  /// and so is `brought`: the fewest keys that the player has on coming in. All but the guesses must outlive this.
  FinalZones(const LevelGraph& level, const Inventory& at_start, std::vector<Guess> guesses, Place root,
             const std::vector<Index>& brought, Budget& budget);
  FinalZones(const FinalZones&) = delete;
  FinalZones& operator=(const FinalZones&) = delete;

  /// By place, one that has none of these. Throws OutOfBudget.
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
  bool is_all_of_play_;
  std::vector<Passage> passage_;  // by place
  std::vector<Place> places_;     // that the root might lead to, the root first
  std::vector<Index> vertex_of_;  // by place, or -1
  std::vector<Index> measure_;    // by name, or -1
  std::vector<Place> of_lacked_keys_;
  RoomGraph graph_;
  Weights limit_{};
  std::optional<LightSets> sets_;
};

}  // namespace gridreach::detail
