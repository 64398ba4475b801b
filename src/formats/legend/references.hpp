// Resolves references between things: the other end of a link, the doors that a key opens, the key that a door needs.
#pragma once

#include <span>

#include "formats/legend/interpreter.hpp"

namespace gridreach::detail {

/// Fills in each thing's `targets` and `points`, and gives each door the names of the things that open it. Adds an
/// error to a thing's `faults` for each ambiguous reference, and for each `opens` that refers to nothing. `all` has the
/// objects and the tiles, and `scope` is the Interpreter's scope.
void follow_references(std::span<ReadThing> objects, std::span<ReadThing* const> all, const std::string& scope);

}  // namespace gridreach::detail
