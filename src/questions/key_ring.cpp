#include "questions/key_ring.hpp"

#include <algorithm>

#include "map/notify.hpp"
#include "map/origin.hpp"
#include "map/words.hpp"

namespace gridreach::detail {

KeyRing::KeyRing(const Map& map, const KeyNames& have, const KeyNames& spend) : map_(map) {
  for (const Key& key : map.keys()) names_.emplace_back(key.name);
  for (const Door& door : map.doors()) names_.insert(names_.end(), door.keys.begin(), door.keys.end());
  std::ranges::sort(names_);
  names_.erase(std::ranges::unique(names_).begin(), names_.end());
  held_.resize(names_.size());
  spent_.resize(names_.size(), spend.all);

  const auto known = [&](const std::string& name, const char* verb) {
    if (id(name) >= 0) return true;
    warn(cat(about(map), "no key or door is named ", in_quotes(name), ", so ", verb, " it changes nothing",
             names_.empty() ? "" : "; the names are " + list(names_, 12)));
    return false;
  };
  for (const std::string& name : have.names) {
    if (known(name, "having")) ++held_[id(name)];
  }
  for (Index& count : held_) count = std::max<Index>(count, have.all ? 1 : 0);
  for (const std::string& name : spend.names) {
    if (known(name, "spending")) spent_[id(name)] = true;
  }
  for (const std::string& name : map.spent()) {
    if (id(name) >= 0) spent_[id(name)] = true;
  }
}

Index KeyRing::id(std::string_view name) const {
  const auto found = std::ranges::lower_bound(names_, name);
  return found != names_.end() && *found == name ? found - names_.begin() : -1;
}

std::vector<Pos> KeyRing::shut_cells(bool kept_keys_only) const {
  std::vector<Pos> cells;
  for (const Door& door : map_.doors()) {
    if (std::ranges::none_of(door.keys, [&](const std::string& name) {
          return held(id(name)) > 0 && !(kept_keys_only && spent(id(name)));
        })) {
      cells.insert(cells.end(), door.cells.begin(), door.cells.end());
    }
  }
  std::ranges::sort(cells);
  return cells;
}

Ground ground_with(const Map& map, const KeyNames& have) {
  const std::vector<Pos> cells = KeyRing(map, have).shut_cells();
  BitGrid shut = cells.empty() ? BitGrid() : BitGrid(map.rows(), map.cols(), false);
  for (const Pos at : cells) shut.set(at);
  return {map, shut, map.links()};
}

}  // namespace gridreach::detail
