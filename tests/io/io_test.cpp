#include <gtest/gtest.h>

#include <fstream>

#include <array>
#include <cmath>

#include "gridreach/files.hpp"
#include "report/json_writer.hpp"

namespace gridreach {
namespace {

TEST(Parse, ReadsEverySymbolOfATextMap) {
  const Map map = parse("#@ !$\n*aA┌→\n");
  EXPECT_EQ(map.cell({1, 0}), Cell::wall);
  EXPECT_EQ(map.cell({0, 2}), Cell::open);
  EXPECT_EQ(map.starts(), (std::vector<Pos>{{0, 1}}));
  EXPECT_EQ(map.goals().at(0).at, (Pos{0, 3}));
  EXPECT_EQ(map.items().at(0).cells, (std::vector<Pos>{{0, 4}}));
  EXPECT_EQ(map.keys().at(0).name, "a");
  EXPECT_EQ(map.doors().at(0).keys, std::vector<std::string>{"a"});
  EXPECT_EQ(map.exit_sides({1, 3}), east | south);
  EXPECT_EQ(map.exit_sides({1, 4}), east);
  EXPECT_EQ(map.enter_sides({1, 4}), north | south | west);
}

TEST(Parse, TellsBadDataFromMisuse) {
  EXPECT_THROW(parse("#?#"), InputError);
  EXPECT_THROW(parse("01", {.open = "one"}), UsageError);
}

TEST(FromArray, ReadsNumbersOfAnyTypeWithTheOptionsOfAFile) {
  const std::vector<std::int16_t> cover{41, 42, -11, 43, 90, 41};
  EXPECT_EQ(regions(from_array(cover, 2, 3, {.open = "41..43"})).sizes(), (std::vector<Index>{0, 3, 1}));
  EXPECT_EQ(regions(from_array(cover, 2, 3, {.open = "<0"})).sizes(), (std::vector<Index>{0, 1}));
  EXPECT_EQ(regions(from_array(cover, 2, 3, {.values = Values::classes})).count(), 6);
  const std::array<float, 5> heights{0.25F, 2, 2, 2, NAN};
  const Map map = from_array(heights, 1, 5, {.open = ">=0.5", .radius = 1});
  EXPECT_EQ(map.cell({0, 1}), Cell::wall);
  EXPECT_EQ(map.cell({0, 3}), Cell::open);
  EXPECT_EQ(map.cell({0, 4}), Cell::void_);
  EXPECT_THROW(from_array(cover, 2, 2), UsageError);
  EXPECT_THROW(from_array(cover, 2, 3, {.band = 2}), UsageError);
}

TEST(LoadSources, NumbersThePointsByAFieldAndRefusesOneInAWall) {
  const std::filesystem::path file = std::filesystem::path(testing::TempDir()) / "gridreach-sources.csv";
  std::ofstream(file) << "row,col,town\n0,0,7\n0,3,4\n";
  const Map map = parse("....");
  const Cost found = cost(map, {.sources = load_sources(file, map, {.id = "town"})});
  EXPECT_EQ(found.nearest().at({0, 1}), 7);
  EXPECT_EQ(found.nearest().at({0, 2}), 4);
  EXPECT_THROW(load_sources(file, parse("...#")), InputError);
  std::filesystem::remove(file);
}

TEST(MeshSize, LeavesOutVoidsAndIsInTheUnitsOfTheMap) {
  const Map map = parse("ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nnodata_value 9\n1 1 0 1 9");
  EXPECT_EQ(regions(map).mesh_size(), (4 + 1) * 100 / 4.0);
  EXPECT_EQ(join(map).mesh_size(), 16 * 100 / 4.0);
}

TEST(Json, KeepsIntegersPast64BitsExact) {
  detail::JsonWriter json;
  json.object([&] { json.field("a\"\n", (UInt128{1} << 70) + 1); });
  EXPECT_EQ(std::move(json).take(), R"({"a\"\n": 1180591620717411303425})");
}

TEST(Report, RefusesToSaveAGridThatWasLeftOut) {
  EXPECT_THROW(Report(regions(Map(1, 1), {.labels = false})).save({"never.npy"}), UsageError);
}

}  // namespace
}  // namespace gridreach
