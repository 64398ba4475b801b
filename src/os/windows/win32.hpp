// Includes windows.h without the macros that clash with our names, and converts Windows errors to std::system_error.
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

#undef near
#undef far

#include <system_error>

namespace gridreach::os {

/// Throws the last error, as a portable error code if there is one, so that the message is the same on all systems.
[[noreturn]] inline void fail_with_last_error() {
  const DWORD code = GetLastError();
  if (code == ERROR_INVALID_NAME) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  if (code == ERROR_NO_DATA) throw std::system_error(std::make_error_code(std::errc::broken_pipe));
  const std::error_code own(static_cast<int>(code), std::system_category());
  const std::error_condition common = own.default_error_condition();
  throw std::system_error(
      common.category() == std::generic_category() ? std::error_code(common.value(), common.category()) : own);
}

inline void require_success(BOOL succeeded) {
  if (succeeded == FALSE) fail_with_last_error();
}

inline HANDLE require_handle(HANDLE handle) {
  require_success(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return handle;
}

}  // namespace gridreach::os
