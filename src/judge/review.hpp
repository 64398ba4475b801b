// Compares an output with an input's answer, for a front end that draws them.
#pragma once

#include <optional>
#include <string>

#include "formats/input.hpp"
#include "judge/problem.hpp"

namespace gridreach::judge {

/// Which case to explain, from 0, and which item of its answer.
struct Focus {
  Index case_index = 0;
  Pos item{};
};

/// Returns JSON with the expected output, the first difference (unless `output` is empty), and the explanation of one
/// case: the one in `focus`, or else the first wrong one. Throws InputError.
std::string review(const Problem& problem, const detail::Input& input, std::string_view output,
                   std::optional<Focus> focus);

}  // namespace gridreach::judge
