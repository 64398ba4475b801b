// The `judge` subcommand.
#pragma once

#include "cli/console.hpp"

namespace gridreach::cli {

detail::Conclusion run_judge(const JudgeArguments& arguments, const Console& console);

}  // namespace gridreach::cli
