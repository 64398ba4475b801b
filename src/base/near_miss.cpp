#include "base/near_miss.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t longest_word = 200;

// A UTF-8 character counts as one letter, however many bytes it has.
std::u32string lowercase_letters(std::string_view word) {
  std::u32string letters;
  for (const unsigned char byte : word) {
    if ((byte & 0xC0) == 0x80 && !letters.empty()) {
      letters.back() = letters.back() << 8 | byte;
    } else {
      letters += static_cast<char32_t>(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
  }
  return letters;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  if (std::max(a.size(), b.size()) > longest_word) return a == b ? 0 : longest_word;
  const std::u32string first = lowercase_letters(a), second = lowercase_letters(b);
  std::vector<std::size_t> two_above, above, row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < first.size(); ++i) {
    two_above = above;
    above = row;
    row[0] = i + 1;
    for (std::size_t j = 0; j < second.size(); ++j) {
      row[j + 1] = std::min({above[j + 1] + 1, row[j] + 1, above[j] + (first[i] == second[j] ? 0 : 1)});
      if (i > 0 && j > 0 && first[i] == second[j - 1] && first[i - 1] == second[j])
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

bool is_near_miss(std::string_view word, std::string_view known) {
  constexpr std::size_t longest_letter = 4;
  if (word == known || std::max(word.size(), known.size()) - std::min(word.size(), known.size()) > longest_letter)
    return false;
  return edit_distance(word, known) <= (lowercase_letters(word).size() > 1 ? 1 : 0);
}

std::string did_you_mean(const std::optional<std::string>& word) {
  return word ? cat("; did you mean ", in_quotes(*word), '?') : "";
}

}  // namespace gridreach::detail
