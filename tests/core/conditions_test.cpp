// Conditions and forced links in the questions that pick nothing up, and in keys.
#include "core/random_levels.hpp"

namespace gridreach {
namespace {

// Returns a map in which the doors that `hand` does not open are void, and only the links that work remain.
Map map_for_hand(const Map& map, const naive::Hand& hand, const naive::Names& spent = {}) {
  Map now = map;
  std::erase_if(detail::MapAccess::edit_marks(now).links, [&](const Link& link) { return !naive::works(link, hand); });
  detail::MapAccess::edit_marks(now).doors.clear();
  for (const Door& door : map.doors()) {
    const auto has_enough = [&](const std::string& name) {
      return std::cmp_greater_equal(hand.count(name), spent.contains(name) ? door.spends : 1);
    };
    const bool has_key = naive::needs_no_key(door) || std::ranges::any_of(door.keys, has_enough);
    for (const Pos at : door.cells) {
      if (!has_key || !naive::works(door, hand)) now.set(at, Cell::void_);
    }
  }
  for (const Hole& hole : map.holes()) now.set(hole.at, Cell::void_);
  for (const Deadly& deadly : map.deadly()) {
    const auto is_held = [&](const std::string& entry) {
      return naive::works(Link{.from = {}, .to = {}, .needs = {entry}}, hand);
    };
    if (std::ranges::none_of(deadly.unless, is_held)) now.set(deadly.at, Cell::void_);
  }
  return now;
}

// The map must have no doors. `catches` tells whether a forced link forces the player to take it.
std::vector<Index> steps_obeying_links(const Map& map, int connectivity, Pos start,
                                       const std::function<bool(const Link&, Pos)>& catches) {
  const naive::Moves moves(map, connectivity);
  naive::Table<Index> steps(map, -1);
  std::set<std::pair<Pos, bool>> seen;
  for (std::deque<std::tuple<Pos, bool, Index>> queue{{start, false, 0}}; !queue.empty(); queue.pop_front()) {
    const Pos at = std::get<0>(queue.front());
    const bool walked = std::get<1>(queue.front());
    const Index count = std::get<2>(queue.front());
    if (!moves.open(at) || !seen.emplace(at, walked).second) continue;
    if (steps[at] < 0) steps[at] = count;
    bool caught = false;
    naive::for_each_link_from(map, at, [&](const Link& link, Pos to) {
      caught |= walked && link.forced && moves.open(to) && catches(link, to);
    });
    naive::for_each_link_from(map, at, [&](const Link& link, Pos to) {
      if (!caught || link.forced) queue.emplace_back(to, false, count + 1);
    });
    if (!caught) moves.steps_from(at, [&](Pos to) { queue.emplace_back(to, true, count + 1); });
  }
  return steps.values;
}

TEST(Conditions, AreTestedAgainstTheKeysInHand) {
  for_all_trials([](Trial& trial, Dice&) {
    const naive::Game& game = trial.game;
    const Map now = map_for_hand(game.map, game.have);
    EXPECT_EQ(numbers(regions(game.map, {game.connectivity, 1, trial.have()}).labels()),
              naive::regions(now, game.connectivity).labels.values);
    EXPECT_EQ(numbers(spread(game.map, {{}, {}, game.connectivity, trial.have()}).distance()),
              steps_obeying_links(now, game.connectivity, game.start, [](const Link&, Pos) { return true; }));
  });
}

// Repeats the flood fill with everything found so far. A link counts as forced only if it is certain to work.
std::vector<Index> spheres_at_best(const naive::Game& game) {
  Map map = game.map;
  detail::Marks& marks = detail::MapAccess::edit_marks(map);
  for (Door& door : marks.doors) {
    if (naive::needs_no_key(door)) door.keys = {"always"};
    door.unless.clear();
  }
  for (Link& link : marks.links) {
    if (!link.unless.empty()) link.needs.emplace_back("always");
    link.unless.clear();
  }
  const auto is_sure = [&](const Link& link, Pos to) {
    return link.needs.empty() && std::ranges::count(map.deadly(), to, &Deadly::at) == 0 &&
           std::ranges::none_of(map.doors(), [&](const Door& door) { return std::ranges::count(door.cells, to) > 0; });
  };
  std::vector<Index> spheres(map.rows() * map.cols(), -1);
  naive::Hand hand = game.have;
  hand.insert("always");
  naive::Names found;
  for (Index sphere = 0, round = 0, items = 0; round < 20; ++round) {
    naive::Table<Index> reached(map, -1);
    reached.values = steps_obeying_links(map_for_hand(map, hand, game.spend), game.connectivity, game.start, is_sure);
    const auto is_had = [&](auto mark) {
      mark.unless.clear();
      return naive::picked_up(map, mark, reached) && naive::works(mark, hand);
    };
    naive::Hand later = game.have;
    later.insert("always");
    const std::size_t names_before = found.size();
    const auto top_up = [&](const std::string& name) {
      if (!later.contains(name)) later.insert(name);
      found.insert(name);
    };
    for (const Switch& switch_ : map.switches()) {
      if (is_had(switch_)) std::ranges::for_each(switch_.toggles, top_up);
    }
    for (const bool again : {true, false}) {
      for (const Key& key : map.keys()) {
        if (key.again != again || !is_had(key)) continue;
        again ? top_up(key.name) : void(found.insert(*later.insert(key.name)));
      }
    }
    const Index items_before = std::exchange(items, std::ranges::count_if(map.items(), is_had));
    const std::vector<Index> before = spheres;
    for (std::size_t i = 0; i < spheres.size(); ++i)
      spheres[i] = spheres[i] < 0 && reached.values[i] >= 0 ? sphere : spheres[i];
    if (spheres != before || found.size() > names_before || items > items_before) ++sphere;
    hand = later;
  }
  return spheres;
}

TEST(Conditions, LeaveKeysAnUpperBound) {
  for_all_trials([](Trial& trial, Dice&) {
    naive::Game& game = trial.game;
    const Keys found = keys(game.map, {{}, game.connectivity, 1, trial.have(), trial.spend()});
    EXPECT_EQ(numbers(found.sphere()), spheres_at_best(game));
    game.is_about_return = true;
    game.collect.reset();
    std::set<Pos> visited;
    for (const auto& state : naive::Plays(game).all_states()) visited.insert(state.first.at);
    for (const Pos at : visited) EXPECT_GE(found.sphere().at(at), 0);
    EXPECT_TRUE(found.upper_bound() || found.cells() == std::ssize(visited));
  });
}

}  // namespace
}  // namespace gridreach
