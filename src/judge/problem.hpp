// The three judge problems, each a thin reader and writer round one question.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/input.hpp"
#include "gridreach/map.hpp"

namespace gridreach::judge {

/// One case of any of the problems, in the judge's own symbols.
struct Case {
  Index rows = 0, cols = 0;
  std::string cells;   ///< row by row
  std::string keys{};  ///< keys: the letters in hand
  Pos start{};         ///< spread
  Index time = 0;      ///< spread: L

  char& at(Pos cell) { return cells[cell.row * cols + cell.col]; }
  [[nodiscard]] char at(Pos cell) const { return cells[cell.row * cols + cell.col]; }
};

class Reader;

struct Problem {
  std::string_view name, number;
  bool many_cases;  ///< the input begins with their count
  Case (*read)(Reader&);
  /// The output for one case, which counts from 1.
  std::string (*answer)(const Case&, Index number);
};

extern const Problem keys_problem, breach_problem, spread_problem;

/// By name or number. Throws UsageError.
const Problem& find_problem(std::string_view name);

/// The judge's output for a whole input. Throws InputError, naming the case, line and column.
std::string solve(const Problem& problem, const detail::Input& input);

}  // namespace gridreach::judge
