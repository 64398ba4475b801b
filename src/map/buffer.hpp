// Large arrays: uninitialised, on huge pages, and refused in words when they cannot fit.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "gridreach/answer.hpp"
#include "os/machine.hpp"

namespace gridreach::detail {

/// Throws InputError, with both figures, if `what` needs more memory than this process can have.
void require_memory(double bytes, std::string_view what);

struct Release {
  void operator()(void* memory) const noexcept { os::release(memory); }
};

template <class T>
using Buffer = std::unique_ptr<T[], Release>;  // NOLINT(modernize-avoid-c-arrays)

template <class T>
Buffer<T> make_buffer(Index count) {
  if (count > 1 << 20) require_memory(static_cast<double>(count) * sizeof(T), "a map of this size");
  return Buffer<T>(static_cast<T*>(os::allocate(static_cast<std::size_t>(count) * sizeof(T))));
}

template <class T>
Grid to_grid(Buffer<T> numbers, Index rows, Index cols) {
  return {rows, cols, Grid::type_of<T>(), std::shared_ptr<void>(numbers.release(), Release())};
}

/// The most cells whose labels, sizes and steps are given as int32. Tests lower it to reach the 64-bit code.
inline Index narrow_cells = INT32_MAX;

/// Calls `make` with a zero of the integer type that the answers for a map of this many cells have.
template <class Make>
auto with_cell_type(Index cells, const Make& make) {
  return cells <= narrow_cells ? make(std::int32_t{}) : make(std::int64_t{});
}

}  // namespace gridreach::detail
