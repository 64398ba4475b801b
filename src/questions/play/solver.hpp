// Decides whether a level can be won, and whether it can be lost. Every search may throw OutOfBudget.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "questions/play/budget.hpp"
#include "questions/play/plan.hpp"

namespace gridreach::detail {

/// A play as each place in turn, with the keys that were spent to enter it.
using Walk = std::vector<Decision>;

/// What the player would get to, and hold, if spent keys were kept and every step could be taken back.
struct Reach {
  std::vector<Place> places;
  Holdings held;
};
Reach reach_at_best(const Level& level, const State& from);

class Solver {
 public:
  Solver(const Level& level, Index budget) : level_(level), budget_(budget) {}

  std::optional<Plan> find_win(const Settled& from);

  /// For a level whose moves are all two-way, with no mixed door: decisions after which nothing more can be done, short
  /// of the objective. There, only spending is for good, so a lost state leads to such an end if the player keeps on
  /// spending.
  std::optional<Plan> find_dead_end(const Settled& from);
  /// Cuts such a plan after its first decision that leaves no win.
  void cut_at_losing_decision(const Settled& from, Plan& plan);

  /// For any level that can be won: a walk of the fewest places whose last step leaves no win.
  std::optional<Walk> find_losing_walk();

 private:
  template <class Judge>
  std::optional<Plan> search(const Settled& from, bool useful_only, const Judge& judge);
  bool can_win(const State& state);
  [[nodiscard]] std::vector<bool> risky_places() const;

  const Level& level_;
  Budget budget_;
  std::unordered_map<Holdings, bool> winnable_;
};

}  // namespace gridreach::detail
