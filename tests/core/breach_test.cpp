#include "core/random_maps.hpp"

namespace gridreach {
namespace {

TEST(Breach, MatchesASetForEachWallOnAnyThreads) {
  for_all_cases([](const Case& c, Dice& dice) {
    const naive::Labels labels = naive::regions(c.map, c.connectivity, c.have);
    naive::Table<Index> joined(c.map, 0), gain(c.map, 0);
    std::map<std::set<Index>, Wall> by_regions;
    Index walls = 0;
    naive::for_each_wall(naive::with_doors_shut(c.map, c.have), c.connectivity, labels, [&](Pos at, const auto& set) {
      ++walls;
      std::vector<Index> sizes;
      joined[at] = 1;
      for (const Index label : set) {
        joined[at] += sizes.emplace_back(labels.sizes[label]);
        gain[at] -= sizes.back() * sizes.back();
      }
      gain[at] += joined[at] * joined[at];
      std::ranges::sort(sizes, std::greater<>());
      const Wall wall{at, joined[at], static_cast<UInt128>(gain[at]), sizes, -1};
      ++by_regions.try_emplace(set, wall).first->second.alternatives;
    });
    const Score score = dice.pick({Score::joined, Score::gain});
    const auto count = dice.pick<std::size_t>({0, 1, 3, 10, 1000});
    std::vector<Wall> best;
    best.reserve(by_regions.size());
    for (const auto& entry : by_regions) best.push_back(entry.second);
    std::ranges::stable_sort(best, std::greater<>(),
                             [&](const Wall& wall) { return score == Score::gain ? gain[wall.at] : wall.joined; });
    best.resize(std::min(best.size(), count));

    const Breach found = breach(c.map, {c.connectivity, c.threads, c.key_names()});
    EXPECT_EQ(found.walls(), walls);
    EXPECT_EQ(numbers(found.joined()), joined.values);
    EXPECT_EQ(numbers(found.gain()), gain.values);
    EXPECT_EQ(listed(found.top(static_cast<Index>(count), score)), listed(best));
  });
}

TEST(Breach, IsWhatBreakingTheWallWouldDo) {
  const auto property = [](const Case& c, Dice& dice) {
    const Breach found = breach(c.map, {c.connectivity, 1, c.key_names()});
    const Pos at = dice.cell(c.map);
    if (naive::with_doors_shut(c.map, c.have).cell(at) != Cell::wall) {
      EXPECT_EQ(found.joined().at(at), 0);
      return;
    }
    Map broken = c.map;
    broken.set(at, Cell::open);
    const Regions before = regions(c.map, {c.connectivity, 1, c.key_names()});
    const Regions after = regions(broken, {c.connectivity, 1, c.key_names()});
    EXPECT_EQ(found.joined().at(at), after.sizes()[after.labels().at(at)]);
    EXPECT_EQ(found.gain().at(at), static_cast<Index>(after.sum_squares() - before.sum_squares()));
  };
  for_all_cases(property, 8, 8);
}

TEST(Breach, CountsARegionOnSeveralSidesOnce) {
  EXPECT_EQ(listed(breach(draw({"...", ".#.", "..."})).top()), (std::vector<Listed>{{{1, 1}, 9, 17, {8}, 0}}));
}

}  // namespace
}  // namespace gridreach
