// Seeded random levels, small and crowded, for route and check.
#pragma once

#include "core/random_maps.hpp"
#include "naive/play.hpp"

namespace gridreach {

struct Trial {
  naive::Game game;
  Objective objective;
  [[nodiscard]] KeyNames have() const { return {{game.have.begin(), game.have.end()}}; }
  [[nodiscard]] KeyNames spend() const { return {{game.spend.begin(), game.spend.end()}}; }
};

/// Checks `property` on four kinds of level: with one name of spent key, with only keys and doors, with monotone
/// conditions and links, and with all rules.
void for_all_trials(const std::function<void(Trial&, Dice&)>& property);

/// Makes rooms of one cell, with doors of a few names and some ledges between them. These levels need a deeper search
/// than those above, so they test the pruning.
Trial random_dungeon(Dice& dice, bool has_one_name);

/// Checks `property` on the same kinds of level, with blocks, targets, plates, holes, deadly cells and ice added.
void for_all_moving_trials(const std::function<void(Trial&, Dice&)>& property);

/// Makes a few small rooms with doors between them. Blocks stand in lanes or on open floor, and plates open the doors.
Trial random_block_dungeon(Dice& dice);

/// Makes three maps in a row, joined by gaps, gates or links. Blocks reset, and their plates open the gates.
Trial random_world_with_resets(Dice& dice);

/// Makes two rooms of Sokoban on one corridor, into which their blocks can be pushed.
Trial random_sokoban_on_a_corridor(Dice& dice);

/// Makes one room of Sokoban by pulling blocks off their targets, and sometimes spoils it.
Trial random_sokoban(Dice& dice);

}  // namespace gridreach
