// The patterns of a rule's `match`. In them, * matches any text, and {x} matches some text and captures it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gridreach::detail {

using Captures = std::map<std::string, std::string>;

class Pattern {
 public:
  /// Throws UsageError.
  explicit Pattern(std::string_view text);

  /// Returns whether the whole text matches, and if so adds the captures. Each capture is as short as possible, but has
  /// at least one character.
  bool fits(std::string_view text, Captures& captures) const;
  [[nodiscard]] std::vector<std::string> captured_names() const;
  /// The literal text at the start of the pattern.
  [[nodiscard]] const std::string& start() const { return start_; }

 private:
  struct Gap {
    std::string name;  // empty for *
    std::string then;  // the text up to the next gap
  };
  std::string start_;
  std::vector<Gap> gaps_;
};

}  // namespace gridreach::detail
