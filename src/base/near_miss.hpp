// Detects probable misspellings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridreach::detail {

/// The fewest insertions, deletions, substitutions and swaps of adjacent letters that turn `a` into `b`, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Returns whether `word` differs from `known` only in case or, if it is longer than one letter, by one edit.
bool is_near_miss(std::string_view word, std::string_view known);

/// Returns the closest word in `known` that is a near miss, if there is one. A long word may be two edits away.
template <class Words>
std::optional<std::string> nearest_spelling(std::string_view word, const Words& known) {
  std::optional<std::string> best;
  std::size_t least = word.size() < 7 ? 2 : 3;
  for (const auto& one : known) {
    const std::size_t distance = edit_distance(word, one);
    if (distance >= least || word == one || (distance > 0 && word.size() < 2)) continue;
    best = one;
    least = distance;
  }
  return best;
}

/// Returns "; did you mean 'Door'?", or an empty string.
std::string did_you_mean(const std::optional<std::string>& word);

}  // namespace gridreach::detail
