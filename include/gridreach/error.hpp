// The two ways a call can fail. Each message can be shown to a user. It is one sentence, unless it lists the errors in
// a legend.
#pragma once

#include <stdexcept>

namespace gridreach {

/// The input data is wrong: a corrupt file, a source inside a wall, a map too large for this machine.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller made a mistake: a connectivity of 5, a position off the map, a negative count.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace gridreach
