#include "play/check/final_zones.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/union_find.hpp"

namespace gridreach::detail {

FinalZones::FinalZones(const LevelGraph& level, const Inventory& at_start, std::vector<Guess> guesses, Place root,
                       const std::vector<Index>& brought, Budget& budget)
    : level_(level),
      rules_(level.rules()),
      at_start_(at_start),
      guesses_(std::move(guesses)),
      root_is_start_(root == level.start_place()),
      passage_(level.size(), Passage::open),
      vertex_of_(level.size(), -1),
      measure_(guesses_.size(), -1) {
  for (Place place = 0; place < level.size(); ++place) {
    for (const Index door : level.doors(place)) passage_[place] = std::min(passage_[place], passage_of_door(door));
    // A player who has a key left may still lack enough keys for two doors on one cell.
    const auto may_cost_a_key = [&](Index door) { return rules_.locks()[door].may_spend(); };
    if (std::ranges::count_if(level.doors(place), may_cost_a_key) > 1 && !level.is_open(at_start, place)) {
      passage_[place] = std::min(passage_[place], Passage::uncertain);
    }
  }
  if (passage_[root] == Passage::shut) return;
  places_ = level.flood({root}, [&](Place place) { return passage_[place] != Passage::shut; });
  merge_places_into_vertices();
  add_arcs();
  choose_measures(brought);
  weigh_doors();
  weigh_keys();
  sets_.emplace(graph_, budget);
}

Index FinalZones::least_count(Index name) const {
  if (guesses_[name] == Guess::has) return rules_.ring().enough(name);
  return rules_.is_used_up(name) ? 0 : at_start_.count(name);
}

// A door may have been opened with a name that has since run out.
Index FinalZones::most_count(Index name) const {
  return rules_.ring().enough(name) - (guesses_[name] == Guess::lacks && !rules_.is_used_up(name) ? 1 : 0);
}

bool FinalZones::surely_holds(const Condition& condition) const {
  return condition.holds([&](Index name) { return least_count(name); });
}

// A door is uncertain if a key of a name that has run out may have been spent on it, so that its cost is counted.
FinalZones::Passage FinalZones::passage_of_door(Index door) const {
  const Lock lock = rules_.locks()[door];
  if (rules_.is_open(at_start_, door)) return Passage::open;
  if (!lock.can_be_opened([&](Index name) { return most_count(name); })) return Passage::shut;
  const auto ran_out = [&](const Opener& opener) { return opener.spent && guesses_[opener.name] == Guess::lacks; };
  const bool is_sure = lock.can_be_opened([&](Index name) { return least_count(name); });
  return is_sure && std::ranges::none_of(lock.openers(), ran_out) ? Passage::open : Passage::uncertain;
}

// Places that lead to each other are one vertex if both are open, or both have the same doors.
void FinalZones::merge_places_into_vertices() {
  const auto are_alike = [&](Place one, Place other) {
    if (passage_[one] != passage_[other] || level_.ends_play(other)) return false;
    return passage_[one] == Passage::open || std::ranges::equal(level_.doors(one), level_.doors(other));
  };
  std::vector<Place> parent(level_.size());
  std::iota(parent.begin(), parent.end(), 0);
  for (const Place place : places_) {
    for (const Place next : level_.next(place)) {
      if (are_alike(place, next) && level_.is_two_way(place, next)) unite(parent.data(), place, next);
    }
  }
  for (const Place place : places_) {
    Index& of_root = vertex_of_[find_root(parent.data(), place)];
    if (of_root < 0) {
      of_root = graph_.size();
      graph_.weight.emplace_back();
      graph_.is_door.push_back(passage_[place] == Passage::uncertain);
    }
    vertex_of_[place] = of_root;
  }
}

void FinalZones::add_arcs() {
  Groups<>::Pairs arcs;
  for (const Place place : places_) {
    for (const Place next : level_.next(place)) {
      if (vertex_of_[next] >= 0 && vertex_of_[next] != vertex_of_[place])
        arcs.emplace_back(vertex_of_[place], vertex_of_[next]);
    }
  }
  graph_.next = Groups<>(graph_.size(), arcs).sorted_sets();
  graph_.previous = graph_.next.inverse(graph_.size());
}

// Assigns a measure (one dimension of the weights) to names. Each key of a name that the player lacks weighs 1, and the
// sum has an upper limit. Each key of a kept name that the player has weighs -1, and the zone must contain enough of
// them; this applies only if the root is the start. If there are too many names, the rest get no measure and do not
// constrain the zone.
void FinalZones::choose_measures(const std::vector<Index>& brought) {
  graph_.low_enough.fill(INT32_MIN);
  std::size_t measures = 0;
  const auto add = [&](Index name, Index limit) {
    if (measures == limit_.size()) return;
    measure_[name] = static_cast<Index>(measures);
    limit_[measures] = static_cast<std::int32_t>(limit);
    if (guesses_[name] == Guess::has) graph_.low_enough[measures] = limit_[measures];
    ++measures;
  };
  for (Index name = 0; name < std::ssize(guesses_); ++name) {
    if (guesses_[name] != Guess::lacks) continue;
    if (rules_.is_used_up(name)) add(name, -brought[name]);
    if (!rules_.is_used_up(name) && most_count(name) > 0) add(name, most_count(name) - at_start_.count(name));
  }
  std::vector<Index> short_by(guesses_.size());
  for (Index name = 0; root_is_start_ && name < std::ssize(guesses_); ++name) {
    if (guesses_[name] == Guess::has && !rules_.is_used_up(name))
      short_by[name] = least_count(name) - at_start_.count(name);
  }
  std::vector<Index> to_be_found = short_by;  // outside the root's room
  for (const Place place : places_) {
    for (const Index pickup : vertex_of_[place] == 0 ? level_.pickups(place) : std::span<const Index>()) {
      if (rules_.has_key_left(at_start_, pickup)) --to_be_found[rules_.marks().pickups[pickup].name];
    }
  }
  for (Index name = 0; name < std::ssize(guesses_); ++name) {
    if (to_be_found[name] > 0) add(name, -short_by[name]);
  }
}

void FinalZones::weigh_doors() {
  std::vector<bool> is_weighed(graph_.size());
  for (const Place place : places_) {
    const Index vertex = vertex_of_[place];
    if (!graph_.is_door[vertex] || is_weighed[vertex]) continue;
    is_weighed[vertex] = true;
    for (const Index door : level_.doors(place)) {
      for (const Opener& opener : rules_.locks()[door].openers()) {
        const bool may_have_cost_one = opener.spent && measure_[opener.name] >= 0 && !rules_.is_open(at_start_, door);
        if (may_have_cost_one) --graph_.weight[vertex][measure_[opener.name]];
      }
    }
  }
}

// A key may be reachable from several vertices. If the zone needs the key, it counts at each of them. If the key could
// rule the zone out, it counts at only one, and at none if the root is not the start: the player may have taken and
// spent it before entering the zone.
void FinalZones::weigh_keys() {
  std::map<Index, std::set<Index>> vertices_of_key;
  for (Place place = 0; place < level_.size(); ++place) {
    for (const Index number : level_.pickups(place)) {
      if (!rules_.has_key_left(at_start_, number)) continue;
      const Pickup& key = rules_.marks().pickups[number];
      if (measure_[key.name] >= 0) vertices_of_key[number].insert(vertex_of_[place]);
      if (most_count(key.name) == 0 && surely_holds(key.condition)) of_lacked_keys_.push_back(place);
    }
  }
  for (auto& [number, vertices] : vertices_of_key) {
    const Pickup& key = rules_.marks().pickups[number];
    const bool counts_against = surely_holds(key.condition) && (root_is_start_ || vertices.size() == 1);
    vertices.erase(-1);
    if (guesses_[key.name] == Guess::has) {
      for (const Index vertex : vertices) --graph_.weight[vertex][measure_[key.name]];
    } else if (counts_against && !vertices.empty()) {
      ++graph_.weight[*vertices.begin()][measure_[key.name]];
    }
  }
}

std::optional<std::vector<bool>> FinalZones::find_without(std::span<const Place> avoided) {
  if (!sets_) return std::nullopt;
  std::vector<Index> vertices;
  for (const std::span<const Place> places : {avoided, std::span<const Place>(of_lacked_keys_)}) {
    for (const Place place : places) vertices.push_back(vertex_of_[place]);
  }
  std::erase(vertices, -1);
  const std::optional<std::vector<bool>> set = sets_->find(vertices, limit_);
  if (!set) return std::nullopt;
  std::vector<bool> zone(level_.size());
  for (const Place place : places_) zone[place] = (*set)[vertex_of_[place]];
  return zone;
}

}  // namespace gridreach::detail
