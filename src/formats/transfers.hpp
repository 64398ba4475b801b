// Wrappers for system reads and writes. Failures become InputError, and a call that is waiting can be cancelled.
#pragma once

#include <string_view>
#include <system_error>

#include "base/notify.hpp"
#include "os/terminal.hpp"

namespace gridreach::detail {

/// "level.txt: cannot be read: Permission denied"
[[noreturn]] void fail_to(std::string_view name, const char* verb, const std::error_code& cause);

/// Returns the result of `call`. If a signal interrupts the call, it is retried, unless the listener cancels.
template <class Call>
auto try_to(std::string_view name, const char* verb, const Call& call) {
  for (;;) {
    try {
      return call();
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::interrupted) fail_to(name, verb, error.code());
    }
    progress("waiting", 0, 0);
  }
}

/// Writes all of the text, without buffering.
void write_to(os::Stream stream, std::string_view text);

}  // namespace gridreach::detail
