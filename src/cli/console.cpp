#include "cli/console.hpp"

#include <cstdio>
#include <cstdlib>

#include "formats/text.hpp"
#include "map/words.hpp"

#include "report/picture/picture.hpp"

namespace gridreach::cli {

using namespace detail;

void complain(std::string_view kind, std::string_view sentence) {
  ProgressLine::clear();
  std::fputs(cat("gridreach: ", kind, ": ", printable(sentence), '\n').c_str(), stderr);
}

bool takes_colour(os::Stream stream) {
  const auto variable = [](const char* name) {
    return std::string_view(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
  return os::terminal(stream) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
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
    : arguments_(arguments),
      listener_(
          [this](const std::string& sentence) {
            ++warnings_;
            complain("warning", sentence);
          },
          [this](const char* stage, double done) { progress_.update(stage, done); }) {}

void Console::enforce_strict() const {
  if (arguments_.strict && warnings_ > 0)
    throw InputError(cat("stopped by --strict after ", counted(warnings_, "warning")));
}

bool Console::draws(Pos shape) const {
  if (arguments_.no_show || arguments_.show) return !arguments_.no_show;
  const auto screen = os::terminal(os::Stream::out);
  return !arguments_.json && screen && 2 * shape.col <= screen->columns && shape.row <= 2 * screen->lines;
}

bool Console::needs_cells(Pos shape) const { return !arguments_.outputs.empty() || draws(shape); }

void Console::deliver(const Report& report) const {
  enforce_strict();
  report.save(arguments_.outputs);
  show(report);
}

void Console::show(const Report& report) const {
  print(arguments_.json ? report.json() + '\n' : report.summary());
  const Findings& findings = findings_of(report);
  if (!draws({findings.rows, findings.cols})) return;
  const os::Stream stream = arguments_.json ? os::Stream::err : os::Stream::out;  // stdout stays JSON
  const auto screen = os::terminal(stream);
  const Picture picture =
      describe(findings, screen ? 2 * screen->lines : 200, screen ? std::max(screen->columns / 2, 1) : 200);
  os::write_to(stream, draw_text(picture, takes_colour(stream)));
}

void Console::print(std::string_view text) const {
  enforce_strict();
  ProgressLine::clear();
  os::write_to(os::Stream::out, text);
}

}  // namespace gridreach::cli
