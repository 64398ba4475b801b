#include <numeric>
#include <set>

#include "core/random_maps.hpp"
#include "naive/costs.hpp"

namespace gridreach {
namespace {

// A map whose moves all go both ways, with patches that may overlap, and one full naive search from each patch.
struct NetworkCase {
  NetworkCase(const Case& c, Dice& dice, bool has_exact_sums) : map(c.map.rows(), c.map.cols()) {
    naive::for_each_cell(map, [&](Pos at) { map.set(at, c.map.cell(at)); });
    add_costs(dice, map, has_exact_sums);
    for (Index i = dice.pick({0, 0, 0, 3}); i > 0; --i) {
      const Pos from = dice.cell(map), to = dice.cell(map);
      if (from != to && map.cell(from) == Cell::open && map.cell(to) == Cell::open) map.add_link({from, to});
    }
    options = {.sources = Sources(),
               .connectivity = has_exact_sums ? 4 : c.connectivity,
               .corners = dice.pick({Corners::any, Corners::any, Corners::one, Corners::none}),
               .threads = c.threads};
    twin.emplace(map, options.connectivity.value(), options.corners.value());
    for (Index i = dice.pick({2, 5, 14}); i > 0; --i) add_patch(dice, static_cast<std::int32_t>(1 + dice.below(30)));
    for (const auto& [number, cells] : patches) costs.emplace(number, twin->least_costs(cells));
  }

  void add_patch(Dice& dice, std::int32_t number) {
    const Pos corner = dice.cell(map);
    for (Index i = dice.pick({1, 1, 9}); i > 0; --i) {
      const Pos at{corner.row + dice.below(3), corner.col + dice.below(3)};
      if (!map.contains(at) || !twin->open(at)) continue;
      patches[number].push_back(at);
      options.sources->cells.push_back(at);
      options.sources->numbers.push_back(number);
    }
  }

  [[nodiscard]] double between(std::int32_t from, std::int32_t to) const {
    double least = HUGE_VAL;
    for (const Pos at : patches.at(to)) least = std::min(least, costs.at(from)[at]);
    return least;
  }

  // The cost of a minimum spanning forest of all pairs, by Prim's algorithm.
  [[nodiscard]] double cost_of_forest() const {
    std::map<std::int32_t, double> outside;
    for (const auto& patch : patches) outside[patch.first] = HUGE_VAL;
    double total = 0;
    while (!outside.empty()) {
      const auto [number, cost] = *std::ranges::min_element(outside, {}, [](const auto& one) { return one.second; });
      outside.erase(number);
      total += cost < HUGE_VAL ? cost : 0;
      for (auto& [other, least] : outside) least = std::min(least, between(number, other));
    }
    return total;
  }

