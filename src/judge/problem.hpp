// The three judge problems, each a thin reader and writer round one question.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/input.hpp"
#include "gridreach/map.hpp"
#include "report/picture/picture.hpp"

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

/// The cases of one input.
using Cases = std::vector<Case>;

struct Explanation {
  detail::Picture picture;
  std::string words;
};

class Reader;

struct Problem {
  std::string_view name, number;
  /// The judge's limits; we read any input. Where there can be several cases, the input begins with their count.
  Index least_side, most_side, most_cases;
  /// Whatever else the judge promises of a case.
  bool (*promised)(const Case&);
  std::string (*write)(const Case&);
  Case (*read)(Reader&);
  /// The output for one case, which counts from 1.
  std::string (*answer)(const Case&, Index number);
  /// Why that is the answer. `at` is the line and column at which someone's output for this case first differs, or
  /// -1,-1.
  Explanation (*explain)(const Case&, Pos at);
};

extern const Problem keys_problem, breach_problem, spread_problem;

/// By name or number. Throws UsageError.
const Problem& find_problem(std::string_view name);

/// The judge's output for a whole input. Throws InputError, naming the case, line and column.
std::string solve(const Problem& problem, const detail::Input& input);

/// Could the judge give this input?
bool within_limits(const Problem& problem, const Cases& cases);
std::string input_text(const Problem& problem, const Cases& cases);

/// For each problem's file: a case's rows, and the picture of a report.
std::string grid_text(const Case& one, bool spaced);
detail::Picture picture_of(const Report& report);

}  // namespace gridreach::judge
