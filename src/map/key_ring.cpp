#include "map/key_ring.hpp"

#include <algorithm>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "map/marks.hpp"

namespace gridreach::detail {
namespace {

// Calls `visit` with each entry of every mark's `needs` and `unless`.
template <class Visit>
void for_each_entry(const Map& map, const Visit& visit) {
  for_each_mark(map, [&](const auto& mark) {
    for (const std::string& entry : mark.needs) visit(parse_amount(entry));
    for (const std::string& entry : mark.unless) visit(parse_amount(entry));
  });
  for (const Deadly& deadly : map.deadly()) {
    for (const std::string& entry : deadly.unless) visit(parse_amount(entry));
  }
}

}  // namespace

std::vector<std::string_view> sorted_key_names(const Map& map) {
  std::vector<std::string_view> names;
  const auto add = [&](const std::vector<std::string>& some) { names.insert(names.end(), some.begin(), some.end()); };
  for (const Key& key : map.keys()) {
    names.emplace_back(key.name);
    add(key.takes);
  }
  for (const Door& door : map.doors()) add(door.keys);
  for (const Switch& switch_ : map.switches()) {
    add(switch_.toggles);
    add(switch_.takes);
  }
  for (const Plate& plate : map.plates()) add(plate.gives);
  for_each_entry(map, [&](NamedAmount amount) { names.push_back(amount.name); });
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

KeyRing::KeyRing(const Map& map, const KeyNames& have, const KeyNames& spend)
    : map_(map), names_(sorted_key_names(map)), held_(size()), enough_(size(), 1), spent_(size(), spend.all) {
  for_each_entry(map, [&](NamedAmount amount) {
    Index& enough = enough_[id(amount.name)];
    enough = std::max(enough, amount.count);
  });
  for (const std::vector<std::string>* names : {&spend.names, &map.spent()}) {
    for (const std::string& name : *names) {
      if (id(name) >= 0) spent_[id(name)] = true;
    }
  }
  add_locks();
  set_starting_keys(have);
}

void KeyRing::set_starting_keys(const KeyNames& have) {
  for (const std::string& name : have.names) {
    if (id(name) >= 0) ++held_[id(name)];
  }
  for (Index name = 0; have.all && name < size(); ++name) held_[name] = std::max(held_[name], enough_[name]);
}

void KeyRing::add_locks() {
  std::vector<Opener> openers;
  for (const Door& door : map_.doors()) {
    note_work(4);
    openers.clear();
    for (const std::string& key : door.keys) {
      const Index name = id(key);
      openers.push_back({name, spent_[name], spent_[name] ? door.spends : 1});
      enough_[name] = std::max(enough_[name], openers.back().count);
    }
    Condition condition = condition_of(door);
    condition.needs_any = door.needs.size() > 1 && is_deadly_door(map_, locks_.size());
    locks_.push_back(openers, !door.keys.empty() || !has_condition(door), std::move(condition));
  }
  for (const Link& link : map_.links()) locks_.push_back({}, false, condition_of(link));
}

Index KeyRing::id(std::string_view name) const {
  const auto found = std::ranges::lower_bound(names_, name);
  return found != names_.end() && *found == name ? found - names_.begin() : -1;
}

std::vector<Index> KeyRing::ids(const std::vector<std::string>& names) const {
  std::vector<Index> all(names.size());
  std::ranges::transform(names, all.begin(), [&](const std::string& name) { return id(name); });
  return all;
}

std::vector<Amount> KeyRing::amounts(const std::vector<std::string>& entries) const {
  std::vector<Amount> all;
  for (const std::string& entry : entries) {
    const NamedAmount amount = parse_amount(entry);
    all.push_back({id(amount.name), amount.count});
  }
  return all;
}

std::vector<std::string> KeyRing::entries(const std::vector<Amount>& amounts) const {
  std::vector<std::string> all;
  all.reserve(amounts.size());
  for (const auto [name, count] : amounts) all.push_back(cat(names_[name], count > 1 ? cat('*', count) : ""));
  return all;
}

Pos KeyRing::cell_of_lock(Index door) const {
  return door < lock_of_link(0) ? map_.doors()[door].cells[0] : map_.links()[door - lock_of_link(0)].from;
}

std::vector<Pos> KeyRing::shut_cells() const {
  std::vector<Pos> cells;
  for (Index door = 0; door < std::ssize(map_.doors()); ++door) {
    const std::vector<Pos>& under = map_.doors()[door].cells;
    if (!locks_[door].can_be_opened(in_hand())) cells.insert(cells.end(), under.begin(), under.end());
  }
  for (const Hole& hole : map_.holes()) cells.push_back(hole.at);
  for (const Deadly& deadly : map_.deadly()) {
    if (Condition{.unless = amounts(deadly.unless)}.holds(in_hand())) cells.push_back(deadly.at);
  }
  if (!std::ranges::is_sorted(cells)) std::ranges::sort(cells);
  return cells;
}

std::vector<bool> KeyRing::working_links() const {
  std::vector<bool> working(map_.links().size());
  for (Index link = 0; link < std::ssize(working); ++link) {
    working[link] = locks_[lock_of_link(link)].can_be_opened(in_hand());
  }
  return working;
}

bool KeyRing::needs_a_key_spent(Pos at) const {
  for (Index door = 0; door < std::ssize(map_.doors()); ++door) {
    const bool is_here = std::ranges::binary_search(map_.doors()[door].cells, at);
    if (is_here && !locks_[door].is_unlocked_for_free(in_hand())) return true;
  }
  return false;
}

Moves moves_with(const Map& map, Neighbourhood neighbourhood, const KeyNames& have) {
  const KeyRing ring(map, have);
  return {map, neighbourhood, ring.working_links(), Moves::OneWayLinks::obeyed, ring.shut_cells()};
}

}  // namespace gridreach::detail
