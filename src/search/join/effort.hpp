// The work budget of the planner. Work is counted, never timed, so that the same input gives the same plan.
#pragma once

#include <algorithm>

#include "base/notify.hpp"
#include "gridreach/map.hpp"

namespace gridreach::detail {

/// The unit, a *look*, is one visit to a vertex or an edge. All copies and shares spend from the same Meter.
class Effort {
 public:
  class Meter {
   public:
    /// `budget` is the user's option, which is in steps.
    explicit Meter(Index budget) : allowance_(std::min(budget, INT64_MAX / 4 / looks_per_step) * looks_per_step) {}
    [[nodiscard]] Effort all() { return {&used_, allowance_}; }

   private:
    static constexpr Index looks_per_step = 32;
    Index allowance_, used_ = 0;
  };

  void spend(Index looks) const {
    *used_ += looks;
    note_work(looks);
  }
  [[nodiscard]] Index left() const { return std::max<Index>(until_ - *used_, 0); }
  [[nodiscard]] bool is_spent() const { return *used_ >= until_; }
  /// Returns a budget of 1 / `parts` of the effort that is left now.
  [[nodiscard]] Effort share(Index parts) const { return {used_, *used_ + left() / parts}; }

 private:
  Effort(Index* used, Index until) : used_(used), until_(until) {}
  Index* used_;
  Index until_;
};

}  // namespace gridreach::detail
