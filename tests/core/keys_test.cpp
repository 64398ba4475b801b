#include "core/random_maps.hpp"

namespace gridreach {
namespace {

using enum LockedDoor::Reason;

// Returns the doors at which the flood fill stopped. Each reason comes from a second flood fill with all doors open.
std::vector<std::pair<Pos, LockedDoor::Reason>> locked_doors(const Case& c, const std::vector<Pos>& sources,
                                                             const naive::Spheres& found) {
  const naive::Moves moves(c.map, c.connectivity);
  std::set<Pos> met(sources.begin(), sources.end());
  naive::for_each_cell(c.map, [&](Pos at) {
    if (found.sphere[at] >= 0) moves.from(at, [&](Pos to) { met.insert(to); });
  });
  const naive::Table<Index> forced = naive::spread(c.map, moves, sources);
  std::vector<std::pair<Pos, LockedDoor::Reason>> locked;
  for (const Door& door : c.map.doors()) {
    if (naive::opens(door, found.have) || std::ranges::none_of(door.cells, [&](Pos at) { return met.contains(at); })) {
      continue;
    }
    LockedDoor::Reason reason = missing;
    for (const Key& key : c.map.keys()) {
      if (naive::opens(door, {key.name}))
        reason = std::max(reason, naive::picked_up(c.map, key, forced) ? behind : sealed);
    }
    locked.emplace_back(door.cells.front(), reason);
  }
  std::ranges::stable_sort(locked, {}, [](const auto& entry) { return entry.first; });
  return locked;
}

// True if one of the door's keys is reachable when the doors in `locked.behind` are open.
bool key_is_behind(const Case& c, const std::vector<Pos>& sources, const naive::Names& have, const LockedDoor& locked) {
  Map forced = c.map;
  for (const Door& door : c.map.doors()) {
    if (naive::opens(door, have) || std::ranges::count(locked.behind, door.cells.front()) > 0) continue;
    for (const Pos at : door.cells) forced.set(at, Cell::void_);
  }
  const naive::Table<Index> reached = naive::spread(c.map, naive::Moves(forced, c.connectivity), sources);
  return std::ranges::any_of(c.map.keys(), [&](const Key& key) {
    return std::ranges::count(locked.keys, key.name) > 0 && naive::picked_up(c.map, key, reached);
  });
}

TEST(Keys, MatchFloodingAgainAndAgainOnAnyThreads) {
  const auto property = [](const Case& c, Dice& dice) {
    Sources sources{{dice.cell(c.map)}};
    if (naive::with_doors_shut(c.map, c.have).cell(sources.cells[0]) != Cell::open) sources = {.edge = true};
    const std::vector<Pos> cells = sources.edge ? naive::edge(c.map) : sources.cells;
    const naive::Spheres expected = naive::keys(c.map, c.connectivity, cells, c.have);

    const Keys found = keys(c.map, {sources, c.connectivity, c.threads, c.key_names()});
    EXPECT_EQ(numbers(found.sphere()), expected.sphere.values);
    ASSERT_EQ(found.spheres().size(), expected.spheres.size());
    for (std::size_t i = 0; i < expected.spheres.size(); ++i) {
      EXPECT_EQ(found.spheres()[i].cells, expected.spheres[i].cells);
      EXPECT_EQ(found.spheres()[i].keys, expected.spheres[i].keys);
      EXPECT_EQ(found.spheres()[i].items, expected.spheres[i].items);
    }
    std::vector<std::pair<Pos, LockedDoor::Reason>> locked;
    for (const LockedDoor& door : found.locked()) {
      locked.emplace_back(door.at, door.reason);
      EXPECT_EQ(key_is_behind(c, cells, expected.have, door), door.reason == behind);
    }
    EXPECT_EQ(locked, locked_doors(c, cells, expected));
  };
  for_all_cases(property, 12, 70);
}

TEST(Keys, SayWhyADoorStaysLocked) {
  const Keys found = keys(draw({"#ABC####", "#...####", "#@..DEc#", "######b#"}));
  ASSERT_EQ(found.locked().size(), 4U);
  EXPECT_EQ(found.locked()[0].reason, missing);
  EXPECT_EQ(found.locked()[2].reason, behind);
  EXPECT_EQ(found.locked()[2].behind, (std::vector<Pos>{{2, 4}, {2, 5}}));
  EXPECT_EQ(keys(draw({"@A#a"})).locked()[0].reason, sealed);
  EXPECT_EQ(keys(draw({"@Aa"})).locked()[0].behind, (std::vector<Pos>{{0, 1}}));
}

TEST(Keys, ChainWithoutLimit) {
  constexpr Index chain = 20'000;
  Map map(1, 2 * chain + 1);
  map.add_start({0, 0});
  for (Index i = 0; i < chain; ++i) {
    map.add_key({std::to_string(i), {{0, 2 * i}}});
    map.add_door({{std::to_string(i)}, {{0, 2 * i + 1}}});
  }
  const Keys found = keys(map);
  EXPECT_EQ(std::ssize(found.spheres()), chain + 1);
  EXPECT_EQ(found.cells(), map.cols());
}

TEST(Keys, AreAnUpperBoundWithSpentKeysOrOneWayMoves) {
  EXPECT_FALSE(keys(draw({"@aA"})).upper_bound());
  EXPECT_TRUE(keys(draw({"@aA"}), {.spend = {{"a"}}}).upper_bound());
  EXPECT_TRUE(keys(draw({"@>."})).upper_bound());
}

TEST(Keys, WarnOfANameThatTheMapLacks) {
  std::vector<std::string> warnings;
  const Listener listener([&](const std::string& sentence) { warnings.push_back(sentence); });
  EXPECT_EQ(keys(draw({"@A$"}), {.have = {{"a", "z"}}}).items(), 1);
  EXPECT_EQ(warnings,
            (std::vector<std::string>{
                "no key or door is named 'z', as in the option 'have', so that changes nothing; the names are a"}));
}

}  // namespace
}  // namespace gridreach
