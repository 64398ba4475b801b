// Words that were probably meant to be one another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridreach::detail {

/// The fewest letters to add, drop, change or swap with a neighbour. Letter case does not count.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Is `word` the `known` one in another case or, if it is longer than one letter, one letter off?
bool is_near_miss(std::string_view word, std::string_view known);

/// The word among `known` that is nearest, if any is a near miss, or is two letters off a long word.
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

/// "; did you mean 'Door'?", or nothing.
std::string did_you_mean(const std::optional<std::string>& word);

}  // namespace gridreach::detail
