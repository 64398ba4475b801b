// What a raster's numbers mean when no option says so.
//
//   the values are            cost and route    the other questions
//   1; 0 and 1; 0 and 255     a mask            a mask
//   0 and one other           refused           a mask
//   one other alone           costs             all open
//   several, with no 0        costs             from a file, refused; from an array, non-zero is open
//   several, with 0           refused           the same
//
// Negative and infinite numbers are walls among costs, and are refused anywhere else.
#pragma once

#include "formats/raster/value_survey.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

enum class NumbersIn : std::uint8_t { array, file, file_with_colour_table };

bool are_costs(const ValueSurvey& all, NumbersIn source);

/// Why the values cannot be used by questions that need only the open cells. Returns nothing if they can be used.
std::optional<Ambiguity> ambiguity_as_mask(const ValueSurvey& all, NumbersIn source);

/// The ambiguities for all the questions.
std::vector<Ambiguity> ambiguities_of(const ValueSurvey& all, NumbersIn source);

/// The ambiguities if the user named the open values, but did not say whether they are costs.
std::vector<Ambiguity> ambiguities_of_open_cells(const ValueSurvey& open);

}  // namespace gridreach::detail
