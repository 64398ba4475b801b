// The text of messages about the limit that stopped a search.
#pragma once

#include <string>

#include "base/allowance.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "gridreach/objective.hpp"

namespace gridreach::detail {

inline const char* what_ran_out(Limit limit) {
  if (limit == Limit::budget) return "the budget ran out";
  return limit == Limit::time ? "the time ran out" : "the memory ran out";
}

/// The advice that follows the text of what_ran_out().
inline std::string advice_for_limit(Limit limit) {
  if (limit != Limit::memory) return "; raise " + option(limit == Limit::budget ? "budget" : "time_limit");
  return cat(
      "; it needs more than the ", byte_size(most_search_bytes()), " that a search may use",
      has_memory_allowance() ? ", so raise " + option("memory") : ", which is at most 2 GiB or half of the machine's");
}

}  // namespace gridreach::detail
