// Detects text maps whose characters probably do not have their default meanings. Each check throws InputError.
#pragma once

#include "formats/source.hpp"

namespace gridreach::detail {

/// Refuses a Sokoban level, and a map whose whole border is one letter.
void refuse_other_alphabets(const Source& source);
void refuse_sokoban(const Source& source);

/// What fills the end of a short row: floor if the map uses spaces as floor, since text editors remove trailing spaces,
/// and otherwise void.
Cell end_of_short_rows(const Source& source);

/// Refuses a map in which an open cell touches the void at the end of a short row, unless an option says what void is.
void refuse_open_gaps(const Source& source, const Map& map);

}  // namespace gridreach::detail
