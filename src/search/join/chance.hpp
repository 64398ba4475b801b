// Random choices that are the same in every run, on every platform.
#pragma once

#include <random>

#include "gridreach/map.hpp"

namespace gridreach::detail {

class Chance {
 public:
  Index below(Index count) { return static_cast<Index>(bits_() % static_cast<std::uint64_t>(count)); }
  bool one_in(Index count) { return below(count) == 0; }
  /// Returns a number in [0, 1).
  double fraction() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }
  template <class Some>
  auto one_of(const Some& some) {
    return some[below(std::ssize(some))];
  }

 private:
  std::mt19937_64 bits_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat
};

}  // namespace gridreach::detail
