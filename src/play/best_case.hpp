// A relaxation of the level: everything that a player could reach and hold if nothing were ever lost. Every key is
// kept, every step can be undone, `unless` and `takes` are ignored, and a switch gives its names permanently. No real
// playthrough reaches more. Takes nearly linear time.
#pragma once

#include <vector>

#include "play/layout.hpp"
#include "play/waiting_flood.hpp"

namespace gridreach::detail {

class BestCase {
 public:
  /// What one round of the flood fill reached for the first time.
  struct Round {
    std::vector<Place> places;
    std::vector<Index> pickups;
    std::vector<Index> names;  ///< once for each key and switch that gives it
  };

  /// Both arguments must outlive this. At first no place is reached, and the player holds the ring's starting keys.
  BestCase(const Layout& layout, const MarksInPlay& marks);

  // These four set the initial state. Call them before the flood fill.
  void set_count(Index name, Index count);
  /// The player never gets a key of this name.
  void ban(Index name);
  void set_taken(Index pickup) { taken_[pickup] = 1; }
  void set_open(Index door) { open_[door] = 1; }

  /// Adds the place to the frontier. The player enters it once its doors can be opened.
  void meet(Place place) { flood_.meet(place); }
  /// Puts the player in the place, even if its doors are locked.
  void start_at(Place place);
  /// Floods as far as the held keys allow, and only then adds the keys that it found. The result is valid until the
  /// next call.
  const Round& play_round();
  [[nodiscard]] bool is_over() const { return flood_.is_idle() && to_search_again_.empty(); }
  void play_out();

  [[nodiscard]] auto counts() const {
    return [this](Index name) { return counts_[name]; };
  }
  [[nodiscard]] bool has_reached(Place place) const { return flood_.has_reached(place); }
  /// Was the place reached, or is it blocked only by a door on it?
  [[nodiscard]] bool has_met(Place place) const { return flood_.has_met(place); }
  [[nodiscard]] bool is_open(Index door) const;
  [[nodiscard]] bool all_open(Place place) const;
  [[nodiscard]] bool has_taken(Index pickup) const { return taken_[pickup] != 0; }
  /// Was a goal reached whose `needs` are met?
  [[nodiscard]] bool has_reached_a_goal() const;

 private:
  void search(Place place);
  void apply_gains();
  void give(Index name, bool only_if_none);

  const Layout* layout_;
  const MarksInPlay* marks_;
  WaitingFlood flood_;
  std::vector<Index> counts_;                  // by name
  std::vector<std::uint8_t> began_with_some_;  // by name
  std::vector<std::uint8_t> banned_;           // by name
  std::vector<std::uint8_t> open_;             // by door: open from the beginning
  std::vector<std::uint8_t> taken_;            // by pickup
  std::vector<std::uint8_t> flipped_;          // by switch
  std::vector<Index> goals_reached_;
  std::vector<Place> to_search_again_;
  std::vector<Index> gains_;  // the names gained in this round, once for each key
  Round round_;
};

}  // namespace gridreach::detail
