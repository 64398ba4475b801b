// Stops a search that holds too many states.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "base/allowance.hpp"
#include "base/notify.hpp"
#include "base/words.hpp"
#include "gridreach/objective.hpp"

namespace gridreach::detail {

struct OutOfBudget {
  Limit limit = Limit::budget;
};

class Budget {
 public:
  explicit Budget(Index states) : limit_(states) {
    if (states < 0) throw UsageError(cat("budget is a count of states, so it cannot be ", states));
  }
  /// A small budget for a short attempt. Whatever it spends is also charged to `whole`.
  Budget(Index states, Budget& whole) : limit_(states), whole_(&whole) {}

  [[nodiscard]] bool is_used_up() const { return spent_ >= limit_; }

  /// Counts one more state, which uses `bytes` of memory. Throws OutOfBudget.
  void spend(std::size_t bytes) {
    constexpr std::size_t bookkeeping = 160;
    if (++spent_ > limit_) throw OutOfBudget();
    if (whole_ != nullptr) return whole_->spend(bytes);
    if (spent_ % 256 == 0) progress("searching", static_cast<double>(spent_), static_cast<double>(limit_));
    hold(bytes + bookkeeping);
  }
  /// Counts memory that does not belong to a state.
  void hold(std::size_t bytes) {
    note_work(1 + static_cast<Index>(bytes / 16));
    bytes_ += static_cast<double>(bytes);
    if (bytes_ > 1 << 20 && bytes_ > most_search_bytes()) throw OutOfBudget{Limit::memory};
  }

 private:
  Index limit_, spent_ = 0;
  double bytes_ = 0;
  Budget* whole_ = nullptr;
};

/// Does the work, and returns false if it threw OutOfBudget.
template <class Work>
bool within_budget(const Work& work) {
  try {
    work();
    return true;
  } catch (const OutOfBudget&) {
    return false;
  }
}

/// Does the work, and returns the limit that stopped it, if any.
template <class Work>
std::optional<Limit> run_until_limit(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfBudget& stop) {
    return stop.limit;
  } catch (const OutOfSearchMemory&) {
    return Limit::memory;
  } catch (const OutOfTime&) {
    return Limit::time;
  }
}

}  // namespace gridreach::detail
