#include "cli/console.hpp"

#include <cstdio>

#include "formats/text.hpp"
#include "map/words.hpp"
#include "os/files.hpp"

namespace gridreach::cli {

using namespace detail;

void complain(std::string_view kind, std::string_view sentence) {
  std::fputs(cat("gridreach: ", kind, ": ", printable(sentence), '\n').c_str(), stderr);
}

std::string current_failure() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "there is not enough memory for this map; crop it or use a larger machine";
  } catch (const std::exception& error) {
    return error.what();
  }
}

Console::Console(const Arguments& arguments)
    : arguments_(arguments), listener_([this](const std::string& sentence) {
        ++warnings_;
        complain("warning", sentence);
      }) {}

void Console::enforce_strict() const {
  if (arguments_.strict && warnings_ > 0)
    throw InputError(cat("stopped by --strict after ", counted(warnings_, "warning")));
}

void Console::deliver(const Report& report) const {
  enforce_strict();
  report.save(arguments_.outputs);
  print(arguments_.json ? report.json() + '\n' : report.summary());
}

void Console::print(std::string_view text) const {
  enforce_strict();
  os::write_to(os::Stream::out, text);
}

}  // namespace gridreach::cli
