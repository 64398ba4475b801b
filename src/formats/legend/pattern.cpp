#include "formats/legend/pattern.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {

Pattern::Pattern(std::string_view text) {
  std::string_view rest = text;
  const auto take_plain_text = [&] {
    const std::string plain(rest.substr(0, rest.find_first_of("*{")));
    rest.remove_prefix(plain.size());
    return plain;
  };
  start_ = take_plain_text();
  while (!rest.empty()) {
    if (!gaps_.empty() && gaps_.back().then.empty()) {
      throw UsageError(in_quotes(text) + " has a * or {capture} straight after another; put some text between them");
    }
    const bool captures = rest[0] == '{';
    const std::size_t last = captures ? rest.find('}') : 0;
    if (last == std::string_view::npos || last == 1) {
      throw UsageError(in_quotes(text) + " has a { without a name and its }; write a capture as {name}");
    }
    const std::string name(captures ? rest.substr(1, last - 1) : "");
    rest.remove_prefix(last + 1);
    gaps_.push_back({name, take_plain_text()});
  }
}

// Matching each literal part at its earliest position leaves the most text for the rest, so no backtracking is needed.
bool Pattern::fits(std::string_view text, Captures& captures) const {
  if (!text.starts_with(start_)) return false;
  text.remove_prefix(start_.size());
  Captures found;
  for (const Gap& gap : gaps_) {
    const std::size_t least = gap.name.empty() ? 0 : 1;
    const std::size_t latest = text.size() - std::min(text.size(), gap.then.size());
    const std::size_t end = text.find(gap.then, &gap == &gaps_.back() ? std::max(least, latest) : least);
    if (end == std::string_view::npos) return false;
    if (!gap.name.empty()) found[gap.name] = trim(text.substr(0, end));
    text.remove_prefix(end + gap.then.size());
  }
  if (!text.empty()) return false;
  captures.merge(found);
  return true;
}

std::vector<std::string> Pattern::captured_names() const {
  std::vector<std::string> names;
  for (const Gap& gap : gaps_) {
    if (!gap.name.empty()) names.push_back(gap.name);
  }
  return names;
}

}  // namespace gridreach::detail
