// Plays a monotone level step by step under the caller's control, and records the walk.
#pragma once

#include <functional>
#include <vector>

#include "play/check/plan.hpp"

namespace gridreach::detail {

class Player {
 public:
  /// The level must outlive the player.
  explicit Player(const LevelGraph& level);

  [[nodiscard]] const PlayState& state() const { return state_; }
  [[nodiscard]] const Walk& walk() const { return walk_; }
  /// Can the player walk there and back? The place must be in reach.
  [[nodiscard]] bool is_in_zone(Place place);
  /// The places of the zone and those one step out of it, the nearest first.
  std::vector<Place> places_in_reach();

  /// Walks to a place in reach. Spends these keys to enter it, unless a kept key that also opens it is found on the
  /// way.
  void go_to(Place place, const Spends& spends);
  /// Carries out the plan, and picks up the nearest keys when they are needed.
  void follow(const Plan& plan);
  /// Meets the objective, if that needs no further decision.
  void finish();

 private:
  using Wanted = std::function<bool(Place)>;
  bool fetch();
  bool go_to_nearest(const Wanted& wanted, const Spends& spends = {});
  Place search(const std::function<Place(Place)>& wanted_next_to);
  void walk_to(Place last, const Spends& spends);
  void step(Place place, const Spends& spends);

  const LevelGraph& level_;
  PlayState state_;
  Walk walk_;
  std::vector<bool> zone_;                 // by place; computed on demand, and cleared when it may have changed
  std::vector<Place> met_, came_from_;     // of the last search: the visited places, and each place's parent or -1
  std::vector<std::size_t> emptied_next_;  // by place: how many of its first successors have no pickup left
};

}  // namespace gridreach::detail
