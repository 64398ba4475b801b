#include "play/check/traits.hpp"

namespace gridreach::detail {
namespace {

bool has_mixed_door(const Locks& locks) {
  for (Index door = 0; door < locks.size(); ++door) {
    if (locks[door].is_mixed()) return true;
  }
  return false;
}

bool has_only_simple_locks(const Locks& locks) {
  for (Index door = 0; door < locks.size(); ++door) {
    const auto takes_several = [](const Opener& opener) { return opener.count > 1; };
    if (locks[door].condition().needs_any || std::ranges::any_of(locks[door].openers(), takes_several)) return false;
  }
  return true;
}

// A forced link that becomes active blocks the paths through its cell. A player who starts in a shut door can leave it,
// but cannot enter it again.
bool is_monotone_level(const LevelGraph& level) {
  const Rules& rules = level.rules();
  return rules.is_monotone() && !level.layout().has_conditional_forced_link() &&
         level.is_open(rules.at_start(), level.start_place());
}

}  // namespace

Traits traits_of(const LevelGraph& level) {
  return {.monotone = is_monotone_level(level),
          .two_way = level.is_two_way(),
          .unmixed_doors = !has_mixed_door(level.rules().locks()),
          .simple_locks = has_only_simple_locks(level.rules().locks())};
}

bool has_one_spent_name_left(const LevelGraph& level, const Inventory& held) {
  const Rules& rules = level.rules();
  const auto works = [&](const auto& mark) { return mark.condition.holds(held.counts()); };
  const auto works_or_is_irrelevant = [&](const Pickup& key) {
    return works(key) || (key.condition.never_holds && key.is_key() && rules.things() == 0);
  };
  if (!std::ranges::all_of(rules.marks().goals, works) ||
      !std::ranges::all_of(rules.marks().pickups, works_or_is_irrelevant))
    return false;
  std::optional<Index> name;
  for (Place place = 0; place < level.size(); ++place) {
    for (const Index door : level.doors(place)) {
      const Lock lock = rules.locks()[door];
      if (lock.never_opens() || rules.is_open(held, door)) continue;
      const std::optional<Opener> opener = lock.only_opener();
      if (!opener || !opener->spent || opener->name != name.value_or(opener->name)) return false;
      name = opener->name;
    }
  }
  return name.has_value();
}

}  // namespace gridreach::detail
