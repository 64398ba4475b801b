#include "play/relevance.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

// By name: the marks that change its count. Pickups keep their indices, and switches are numbered after them.
Groups<> marks_that_change(const MarksInPlay& marks) {
  Groups<>::Pairs pairs;
  Index mark = 0;
  const auto add = [&](Index name) { pairs.emplace_back(name, mark); };
  for (const Pickup& pickup : marks.pickups) {
    if (pickup.is_key()) add(pickup.name);
    std::ranges::for_each(pickup.takes, add);
    ++mark;
  }
  for (const SwitchInPlay& switch_ : marks.switches) {
    std::ranges::for_each(switch_.toggles, add);
    std::ranges::for_each(switch_.takes, add);
    ++mark;
  }
  return {marks.ring.size(), pairs};
}

}  // namespace

std::vector<bool> names_that_matter(const MarksInPlay& marks, std::optional<Collect> collect) {
  std::vector<bool> matters(marks.ring.size());
  std::vector<Index> pending;
  const auto add = [&](Index name) {
    if (!matters[name]) pending.push_back(name);
    matters[name] = true;
  };
  for (Index door = 0; door < marks.locks.size(); ++door) marks.locks[door].for_each_name(add);
  for (const GoalCell& goal : marks.goals) goal.condition.for_each_name(add);
  for (const Pickup& pickup : marks.pickups) {
    if (is_wanted(pickup, collect)) pickup.condition.for_each_name(add);
  }

  const Groups<> changers = marks_that_change(marks);
  const Index pickups = std::ssize(marks.pickups);
  while (!pending.empty()) {
    const Index name = pending.back();
    pending.pop_back();
    for (const Index mark : changers[name]) {
      (mark < pickups ? marks.pickups[mark].condition : marks.switches[mark - pickups].condition).for_each_name(add);
      // A key with `again` applies its `takes` only if the player has no key of its own name.
      if (mark < pickups && marks.pickups[mark].again) add(marks.pickups[mark].name);
    }
  }
  return matters;
}

}  // namespace gridreach::detail
