// Can the level be finished, and can it be lost?
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridreach/answer.hpp"
#include "gridreach/objective.hpp"

namespace gridreach {

struct CheckOptions {
  Objective objective{};
  int connectivity = 4;  ///< 4 or 8
  int threads = 0;       ///< 0 chooses by the size of the map and of the machine
  KeyNames have{};       ///< keys held at the start; a name given twice is two keys
  KeyNames spend{};      ///< keys that a door uses up, in addition to those that the map lists
  Index budget = default_budget;
  bool explain = true;  ///< false gives only the verdict
  /// Asks instead whether the start can always be reached again. Goals and things to collect are then ignored.
  bool can_return = false;
  std::optional<double> time_limit{};  ///< in seconds, for the whole call
  std::optional<Wrap> wrap{};          ///< only Wrap::none
  /// Asks only whether the level can be won, as for a puzzle with undo. The verdict is `winnable` or `never`.
  bool winnable = false;
};

enum class Verdict : std::uint8_t {
  always,    ///< the objective can be met from every state that a player can get into
  softlock,  ///< it can be met, but some sequence of moves makes that impossible
  never,
  unknown,   ///< see Check::stopped_by()
  winnable,  ///< only with CheckOptions::winnable
};

struct Action {
  enum class Kind : std::uint8_t { take, open, flip, push };
  Kind kind = Kind::take;
  Pos at;           ///< the key, the switch or the block, or the cell at which the door is entered
  std::string key;  ///< the key that is taken or used; for a switch, the names that it toggles, separated by commas
  Pos to{};         ///< where a pushed block comes to rest
};

/// A playthrough that ends in a state from which the objective cannot be met.
struct Trap {
  std::vector<Pos> path;  ///< every cell, the start included
  Index losing_step = 0;  ///< the losing action is the move onto path[losing_step], or else the last flip there
  std::vector<Flip> flips{};
  std::vector<BlockMove> block_moves{};
};

/// A place from which the start cannot be reached again, and a playthrough that ends there.
struct Stranded {
  Pos at;
  std::vector<Pos> path;
  std::vector<Flip> flips{};
  std::vector<BlockMove> block_moves{};
};

namespace detail {
class CheckBuilder;
}

/// An explanation is empty if it does not apply, or if `explain` is false.
class Check : public Answer {
 public:
  [[nodiscard]] Verdict verdict() const { return verdict_; }
  /// Empty unless the verdict is `unknown`.
  [[nodiscard]] std::optional<Limit> stopped_by() const { return stopped_by_; }
  /// For `softlock`, the move that loses; for `never`, what blocks the way. The wording may change between releases.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  /// If the level can be won: the keys taken, doors opened, switches flipped and blocks pushed in one winning
  /// playthrough, and the cells that it visits.
  [[nodiscard]] const std::optional<std::vector<Action>>& walkthrough() const { return walkthrough_; }
  [[nodiscard]] const std::vector<Pos>& path() const { return path_; }
  [[nodiscard]] const std::optional<Trap>& trap() const { return trap_; }
  /// With `can_return`: each place from which the start cannot be reached again, listed once. There is then no
  /// walkthrough, and the next three members do not apply.
  [[nodiscard]] const std::optional<std::vector<Stranded>>& stranded() const { return stranded_; }

  /// The next three members do not apply if the objective collects keys, or if the level has blocks, targets,
  /// plates or ice. Their positions are in scan order.
  /// For `always` and `softlock`: the sorted names of the keys without which the objective cannot be met.
  [[nodiscard]] const std::optional<std::vector<std::string>>& needed_keys() const { return needed_keys_; }
  /// For each needed key, every wall that makes the key unnecessary if that wall alone becomes floor.
  [[nodiscard]] const std::optional<std::map<std::string, std::vector<Pos>>>& skips() const { return skips_; }
  /// For `never`: every wall that makes the objective achievable if that wall alone becomes floor.
  [[nodiscard]] const std::optional<std::vector<Pos>>& repairs() const { return repairs_; }

 private:
  friend class detail::CheckBuilder;
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  Verdict verdict_ = Verdict::unknown;
  std::string reason_;
  std::optional<std::vector<Action>> walkthrough_;
  Objective objective_;
  Pos start_;
  std::vector<Pos> path_;
  std::vector<Flip> flips_;
  std::vector<BlockMove> block_moves_;
  std::optional<Trap> trap_;
  std::optional<std::vector<Stranded>> stranded_;
  std::optional<Limit> stopped_by_;
  bool is_about_return_ = false;
  std::optional<std::vector<std::string>> needed_keys_;
  std::optional<std::map<std::string, std::vector<Pos>>> skips_;
  std::optional<std::vector<Pos>> repairs_;
};

/// Considers every possible order of moves. Throws InputError as route() does.
/// Finding the regions is O(cells). The remaining time depends on the number of locks, and is exponential in it in the
/// worst case.
Check check(const Map& map, const CheckOptions& options = {});

}  // namespace gridreach
