#include "core/random_maps.hpp"

namespace gridreach {
namespace {

TEST(Regions, MatchTheFloodFillOnAnyThreads) {
  for_all_cases([](const Case& c, Dice&) {
    const naive::Labels expected = naive::regions(c.map, c.connectivity, c.have);
    const Regions found = regions(c.map, {c.connectivity, c.threads, c.key_names()});
    EXPECT_EQ(found.sizes(), expected.sizes);
    EXPECT_EQ(numbers(found.labels()), expected.labels.values);
  });
}

TEST(Regions, SummariseTheirSizes) {
  const Regions found = regions(draw({"..#.#...", "###.####"}));
  EXPECT_EQ(found.count(), 3);
  EXPECT_EQ(found.open_cells(), 7);
  EXPECT_EQ(to_string(found.sum_squares()), "17");
  EXPECT_EQ(found.largest_sizes(2), (std::vector<Index>{3, 2}));
  EXPECT_EQ(found.largest_sizes(9).size(), 3U);
  EXPECT_THROW((void)found.largest_sizes(-1), UsageError);
}

TEST(Regions, CountMoreThanSixteenBitsHold) {
  Map checkers(400, 400, Cell::wall);
  naive::for_each_cell(checkers,
                       [&](Pos at) { checkers.set(at, (at.row + at.col) % 2 == 0 ? Cell::open : Cell::wall); });
  EXPECT_EQ(regions(checkers, {.threads = 2}).labels().at({399, 399}), 80'000);
  EXPECT_EQ(regions(checkers, {.connectivity = 8}).count(), 1);
}

TEST(Regions, SplitAMapTooLargeForOneStripPerThread) {
  Map tall((1 << 19) + 5, 3);
  tall.set({7, 0}, Cell::wall);
  EXPECT_EQ(regions(tall, {.threads = 1}).sizes(), (std::vector<Index>{0, tall.rows() * 3 - 1}));
}

TEST(Regions, OfAnEmptyMapAreNone) {
  for (const Map& map : {Map(), Map(0, 5), Map(5, 0)}) {
    EXPECT_EQ(regions(map).count(), 0);
    EXPECT_EQ(regions(map).labels().rows(), map.rows());
    EXPECT_TRUE(breach(map).top().empty());
    EXPECT_EQ(spread(map, {.sources = Sources{.edge = true}}).reached(), 0);
    EXPECT_EQ(keys(map).cells(), 0);
  }
}

TEST(Regions, RefuseBadOptions) {
  EXPECT_THROW(regions(Map(1, 1), {.connectivity = 6}), UsageError);
  EXPECT_THROW(regions(Map(1, 1), {.threads = -1}), UsageError);
}

TEST(Regions, StopOnAllThreadsWhenTheListenerThrows) {
  const Listener cancel({}, [](const char*, double) { throw std::out_of_range("cancelled"); });
  EXPECT_THROW(regions(Map(1 << 22, 1), {.threads = 2}), std::out_of_range);
}

}  // namespace
}  // namespace gridreach
