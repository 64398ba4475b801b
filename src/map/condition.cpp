#include "map/condition.hpp"

#include <charconv>
#include <utility>

#include "base/words.hpp"

namespace gridreach::detail {

NamedAmount parse_amount(std::string_view entry) {
  NamedAmount amount{entry};
  const std::size_t star = entry.rfind('*');
  const std::size_t digits = star == std::string_view::npos ? star : entry.find_first_not_of(' ', star + 1);
  if (star != std::string_view::npos) {
    const char* const end = entry.data() + entry.size();
    const auto [last, fault] = std::from_chars(entry.data() + std::min(digits, entry.size()), end, amount.count);
    if (fault != std::errc() || last != end || amount.count < 1 || amount.count > most_of_a_name) {
      throw UsageError(
          cat(in_quotes(entry), " has no count from 1 to ", most_of_a_name, " after its *; write it as coin*3"));
    }
    amount.name = entry.substr(0, star);
    while (amount.name.ends_with(' ')) amount.name.remove_suffix(1);
  }
  if (amount.name.empty()) throw UsageError(cat(in_quotes(entry), " has no name; write it as gear, or coin*3"));
  return amount;
}

Condition Condition::among(const Available& available) const {
  const auto is_absent = [&](const Amount& amount) { return !available(amount.name); };
  if (never_holds || (needs_any ? std::ranges::all_of(needs, is_absent) : std::ranges::any_of(needs, is_absent)))
    return {.needs = needs, .never_holds = true};
  Condition narrowed = *this;
  std::erase_if(narrowed.needs, is_absent);
  narrowed.needs_any = needs_any && narrowed.needs.size() > 1;
  std::erase_if(narrowed.unless, is_absent);
  return narrowed;
}

void Locks::push_back(std::span<const Opener> openers, bool keyed, Condition condition) {
  if (conditions_.empty()) conditions_.emplace_back();
  openers_.push_back(openers);
  keyed_.push_back(keyed ? 1 : 0);
  condition_of_.push_back(condition.always_holds() ? 0 : conditions_.size());
  if (condition_of_.back() != 0) conditions_.push_back(std::move(condition));
}

bool Locks::may_spend() const {
  for (Index door = 0; door < size(); ++door) {
    if ((*this)[door].may_spend()) return true;
  }
  return false;
}

Locks Locks::among(const Available& available) const {
  Locks narrowed;
  std::vector<Opener> left;
  for (Index door = 0; door < size(); ++door) {
    Condition condition = (*this)[door].condition().among(available);
    left.clear();
    for (const Opener& opener : openers_[door]) {
      if (available(opener.name) && !condition.never_holds) left.push_back(opener);
    }
    narrowed.push_back(left, keyed_[door] != 0, std::move(condition));
  }
  return narrowed;
}

}  // namespace gridreach::detail
