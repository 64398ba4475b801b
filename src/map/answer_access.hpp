// Gives reports access to the private members of answers.
#pragma once

#include "gridreach/breach.hpp"
#include "gridreach/check.hpp"
#include "gridreach/join.hpp"
#include "gridreach/regions.hpp"

namespace gridreach::detail {

struct AnswerAccess {
  static const KeyNames& have(const Answer& answer) { return answer.have_; }
  static const KeyNames& spend(const Answer& answer) { return answer.spend_; }
  /// The warnings from the question. The warnings from loading the file are in the map's Origin.
  static const std::vector<std::string>& warnings(const Answer& answer) { return answer.warnings_; }
  static std::vector<std::string>& warnings(Answer& answer) { return answer.warnings_; }
  static const Labelling& labelling(const Breach& breach) { return *breach.labelling_; }
  static const Labelling& labelling(const Regions& regions) { return *regions.labelling_; }
  static const JoinOptions& options(const Join& join) { return join.options_; }
  static Index breakable_walls(const Join& join) { return join.breakable_; }
  /// The flips of the winning playthrough.
  static const std::vector<Flip>& flips(const Check& check) { return check.flips_; }
  static Pos start(const Check& check) { return check.start_; }
  static const Objective& objective(const Check& check) { return check.objective_; }
  static bool is_about_return(const Check& check) { return check.is_about_return_; }
};

}  // namespace gridreach::detail
