// Construction of Rules: which marks are relevant, and where an Inventory stores the state of each.
#include <algorithm>

#include "play/relevance.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

Rules::Rules(const KeyRing& ring, const Targets& targets)
    : marks_(ring, targets.goals),
      start_(targets.start),
      collect_(targets.collect),
      winning_ends_play_(targets.winning_ends_play),
      names_(ring.size()) {
  const std::vector<bool> given = marks_.names_given();
  marks_.narrow_to([&](Index name) { return given[name] || ring.held(name) > 0; });
  drop_what_cannot_matter();
  classify_names();
  lay_out_inventory();
}

Rules Rules::without(Index name) const {
  Rules rules = *this;
  rules.banned_ = name;
  rules.marks_.narrow_to([name](Index other) { return other != name; });
  rules.classify_names();
  rules.lay_out_inventory();
  return rules;
}

void Rules::drop_what_cannot_matter() {
  const std::vector<bool> matters = names_that_matter(marks_, collect_);
  const auto is_irrelevant = [&](Index name) { return !matters[name]; };
  for (Pickup& pickup : marks_.pickups) std::erase_if(pickup.takes, is_irrelevant);
  std::erase_if(marks_.pickups, [&](const Pickup& pickup) {
    return !is_wanted(pickup, collect_) && (!pickup.is_key() || is_irrelevant(pickup.name)) && pickup.takes.empty();
  });
  for (SwitchInPlay& switch_ : marks_.switches) {
    std::erase_if(switch_.toggles, is_irrelevant);
    std::erase_if(switch_.takes, is_irrelevant);
  }
  std::erase_if(marks_.switches,
                [](const SwitchInPlay& switch_) { return switch_.toggles.empty() && switch_.takes.empty(); });
}

void Rules::classify_names() {
  const std::vector<bool> matters = names_that_matter(marks_, collect_);
  for (Index name = 0; name < ring().size(); ++name) {
    names_[name] = {.matters = matters[name], .most = matters[name] ? ring().enough(name) : 0};
  }
  for (Index door = 0; door < locks().size(); ++door) {
    for (const Opener& opener : locks()[door].openers()) {
      if (opener.spent) names_[opener.name] = {.matters = true, .is_used_up = true, .most = INT32_MAX};
    }
  }
  const auto note_loss = [&](Index name) { names_[name].can_be_lost = true; };
  for (const Pickup& pickup : marks_.pickups) std::ranges::for_each(pickup.takes, note_loss);
  for (const SwitchInPlay& switch_ : marks_.switches) {
    std::ranges::for_each(switch_.toggles, note_loss);
    std::ranges::for_each(switch_.takes, note_loss);
  }
  is_monotone_ = find_if_monotone();
}

// Switches, `unless` and `takes` break monotonicity, and so do two less obvious cases. Spending a key can make a
// `needs` false. A key with `again` gives nothing to a player who already has one, so the pickup order matters.
bool Rules::find_if_monotone() const {
  const auto depends_on_order = [&](const Pickup& pickup) { return pickup.again && names_[pickup.name].most > 1; };
  if (!marks_.switches.empty() || marks_.has_unless_or_takes() ||
      std::ranges::any_of(marks_.pickups, depends_on_order)) {
    return false;
  }
  bool needs_a_spent_name = false;
  marks_.for_each_condition([&](const Condition& condition) {
    condition.for_each_name([&](Index name) { needs_a_spent_name |= is_used_up(name); });
  });
  return !needs_a_spent_name;
}

// Assigns a flag to each door that a spent key can open and to each key that needs a flag, and an index to each thing.
void Rules::lay_out_inventory() {
  flags_ = things_ = 0;
  opened_flag_.assign(locks().size(), -1);
  for (Index door = 0; door < locks().size(); ++door) {
    if (locks()[door].may_spend()) opened_flag_[door] = flags_++;
  }
  effects_.clear();
  for (const Pickup& pickup : marks_.pickups) {
    Effect& effect = effects_.emplace_back();
    if (is_wanted(pickup, collect_)) effect.thing = things_++;
    if (!pickup.is_key()) continue;
    const Name& name = names_[pickup.name];
    effect.changes_keys = name.matters || !pickup.takes.empty();
    const bool count_shows_taken = name.most == 1 && !name.can_be_lost && pickup.takes.empty();
    if (effect.changes_keys && !pickup.again && !count_shows_taken) effect.taken_flag = flags_++;
  }
}

Inventory Rules::at_start() const {
  Inventory held(ring().size(), flags_, things_);
  for (Index name = 0; name < ring().size(); ++name) {
    if (name != banned_) held.set_count(name, std::min(ring().held(name), std::max<Index>(names_[name].most, 1)));
  }
  return held;
}

}  // namespace gridreach::detail
