#include "play/check/suspects.hpp"

#include <algorithm>
#include <set>

namespace gridreach::detail {
namespace {

// A shortest path from the start to `to`, which must be reachable.
std::vector<Place> shortest_path_from_start(const LevelGraph& level, Place to) {
  std::vector<Index> turn(level.size(), INT64_MAX);
  Index turns = 0;
  for (const Place place : level.flood({level.start_place()}, [&](Place one) { return level.may_be_entered(one); })) {
    turn[place] = turns++;
  }
  std::vector<Place> way{to};
  while (way.back() != level.start_place()) {
    way.push_back(std::ranges::min(level.previous(way.back()), {}, [&](Place before) { return turn[before]; }));
  }
  std::ranges::reverse(way);
  return way;
}

// The dominators of `to`. They all lie on any one path to it, and are the places of that path that no detour from an
// earlier place bypasses.
std::vector<Place> dominators_of(const LevelGraph& level, Place to) {
  const std::vector<Place> way = shortest_path_from_start(level, to);
  std::vector<Index> on_way(level.size(), -1);
  for (Index i = 0; i < std::ssize(way); ++i) on_way[way[i]] = i;
  std::vector<Place> found, pending;
  std::vector<bool> seen(level.size());
  for (Index i = 0, farthest = 0; i < std::ssize(way); ++i) {
    if (farthest <= i) found.push_back(way[i]);
    for (pending.push_back(way[i]); !pending.empty();) {
      const Place place = pending.back();
      pending.pop_back();
      for (const Place next : level.next(place)) {
        farthest = std::max(farthest, on_way[next]);
        if (on_way[next] < 0 && !seen[next] && level.may_be_entered(next)) pending.push_back(next);
        seen[next] = true;
      }
    }
  }
  return found;
}

class SuspectSearch {
 public:
  SuspectSearch(const LevelGraph& level, const Inventory& at_start, Budget& budget,
                const std::function<bool(const Suspect&)>& visit)
      : level_(level), rules_(level.rules()), budget_(budget), visit_(visit), at_start_(at_start) {
    list_targets();
  }

  void run() {
    if (search_from({level_.start_place(), -1, {}})) return;
    const BestCase best = level_.best_case_without({});
    const std::vector<bool> is_safe = level_.as_set(places_that_surely_win());
    for (Place from = 0; !level_.is_two_way() && from < level_.size(); ++from) {
      for (const Place to : level_.next(from)) {
        const bool is_taken = best.has_reached(from) && best.has_reached(to) && !level_.is_two_way(from, to);
        if (!is_taken || is_safe[to] || to == level_.start_place() || !is_in_play(from)) continue;
        if (search_from({to, from, dominators_of(level_, from)})) return;
      }
    }
  }

 private:
  struct Entry {
    Place root, from;           // `from` is -1 for the start
    std::vector<Place> passed;  // the dominators of `from`
  };
  // The goals, or one thing to collect: the places where the player can get it, each with its condition.
  using Target = std::vector<std::pair<Place, const Condition*>>;

  void list_targets() {
    Target goals;
    std::vector<Target> things(rules_.things());
    for (Place place = 0; place < level_.size(); ++place) {
      for (const Index goal : level_.layout().marks().goals(place))
        goals.emplace_back(place, &rules_.marks().goals[goal].condition);
      for (const Index pickup : level_.pickups(place)) {
        const Index thing = rules_.thing_of(pickup);
        if (thing >= 0) things[thing].emplace_back(place, &rules_.marks().pickups[pickup].condition);
      }
    }
    if (!rules_.marks().goals.empty()) targets_.push_back(std::move(goals));
    first_thing_ = targets_.size();
    for (Index thing = 0; thing < rules_.things(); ++thing) {
      if (!at_start_.has_collected(thing)) targets_.push_back(std::move(things[thing]));
    }
  }

  // The best case continues past a goal that ends the game, so real reachability is tested here.
  [[nodiscard]] bool is_in_play(Place place) {
    if (in_play_.empty()) {
      in_play_ =
          level_.as_set(level_.flood({level_.start_place()}, [&](Place one) { return level_.may_be_entered(one); }));
    }
    return in_play_[place];
  }

  [[nodiscard]] std::vector<Place> places_that_surely_win() const {
    const auto is_open = [&](Place place) { return level_.is_open(at_start_, place); };
    std::vector<Place> goals;
    for (Place place = 0; rules_.all_collected(at_start_) && place < level_.size(); ++place) {
      if (level_.is_goal(at_start_, place) && is_open(place)) goals.push_back(place);
    }
    return level_.flood_backward(goals, is_open);
  }

  // The inventory with everything that lies on every path to the entry, and nothing spent.
  [[nodiscard]] Inventory surely_found(const Entry& entry) const {
    Inventory held = at_start_;
    for (const Place place : entry.passed) {
      for (const Index pickup : level_.pickups(place)) rules_.take(held, pickup);
    }
    return held;
  }

  // By name: a lower bound on the keys held at the entry. It is surely_found(), minus one for each door that the keys
  // could be spent on earlier.
  [[nodiscard]] std::vector<Index> least_brought(const Entry& entry) const {
    const Inventory held = surely_found(entry);
    std::vector<Index> counts(rules_.ring().size());
    for (Index name = 0; name < std::ssize(counts); ++name) counts[name] = held.count(name);
    if (entry.from < 0) return counts;
    std::set<Index> doors;
    const auto is_outside = [&](Place place) { return place != entry.root && level_.may_be_entered(place); };
    for (const Place place : level_.flood({level_.start_place()}, is_outside))
      doors.insert(level_.doors(place).begin(), level_.doors(place).end());
    for (const Index door : doors) {
      for (const Opener& opener : rules_.locks()[door].openers())
        counts[opener.name] = std::max<Index>(counts[opener.name] - 1, 0);
    }
    return counts;
  }

