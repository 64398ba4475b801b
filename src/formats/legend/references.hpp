// What things say of one another: the other end of a link, the doors that a key opens, the key that a door needs.
#pragma once

#include <span>

#include "formats/legend/interpreter.hpp"

namespace gridreach::detail {

/// Fills in each thing's `targets` and `points`, gives doors the names of their openers, and notes among its `faults`
/// each reference that is ambiguous, and each `opens` that leads to nothing. `all` has the objects and the tiles, and
/// `scope` is the Interpreter's.
void follow_references(std::span<ReadThing> objects, std::span<ReadThing* const> all, const std::string& scope);

}  // namespace gridreach::detail
