// What the blocks of a level can still do: which targets, plates and holes they can reach, and which of them are
// frozen.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "play/motion/demands.hpp"
#include "play/motion/game.hpp"
#include "play/motion/room_search.hpp"

namespace gridreach::detail {

/// The plates that give one name.
struct PlateSet {
  Index name;
  std::vector<Site> sites{};      ///< the plates that share no spot with an earlier one
  Index overlapping = 0;          ///< the number of the others, which are taken to be always pressed
  std::vector<Pos> under_foot{};  ///< the cells on which the player's own weight can matter
  std::vector<Demand> by_room{};  ///< each asks for all the sites of one room

  /// The most that is held while no block is on a site.
  [[nodiscard]] Index without_blocks() const { return overlapping + (under_foot.empty() ? 0 : 1); }
};

/// Upper bounds that hold for all the rest of a play.
struct Prospect {
  bool can_fill_targets = true;
  std::vector<Spot> closed{};  ///< frozen blocks, and holes that stay open
  /// For each PlateSet and each of its rooms: the most sites that can have a block at one time.
  std::vector<std::vector<Index>> most_pressed{};
  auto operator<=>(const Prospect&) const = default;
};

class Forecast {
 public:
  /// The game must outlive this.
  explicit Forecast(const Game& game);

  [[nodiscard]] const Game& game() const { return game_; }
  /// One for each room with targets. There are none if the objective ignores targets.
  [[nodiscard]] const std::vector<Demand>& targets() const { return targets_; }
  /// A target that no block can ever reach, because it is closed or in no room.
  [[nodiscard]] std::optional<Pos> stray_target() const { return stray_target_; }
  [[nodiscard]] const std::vector<PlateSet>& plates() const { return plates_; }
  /// Null unless plates give this name.
  [[nodiscard]] const PlateSet* plates_of(Index name) const;
  /// What the blocks must do for this amount to be held, if only plates give it. Null if they need do nothing.
  const Demand* demand_for(Amount amount);

  /// Estimates a demand, with the frozen blocks of its rooms.
  Demand::Estimate estimate(const Demand& demand, const Blocks& blocks);
  /// With `effort`, it also searches each room for up to that many states, which makes the bounds tighter.
  Prospect prospect_of(const Situation& situation, Index effort = 0);
  /// Searches the demand's one room. See room_search.hpp.
  std::optional<std::vector<Move>> solve(const Demand& demand, const Situation& from, Pushes pushes, Budget& budget);
  [[nodiscard]] bool can_solve(const Demand& demand) const {
    return demand.rooms().size() == 1 && !game_.arena().rooms()[demand.rooms()[0]].has_resets;
  }
  /// Is the objective only to fill the targets of one room?
  [[nodiscard]] bool is_one_puzzle() const {
    return targets_.size() == 1 && !stray_target_ && can_solve(targets_[0]) && game_.rules().marks().goals.empty() &&
           game_.rules().things() == 0;
  }

 private:
  void list_targets();
  void list_plates();
  void add_plate(Index plate, PlateSet& set, std::map<Spot, Index>& plates_on) const;
  [[nodiscard]] std::vector<Demand> split_by_room(const std::vector<Site>& sites) const;
  bool is_refuted(const Demand& demand, const Situation& situation, Index effort);
  Index most_pressed(const Demand& all, Index enough, const Situation& situation, Index effort);

  const Game& game_;
  const Arena& arena_;
  FrozenBlocks frozen_;
  std::vector<Demand> targets_;
  std::vector<std::pair<Spot, Demand>> holes_;
  std::optional<Pos> stray_target_;
  std::vector<PlateSet> plates_;  // by ascending name
  std::map<std::pair<Index, Index>, Demand> demands_;
  std::map<Index, RoomFloor> floors_;
};

}  // namespace gridreach::detail
