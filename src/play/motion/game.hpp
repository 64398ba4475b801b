// The rules of play for a level in which things move: what each move does. Keys, doors and switches are left to Rules.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <functional>
#include "map/costs.hpp"
#include "play/mark_index.hpp"
#include "play/motion/arena.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

/// The whole state of play.
struct Situation {
  Inventory held;
  Blocks blocks;
  Spot at = no_spot;        ///< no_spot after a broken link, when no move is left
  bool has_walked = false;  ///< onto a forced link, which the player must take next if it works
};

struct Move {
  enum class Kind : std::uint8_t { step, link, flip };

  Spot from = no_spot;
  Kind kind = Kind::step;
  std::int32_t which = 0;    ///< the direction, the index among the spot's links, or the switch
  std::uint32_t choice = 0;  ///< a hash of the keys that are spent, since a door may accept several; 0 for none
};

/// One event of a move, for explanations.
struct Note {
  enum class Kind : std::uint8_t { arrive, pass_door, spend, take, flip, push, reset };

  Kind kind;
  Spot spot;
  Index mark = -1;  ///< the door, the pickup or the switch
  Index name = -1;  ///< of the key that opens the door
  BlockPlace to{};  ///< of the block that was on `spot`
};

struct Outcome {
  Situation after;
  Move move;
  /// If set, this is a moment during the move at which the objective is met, provided that everything has been
  /// collected. Play does not go on from it.
  bool is_finish = false;
  bool is_chosen = true;  ///< false for a forced link
  Index pushed_in = -1;   ///< the room, if it pushes a block
  Index steps = 0;
  double cost = 0;
  std::vector<Note> notes{};
};

/// What Game::play() reports.
enum class Detail : std::uint8_t {
  wins,      ///< a finish only if everything has been collected
  finishes,  ///< every finish
  notes,     ///< as `wins`, with the notes
};

/// Its methods share one buffer, so only one thread may use it.
class Game {
 public:
  /// Both must outlive this, and be of the same map. Throws InputError if the player starts on a block.
  Game(const Arena& arena, const Rules& rules);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  [[nodiscard]] const Arena& arena() const { return arena_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const MarkIndex& marks() const { return marks_; }
  [[nodiscard]] bool has_targets() const { return rules_.winning_ends_play() && !arena_.map().targets().empty(); }
  /// The ids of the names that a plate gives.
  [[nodiscard]] std::span<const Index> names_of(Index plate) const { return names_of_plates_[plate]; }
  /// Calls `visit` with each amount that a door, link, pickup, switch or goal on this spot tests, and with
  /// whether it must be held, or must not.
  void for_each_amount_at(Spot spot, const std::function<void(Amount, bool is_needed)>& visit) const;
  /// False only if a door on `to` surely stops a player who comes from `from`, and holds no amount that `may_hold`
  /// rejects.
  [[nodiscard]] bool may_pass_doors(Spot from, Spot to, const std::function<bool(Amount)>& may_hold) const;
  /// Can it matter that the player stands on this plate? Only if its name is tested there, or one move away.
  [[nodiscard]] bool feels_the_player(Index plate) const { return feels_the_player_[plate]; }

  /// The situation before anything on the start cell is picked up, and the outcome of arriving there.
  [[nodiscard]] Situation before_start() const;
  [[nodiscard]] Outcome start(Detail detail = Detail::wins) const;

  /// Appends all that the move can lead to. That is nothing if the move is not possible. `move.from` replaces the
  /// situation's own spot, and `move.choice` is ignored.
  void play(const Situation& situation, Move move, Detail detail, std::vector<Outcome>& outcomes) const;

  /// Updates what the situation's inventory borrows from plates. That holds until the next call of any method.
  void weigh(const Situation& situation, bool with_player) const;
  /// Is the objective met, if everything has been collected?
  [[nodiscard]] bool is_at_goal(const Situation& situation) const;
  [[nodiscard]] bool is_won(const Situation& situation) const {
    return rules_.all_collected(situation.held) && is_at_goal(situation);
  }
  /// The first forced link that the player must take now, or null.
  [[nodiscard]] const LinkMove* forced_link(const Situation& situation) const;

 private:
  class Turn;

  /// How a spot can be entered. With no `ways`, it is either blocked or fatal.
  struct Entry {
    std::vector<Spends> ways{};
    bool is_fatal = false;
  };

  [[nodiscard]] Entry entry(const Situation& situation, Spot to) const;
  [[nodiscard]] Entry entry_by_link(const Situation& situation, const LinkMove& link) const;
  [[nodiscard]] Spot step_from(const Situation& situation, int direction) const;
  [[nodiscard]] bool is_pit(const Situation& situation, Spot spot) const {
    return arena_.is_hole(spot) && !arena_.has_block(situation.blocks, BlockPlace(spot, true));
  }
  [[nodiscard]] bool are_targets_filled(const Blocks& blocks) const;
  [[nodiscard]] bool is_tested_near(Index plate) const;

  const Arena& arena_;
  const Rules& rules_;
  MarkIndex marks_;
  StepCosts costs_;
  Groups<> names_of_plates_;
  std::vector<bool> feels_the_player_;
  bool has_closed_target_ = false;
  mutable std::vector<Index> borrowed_;  // by name
  mutable std::vector<Index> pressed_;   // the plates that are counted in it
};

}  // namespace gridreach::detail
