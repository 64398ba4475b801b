// Random numbers for the problems' generators. A seed gives the same sequence on any machine.
#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "judge/case.hpp"

namespace gridreach::judge {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  /// 0 to count - 1.
  Index below(Index count) { return static_cast<Index>(engine_() % static_cast<std::uint64_t>(count)); }
  Index between(Index least, Index most) { return least + below(most - least + 1); }
  bool percent(Index chance) { return below(100) < chance; }
  char pick(std::string_view symbols) { return symbols[below(std::ssize(symbols))]; }
  Pos cell(const Case& one) { return {below(one.rows), below(one.cols)}; }
  /// A random border cell, biased toward the corners.
  Pos border_cell(const Case& one);
  template <class Things>
  void shuffle(Things& things) {
    for (Index i = std::ssize(things) - 1; i > 0; --i) std::swap(things[i], things[below(i + 1)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace gridreach::judge
