// Turns the moves that a search found into cells and actions.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridreach/check.hpp"
#include "play/motion/game.hpp"
#include "play/motion/walk_zones.hpp"

namespace gridreach::detail {

/// Moves, without the walking between them. Each starts in the zone in which the one before it ends.
using MoveList = std::vector<Move>;

/// The outcome of a move that makes the move's own choice of keys. It is a finish if that ends the game. Empty if the
/// move is not possible.
std::optional<Outcome> outcome_of(const Game& game, const Situation& situation, const Move& move,
                                  Detail detail = Detail::wins);

/// The situation before each move, and the one after the last. It stops where the game is won.
std::vector<Situation> situations_along(const Game& game, Situation from, std::span<const Move> line);

/// Do these moves win, if the player walks to where each begins?
bool is_winning_line(const Game& game, WalkZones& zones, Situation from, std::span<const Move> line);

struct Playthrough {
  std::vector<Pos> path;  ///< every cell, the start included
  std::vector<Flip> flips{};
  std::vector<BlockMove> block_moves{};
  std::vector<Action> actions{};
  Index moves = 0;
  double cost = 0;
  Outcome last{};             ///< of the last move, with its notes
  std::string last_pushed{};  ///< the label of the block that was pushed last
};

/// Plays the line from the start. Between its moves the player takes the shortest walk, or with Metric::cost the
/// cheapest.
Playthrough play_out(const Game& game, std::span<const Move> line, Metric metric = Metric::steps);

}  // namespace gridreach::detail
