// Converts POSIX error returns to the std::system_error that the headers in os/ promise.
#pragma once

#include <cerrno>
#include <system_error>

namespace gridreach::os {

/// Returns a call's result unless it is negative.
template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace gridreach::os