  [[nodiscard]] std::vector<Guess> first_guesses(const Entry& entry) const {
    const Inventory held = surely_found(entry);
    std::vector<Guess> guesses(rules_.ring().size(), Guess::unknown);
    for (Index name = 0; name < std::ssize(guesses); ++name) {
      if (!rules_.is_used_up(name) && held.count(name) >= rules_.ring().enough(name)) guesses[name] = Guess::has;
    }
    return guesses;
  }

  [[nodiscard]] bool can_get_to(const Entry& entry, const std::vector<Guess>& guesses) const {
    std::vector<Index> lacked;
    for (Index name = 0; name < std::ssize(guesses); ++name) {
      const bool is_single = !rules_.is_used_up(name) && rules_.ring().enough(name) == 1;
      if (guesses[name] == Guess::lacks && is_single) lacked.push_back(name);
    }
    return entry.from < 0 || lacked.empty() || level_.best_case_without(lacked).has_reached(entry.from);
  }

  // Returns true if the visitor returned true.
  bool search_from(const Entry& entry) {
    struct Case {
      std::vector<Guess> guesses;
      std::size_t target;  // the earlier ones are ruled out
    };
    const std::vector<Index> brought = least_brought(entry);
    for (std::vector<Case> cases{{first_guesses(entry), 0}}; !cases.empty();) {
      auto [guesses, target] = std::move(cases.back());
      cases.pop_back();
      count_effort(20);
      if (!can_get_to(entry, guesses)) continue;
      FinalZones zones(level_, at_start_, guesses, entry.root, brought, budget_);
      for (; target < targets_.size(); ++target) {
        std::optional<std::vector<bool>> zone = zone_that_misses(target, entry, zones);
        if (!zone) continue;
        const Index name = name_to_guess(*zone, targets_[target], zones, guesses);
        if (name < 0 && visit_({entry.from < 0 ? -1 : entry.root, std::move(*zone), guesses})) return true;
        if (name < 0) continue;
        for (const Guess guess : {Guess::has, Guess::lacks})
          cases.emplace_back(Case{guesses, target}).guesses[name] = guess;
        break;
      }
    }
    return false;
  }

  // The guesses can be exponential in number, and each takes a pass over the level.
  void count_effort(Index passes) {
    constexpr Index most_effort = 100'000'000;
    effort_ += passes * (level_.size() + rules_.ring().size() + 100);
    note_work(level_.size());
    if (effort_ > most_effort) throw OutOfBudget();
  }

  std::optional<std::vector<bool>> zone_that_misses(std::size_t target, const Entry& entry, FinalZones& zones) {
    std::vector<Place> avoided = entry.passed;
    for (const auto& [place, condition] : targets_[target]) {
      const bool was_collected =
          target >= first_thing_ && condition->holds(at_start_.counts()) && std::ranges::count(entry.passed, place) > 0;
      if (was_collected) return std::nullopt;
      if (zones.surely_holds(*condition)) avoided.push_back(place);
    }
    std::optional<std::vector<bool>> zone = zones.find_without(avoided);
    if (zone) count_effort(1);
    return zone;
  }

  // Returns a name whose guess is unknown and on which a door or a condition in the zone, or at its edge, depends; or
  // -1. It prefers the names between the zone and the places that the zone must not contain, since those are the most
  // likely to rule the zone out.
  [[nodiscard]] Index name_to_guess(const std::vector<bool>& zone, const Target& target, const FinalZones& zones,
                                    const std::vector<Guess>& guesses) const {
    Index found = -1;
    const auto consider = [&](Index name) {
      if (found < 0 && guesses[name] == Guess::unknown) found = name;
    };
    std::vector<Place> missed = zones.places_of_lacked_keys();
    for (const auto& [place, condition] : target) {
      missed.push_back(place);
      if (zone[place]) condition->for_each_name(consider);
    }
    std::vector<Place> places = level_.flood_backward(missed, [&](Place place) { return !zone[place]; });
    for (Place place = 0; place < level_.size(); ++place) places.push_back(place);
    const auto in_zone = [&](Place place) { return zone[place]; };
    for (const Place place : places) {
      if (found >= 0) break;
      if (!zone[place] && std::ranges::none_of(level_.previous(place), in_zone)) continue;
      for (const Index door : level_.doors(place)) rules_.locks()[door].for_each_name(consider);
      for (const Index pickup : level_.pickups(place)) rules_.marks().pickups[pickup].condition.for_each_name(consider);
    }
    return found;
  }

  const LevelGraph& level_;
  const Rules& rules_;
  Budget& budget_;
  const std::function<bool(const Suspect&)>& visit_;
  const Inventory& at_start_;
  std::vector<Target> targets_;
  std::size_t first_thing_ = 0;  // an index into targets_
  std::vector<bool> in_play_;
  Index effort_ = 0;
};

}  // namespace

void for_each_suspect(const LevelGraph& level, const Inventory& at_start, Budget& budget,
                      const std::function<bool(const Suspect&)>& visit) {
  SuspectSearch(level, at_start, budget, visit).run();
}

}  // namespace gridreach::detail
