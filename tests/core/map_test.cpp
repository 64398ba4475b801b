#include "core/random_maps.hpp"

namespace gridreach {
namespace {

TEST(Map, PacksBytesAndSidesAsSettingEachCellDoes) {
  for_all_cases([](const Case& c, Dice& dice) {
    naive::Table<std::uint8_t> bytes(c.map, 0), enter(c.map, 0), exit(c.map, 0);
    naive::for_each_cell(c.map, [&](Pos at) {
      bytes[at] = c.map.cell(at) == Cell::open ? static_cast<std::uint8_t>(1 + dice.below(255)) : 0;
      enter[at] = c.map.enter_sides(at);
      exit[at] = c.map.exit_sides(at);
    });
    const Map plain = Map::from_bytes(bytes.values, c.map.rows(), c.map.cols());
    const Map pipes = Map::from_sides(enter.values, exit.values, c.map.rows(), c.map.cols());
    naive::for_each_cell(c.map, [&](Pos at) {
      EXPECT_EQ(plain.cell(at), bytes[at] != 0 ? Cell::open : Cell::wall);
      EXPECT_EQ(pipes.cell(at), (enter[at] | exit[at]) != 0 ? Cell::open : Cell::void_);
      EXPECT_EQ(pipes.enter_sides(at), enter[at]);
      EXPECT_EQ(pipes.exit_sides(at), exit[at]);
    });
  });
}

TEST(Map, CopiesAndAnswersKeepTheirCells) {
  Map map(1, 3);
  const Map copy = map;
  const Breach answer = breach(map);
  map.set({0, 1}, Cell::wall);
  map.add_start({0, 0});
  EXPECT_EQ(copy.cell({0, 1}), Cell::open);
  EXPECT_TRUE(copy.starts().empty());
  EXPECT_TRUE(answer.top().empty());
}

TEST(Map, RefusesMisuse) {
  Map map(2, 2);
  EXPECT_THROW(Map(-1, 2), UsageError);
  EXPECT_THROW(map.set({2, 0}, Cell::wall), UsageError);
  EXPECT_THROW(map.add_key({"", {{0, 0}}}), UsageError);
  EXPECT_THROW(map.add_door({{"a"}, {}}), UsageError);
  EXPECT_THROW(map.set_sides({0, 0}, 16, 1), UsageError);
  EXPECT_THROW(map.set_one_way({0, 0}, north | east), UsageError);
  EXPECT_THROW(Map::from_bytes(std::vector<std::uint8_t>(3), 2, 2), UsageError);
  EXPECT_THROW((void)regions(map).labels().values<double>(), UsageError);
}

TEST(Map, RefusesASizeThatNoMemoryHolds) { EXPECT_THROW(Map(INT32_MAX, INT32_MAX), InputError); }

TEST(Answer, PrintsPast64Bits) { EXPECT_EQ(to_string(UInt128{1} << 100), "1267650600228229401496703205376"); }

}  // namespace
}  // namespace gridreach
