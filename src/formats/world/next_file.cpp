#include "formats/world/next_file.hpp"

#include <algorithm>
#include <tuple>

namespace gridreach::detail {
namespace {

struct NumberedName {
  std::string before, after;
  std::size_t length;  // of the number, without its leading zeros
  std::string digits;
  auto operator<=>(const NumberedName&) const = default;
};

std::optional<NumberedName> split_at_number(const std::string& name) {
  constexpr const char* all_digits = "0123456789";
  const std::size_t last = name.find_last_of(all_digits, name.rfind('.'));
  if (last == std::string::npos) return std::nullopt;
  const std::size_t first = name.find_last_not_of(all_digits, last) + 1;
  const std::size_t start = std::min(name.find_first_not_of('0', first), last);
  return NumberedName{name.substr(0, first), name.substr(last + 1), last + 1 - start,
                      name.substr(start, last + 1 - start)};
}

}  // namespace

std::optional<std::string> next_file_name(const std::string& own, const std::vector<std::string>& names) {
  const std::optional<NumberedName> current = split_at_number(own);
  std::optional<NumberedName> least;
  std::optional<std::string> next;
  for (const std::string& name : names) {
    const std::optional<NumberedName> other = split_at_number(name);
    if (!current || !other || other->before != current->before || other->after != current->after) continue;
    if (other > current && (!least || other < least)) std::tie(least, next) = std::tie(other, name);
  }
  return next;
}

}  // namespace gridreach::detail
