// The library's side of a Listener.
#pragma once

#include <string>

namespace gridreach::detail {

void warn(const std::string& sentence);

/// Reports that `done` of `total` is finished. The listener may throw here to cancel, so long loops call this often.
void progress(const char* stage, double done, double total);

}  // namespace gridreach::detail
