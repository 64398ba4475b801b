// The memory limit for searches.
#pragma once

#include <optional>

namespace gridreach::detail {

/// The minimum of 2 GiB, half of the machine's memory, and the limit of the current MemoryAllowance.
double most_search_bytes();
/// Returns whether a MemoryAllowance is what determines most_search_bytes().
bool has_memory_allowance();

/// Thrown when a search would exceed most_search_bytes().
struct OutOfSearchMemory {};

/// While this object exists, it limits the memory of searches on this thread.
class MemoryAllowance {
 public:
  /// An empty `bytes` adds no limit.
  explicit MemoryAllowance(std::optional<double> bytes);
  ~MemoryAllowance();
  MemoryAllowance(const MemoryAllowance&) = delete;
  MemoryAllowance& operator=(const MemoryAllowance&) = delete;

 private:
  double outer_;
};

}  // namespace gridreach::detail
