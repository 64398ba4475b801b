// Large uninitialised arrays on huge pages. An array that cannot fit in memory causes a readable error.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "gridreach/map.hpp"
#include "os/memory.hpp"

namespace gridreach::detail {

struct NotEnoughMemory : InputError {
  using InputError::InputError;
};

/// Throws NotEnoughMemory if `what` needs more memory than this process can use. The message gives both amounts.
void require_memory(double bytes, std::string_view what);

struct Release {
  void operator()(void* memory) const noexcept { os::release(memory); }
};

template <class T>
using Buffer = std::unique_ptr<T[], Release>;  // NOLINT(modernize-avoid-c-arrays)

template <class T>
Buffer<T> make_buffer(Index count) {
  if (count > 1 << 20) require_memory(static_cast<double>(count) * sizeof(T), "a map of this size");
  return Buffer<T>(static_cast<T*>(os::allocate(static_cast<std::size_t>(count) * sizeof(T), alignof(T))));
}

}  // namespace gridreach::detail
