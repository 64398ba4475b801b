// All that the command prints: results on stdout; warnings and errors on stderr.
#pragma once

#include <string_view>

#include "cli/arguments.hpp"
#include "cli/progress_line.hpp"
#include "os/files.hpp"

namespace gridreach::cli {

/// One line on stderr, safe for a terminal. `kind` is a word such as "warning".
void complain(std::string_view kind, std::string_view sentence);

bool takes_colour(os::Stream stream);

/// The sentence for the exception that is being handled.
std::string current_failure();

class Console {
 public:
  explicit Console(const Arguments& arguments);

  /// Under --strict, throws InputError if there has been a warning.
  void enforce_strict() const;
  /// Will show() draw a map of this shape? Will deliver() need the answer for each of its cells?
  [[nodiscard]] bool draws(Pos shape) const;
  [[nodiscard]] bool needs_cells(Pos shape) const;
  /// Prints the summary or the JSON, and perhaps the map.
  void show(const Report& report) const;
  /// Writes the output files first.
  void deliver(const Report& report) const;
  void print(std::string_view text) const;

 private:
  const Arguments& arguments_;
  ProgressLine progress_;
  Index warnings_ = 0;
  Listener listener_;
};

}  // namespace gridreach::cli
