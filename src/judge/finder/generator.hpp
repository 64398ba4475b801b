// Makes inputs within a judge's limits, aimed at where solutions go wrong. A seed gives the same ones on any machine.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string_view>

#include "judge/problem.hpp"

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
  /// Often a corner.
  Pos border_cell(const Case& one);

 private:
  std::mt19937_64 engine_;
};

/// A tiny case has at most tiny_cells().
enum class Size : std::uint8_t { tiny, small, medium, thin, largest };
Index tiny_cells(const Problem& problem);

/// How to make and to simplify one problem's cases.
struct Recipes {
  /// Fills a case whose shape is set. Each `turn` takes the next kind, so that all are met; the first are the hardest
  /// on a slow or recursive solution.
  void (*fill)(Case&, Dice&, Index turn);
  Index largest_inputs;
  std::string_view plainest;  ///< two symbols, the plainer first
};
extern const Recipes keys_recipes, breach_recipes, spread_recipes;
const Recipes& recipes_of(const Problem& problem);

class Generator {
 public:
  Generator(const Problem& problem, std::uint64_t seed) : problem_(problem), dice_(seed) {}
  Cases make(Size size, Index cases);
  /// One input, short enough to read.
  Cases sample();
  Dice& dice() { return dice_; }

 private:
  Pos shape(Size size);

  const Problem& problem_;
  Dice dice_;
  std::array<Index, 5> turns_{};  // by Size
};

/// One corridor of `open` that winds down the whole grid; returns its cells in order.
std::vector<Pos> wind(Case& one, char open, char wall, Index margin);

}  // namespace gridreach::judge
