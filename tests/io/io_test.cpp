#include <gtest/gtest.h>

#include "gridreach/files.hpp"
#include "report/json_writer.hpp"

namespace gridreach {
namespace {

TEST(Parse, ReadsEverySymbolOfATextMap) {
  const Map map = parse("#@ !$\n*aA┌→\n");
  EXPECT_EQ(map.cell({1, 0}), Cell::wall);
  EXPECT_EQ(map.cell({0, 2}), Cell::open);
  EXPECT_EQ(map.starts(), (std::vector<Pos>{{0, 1}}));
  EXPECT_EQ(map.goals(), (std::vector<Pos>{{0, 3}}));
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