  Map map;
  NetworkOptions options;
  std::optional<naive::CostGraph> twin;
  std::map<std::int32_t, std::vector<Pos>> patches;
  std::map<std::int32_t, naive::Table<double>> costs;
};

using NumberPairs = std::set<std::pair<std::int32_t, std::int32_t>>;

NumberPairs pairs_of(const Network& found) {
  NumberPairs pairs;
  for (const PatchLink& link : found.links()) pairs.emplace(link.from, link.to);
  return pairs;
}

void expect_cheapest_routes(const NetworkCase& c, const Network& found) {
  double forest = 0;
  for (Index i = 0; i < std::ssize(found.links()); ++i) {
    const PatchLink& link = found.links()[i];
    const std::vector<Pos> path = found.path(i);
    const auto times_in = [&](std::int32_t number) {
      return std::ranges::count_if(path, [&](Pos at) { return std::ranges::count(c.patches.at(number), at) > 0; });
    };
    ASSERT_NEAR(link.cost, c.between(link.from, link.to), 1e-12 * link.cost);
    ASSERT_NEAR(c.twin->cost_along(path), link.cost, 1e-12 * link.cost);
    EXPECT_GT(std::ranges::count(c.patches.at(link.from), path.front()), 0);
    EXPECT_GT(std::ranges::count(c.patches.at(link.to), path.back()), 0);
    EXPECT_EQ(times_in(link.from) + times_in(link.to), 2);
    EXPECT_EQ(std::set(path.begin(), path.end()).size(), path.size());
    forest += link.in_tree ? link.cost : 0;
  }
  EXPECT_NEAR(forest, c.cost_of_forest(), 1e-12 * forest);
}

void expect_corridors(const NetworkCase& c, const Network& found) {
  std::vector<double> costs;
  for (const PatchLink& link : found.links()) costs.push_back(c.between(link.from, link.to));
  const double most = c.options.max_extra.value_or(HUGE_VAL);
  Index wrong = 0;
  naive::for_each_cell(c.map, [&](Pos at) {
    double least = HUGE_VAL, rounding = 0;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const double through = c.costs.at(found.links()[i].from)[at] + c.costs.at(found.links()[i].to)[at];
      least = std::min(least, through - costs[i]);
      if (through < HUGE_VAL) rounding = std::max(rounding, 1e-12 * through);
    }
    const double extra = found.corridors().values<double>()[at.row * c.map.cols() + at.col];
    const bool is_right =
        extra == HUGE_VAL ? least >= most - rounding : std::abs(extra - least) <= rounding && extra <= most;
    wrong += is_right ? 0 : 1;
  });
  EXPECT_EQ(wrong, 0);
}

void expect_same_as_full_searches(const Case& plain, Dice& dice) {
  NetworkCase c(plain, dice, false);
  if (c.patches.empty()) return;
  c.options.links = dice.pick({Links::neighbours, Links::neighbours, Links::tree, Links::all});
  if (dice.percent(60)) c.options.max_extra = dice.pick({0.0, 2.5, 30.0});
  const Network found = network(c.map, c.options);
  expect_cheapest_routes(c, found);
  expect_corridors(c, found);
  NumberPairs connected;
  for (const std::int32_t from : found.numbers()) {
    for (const std::int32_t to : found.numbers()) {
      if (from < to && c.between(from, to) < HUGE_VAL) connected.emplace(from, to);
    }
  }
  EXPECT_EQ(found.numbers().size(), c.patches.size());
  EXPECT_TRUE(c.options.links != Links::all || pairs_of(found) == connected);
  EXPECT_TRUE(c.options.links != Links::tree || std::ranges::all_of(found.links(), &PatchLink::in_tree));
}

TEST(Network, MatchesOneFullSearchFromEachSource) { for_all_cases(expect_same_as_full_searches, 40, 70); }

TEST(Network, MatchesItOnMapsOfManyTiles) {
  for (int seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expect_same_as_full_searches(seed % 2 == 0 ? random_case(dice, 260, 260) : Case{Map(150, 220), 8, 2, {}}, dice);
  }
}

TEST(Network, LinksTheZonesThatTouch) {
  const auto property = [](const Case& plain, Dice& dice) {
    const NetworkCase c(plain, dice, true);
    if (c.patches.empty()) return;
    const auto zone_of = [&](Pos at) {
      const auto nearest = std::ranges::min_element(c.costs, {}, [&](const auto& one) { return one.second[at]; });
      return nearest->second[at] < HUGE_VAL ? nearest->first : 0;
    };
    NumberPairs expected;
    naive::for_each_cell(c.map, [&](Pos at) {
      if (zone_of(at) == 0) return;
      c.twin->from({at, false}, [&](const naive::CostGraph::State& to, double /*cost*/) {
        if (zone_of(at) < zone_of(to.first)) expected.emplace(zone_of(at), zone_of(to.first));
      });
    });
    for (const auto& [number, cells] : c.patches) {
      for (const Pos at : cells) zone_of(at) != number ? (void)expected.emplace(zone_of(at), number) : void();
    }
    EXPECT_EQ(pairs_of(network(c.map, c.options)), expected);
  };
  for_all_cases(property, 24, 40);
}

TEST(Network, IsTheSameOnAnyNumberOfThreads) {
  Dice dice(1);
  Map map(300, 300);
  NetworkOptions options{.sources = Sources(), .max_extra = 4, .connectivity = 8, .threads = 1};
  for (int i = 0; i < 80; ++i) options.sources->cells.push_back(dice.cell(map));
  naive::for_each_cell(map, [&](Pos at) { map.set_cost(at, static_cast<double>(1 + dice.below(2))); });
  const Network one = network(map, options);
  options.threads = 3;
  const Network three = network(map, options);
  ASSERT_EQ(pairs_of(one), pairs_of(three));
  for (Index i = 0; i < std::ssize(one.links()); ++i) EXPECT_EQ(one.path(i), three.path(i));
  EXPECT_TRUE(std::ranges::equal(one.matrix().values<double>(), three.matrix().values<double>()));
  EXPECT_TRUE(std::ranges::equal(one.corridors().values<double>(), three.corridors().values<double>()));
}

TEST(Network, HasCorridorsBetweenPiecesThatNoLinkJoins) {
  Map map(120, 9);
  for (Index col = 0; col < 9; ++col) map.set({10, col}, Cell::wall);
  const Network found = network(map, {.sources = Sources{{{2, 1}, {12, 1}, {2, 3}, {12, 3}}, false, {1, 1, 2, 2}}});
  EXPECT_EQ(found.corridors().at({119, 2}), 2 * (119 - 12));
}

TEST(Network, RefusesWhatItCannotAnswer) {
  EXPECT_THROW(network(draw({"@>@"})), InputError);
  EXPECT_THROW(network(draw({"@.@"}), {.max_extra = -1}), UsageError);
  EXPECT_THROW((void)network(draw({"@#@"})).path(0), UsageError);
}

}  // namespace
}  // namespace gridreach
