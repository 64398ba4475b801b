// Decides whether a level in which things move can be won, and whether it can be lost. It tries these in order.
//
//   search                                                        decides
//   the whole graph, if it is small                               all
//   each room alone, and the relaxed level                        never
//   a search that follows a win of the relaxed level              never, or a win
//   moves off that win, and pushes within one room, that lead     softlock
//     to a situation that its prospect refutes
//   a search that follows a loss of the relaxed level             softlock
//   safe rooms, and a relaxed level that cannot be lost           always
//   the whole graph                                               all
#pragma once

#include <optional>
#include <vector>

#include "play/motion/motion_graph.hpp"
#include "play/motion/motion_level.hpp"

namespace gridreach::detail {

/// Each method may throw OutOfBudget.
class MotionSolver {
 public:
  /// The level must outlive this. Without `brief_tries` it does not begin with the whole graph.
  MotionSolver(MotionLevel& level, bool brief_tries) : level_(level), game_(level.game()), brief_tries_(brief_tries) {}

  /// Call this first. The methods below may be called only if it returned true.
  bool can_be_won();
  bool can_be_lost();
  /// As in Solver.
  void cut_at_losing_step();
  [[nodiscard]] const MoveList& winning_line() const { return winning_line_; }
  [[nodiscard]] const MoveList& losing_line() const { return *losing_line_; }
  /// Adds a line to each place of no return. Those that were found are kept if it throws.
  void list_stranded(std::vector<MoveList>& lines);

  /// Null unless the whole graph has been built.
  [[nodiscard]] const MotionGraph* graph() const { return graph_ ? &*graph_ : nullptr; }

 private:
  void build_graph(Index states);
  bool find_win_in_graph();
  bool find_trap_in_graph();
  bool set_trap(std::size_t winning_moves, const MoveList& rest);
  bool find_trap_beside_win();
  bool find_trap_in_rooms(Index states);
  std::optional<bool> decide_by_relaxed_level();
  bool follow_relaxed_trap(RelaxedLevel& relaxed);
  [[nodiscard]] MoveList with_forced_links(MoveList line) const;

  MotionLevel& level_;
  const Game& game_;
  bool brief_tries_;
  Budget for_graph_{0};
  std::optional<MotionGraph> graph_;
  MoveList winning_line_;
  std::vector<Situation> along_win_;                  // before each of its moves
  std::vector<std::optional<std::size_t>> visit_of_;  // by room: a situation of the win in which it can be pushed
  std::optional<MoveList> losing_line_;
  std::size_t safe_moves_ = 0;  // this many moves of the losing line are known not to lose
};

}  // namespace gridreach::detail
