#include "base/allowance.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "base/words.hpp"
#include "os/memory.hpp"

namespace gridreach::detail {
namespace {
constexpr double max_search_bytes_cap = 0x1p31;
thread_local double allowed_bytes = max_search_bytes_cap;
}  // namespace

double most_search_bytes() {
  static const double half_of_machine = static_cast<double>(os::memory_limit()) / 2;
  return std::min(allowed_bytes, half_of_machine);
}

bool has_memory_allowance() { return allowed_bytes < max_search_bytes_cap && allowed_bytes == most_search_bytes(); }

MemoryAllowance::MemoryAllowance(std::optional<double> bytes) : outer_(allowed_bytes) {
  allowed_bytes = std::min(outer_, bytes.value_or(outer_));
}

MemoryAllowance::~MemoryAllowance() { allowed_bytes = outer_; }

void require_memory(double bytes, std::string_view what) {
  constexpr double min_bytes_to_check = 1 << 27;
  if (bytes < min_bytes_to_check) return;
  const auto limit = static_cast<double>(os::memory_limit());
  if (bytes > limit) {
    throw NotEnoughMemory(cat(what, " needs at least ", byte_size(bytes), " of memory, and this process can have ",
                              byte_size(limit), "; crop the map or use a larger machine"));
  }
}

}  // namespace gridreach::detail
