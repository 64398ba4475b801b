#include "formats/world/next_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridreach::detail {
namespace {

struct NumberedName {
  using Numbers = std::vector<std::pair<std::size_t, std::string>>;  // each with its length, and no leading zeros

  explicit NumberedName(const std::string& name) : extension(name.substr(std::min(name.rfind('.'), name.size()))) {
    constexpr const char* all_digits = "0123456789";
    const std::string stem = name.substr(0, name.size() - extension.size());
    for (std::size_t at = 0;;) {
      const std::size_t first = stem.find_first_of(all_digits, at);
      words.push_back(stem.substr(at, first - at));
      if (first == std::string::npos) return;
      at = std::min(stem.find_first_not_of(all_digits, first), stem.size());
      const std::size_t start = std::min(stem.find_first_not_of('0', first), at - 1);
      numbers.emplace_back(at - start, stem.substr(start, at - start));
    }
  }

  std::string extension;
  std::vector<std::string> words;  // before, between and after the numbers
  Numbers numbers;
};

}  // namespace

std::vector<std::string> next_file_names(const std::string& own, const std::vector<std::string>& names) {
  const NumberedName current(own);
  std::map<NumberedName::Numbers, std::vector<std::string>> later;
  for (const std::string& name : names) {
    const NumberedName other(name);
    if (other.extension == current.extension && other.words[0] == current.words[0] && other.numbers > current.numbers)
      later[other.numbers].push_back(name);
  }
  if (later.empty()) return {};
  const std::vector<std::string>& next = later.begin()->second;
  const auto alike =
      std::ranges::find(next, current.words, [](const std::string& name) { return NumberedName(name).words; });
  return alike == next.end() ? next : std::vector{*alike};
}

}  // namespace gridreach::detail
