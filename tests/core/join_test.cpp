#include <numeric>

#include "core/random_maps.hpp"
#include "naive/landscape.hpp"
#include "search/join/methods.hpp"

namespace gridreach {
namespace {

// A test case in which at most `most_walls` walls may be broken.
struct Job {
  Map shut;
  std::vector<Pos> walls;
  JoinOptions options;

  Job(const Case& c, Dice& dice, Index most_walls)
      : shut(naive::with_doors_shut(c.map, c.have)),
        options{.connectivity = c.connectivity, .threads = c.threads, .have = c.key_names()} {
    naive::for_each_cell(shut, [&](Pos at) {
      if (shut.cell(at) == Cell::wall) walls.push_back(at);
    });
    if (std::ssize(walls) > most_walls) {
      while (std::ssize(walls) > most_walls) walls.erase(walls.begin() + dice.below(std::ssize(walls)));
      options.allowed = Map(shut.rows(), shut.cols(), Cell::wall);
      for (const Pos at : walls) options.allowed->set(at, Cell::open);
    }
    if (dice.percent(30)) return;
    const double unit = dice.pick({1.0, 0.125});
    const Index least = dice.below(2);
    options.prices = Map(shut.rows(), shut.cols());
    naive::for_each_cell(
        shut, [&](Pos at) { options.prices->set_cost(at, unit * static_cast<double>(least + dice.below(6))); });
  }

  [[nodiscard]] double price_of(const std::vector<Pos>& some) const {
    return std::accumulate(some.begin(), some.end(), 0.0,
                           [&](double sum, Pos at) { return sum + (options.prices ? options.prices->cost(at) : 1); });
  }
  [[nodiscard]] naive::Outcome after(const std::vector<Pos>& some) const {
    return naive::after_breaking(shut, options.connectivity, some);
  }
  [[nodiscard]] bool allows(const std::vector<Pos>& some) const {
    return price_of(some) <= options.max_price.value_or(INFINITY) &&
           (!options.within || naive::fit_in_circle(some, *options.within));
  }

  void expect_consistent(const Join& plan) const {
    EXPECT_TRUE(std::ranges::includes(walls, plan.broken()));
    EXPECT_TRUE(allows(plan.broken()));
    EXPECT_EQ(plan.price(), price_of(plan.broken()));
    const naive::Outcome outcome = after(plan.broken());
    EXPECT_EQ(plan.count(), outcome.count);
    EXPECT_EQ(static_cast<Index>(plan.sum_squares()), outcome.sum_squares);
    EXPECT_EQ(static_cast<Index>(plan.gain()), outcome.sum_squares - after({}).sum_squares);
    if (!options.max_price) {
      EXPECT_EQ(outcome.regions_apart, after(walls).regions_apart);
    }
  }

  // Tries every subset of the walls. Returns the greatest gain or, with no price limit, the negated lowest price.
  [[nodiscard]] double best_of_every_set() const {
    const Index squares_before = after({}).sum_squares, fewest = after(walls).regions_apart;
    double best = -INFINITY;
    naive::for_each_subset(walls, [&](const std::vector<Pos>& some) {
      if (!options.max_price && -price_of(some) > best && after(some).regions_apart == fewest) best = -price_of(some);
      if (options.max_price && allows(some))
        best = std::max(best, static_cast<double>(after(some).sum_squares - squares_before));
    });
    return best;
  }
  [[nodiscard]] double objective_value(const Join& plan) const {
    return options.max_price ? static_cast<double>(plan.gain()) : -plan.price();
  }

  void choose_limits(Dice& dice) {
    if (dice.percent(30)) return;
    options.max_price = price_of(walls) * static_cast<double>(dice.below(9)) / 8;
    if (dice.percent(50)) options.within = dice.pick({0.0, 1.0, 1.5, 2.0, 2.5, std::sqrt(8.0), 3.0, 5.0});
  }
};

Case with_more_walls(Dice& dice, Index most_rows, Index most_cols) {
  Case c = random_case(dice, most_rows, most_cols);
  const Index share = dice.pick({0, 20, 50});
  naive::for_each_cell(c.map, [&](Pos at) {
    if (dice.percent(share)) c.map.set(at, Cell::wall);
  });
  return c;
}

TEST(Join, MatchesTryingEverySetOfWalls) {
  for_all_seeds([](Dice& dice) {
    const Case c = with_more_walls(dice, 5, 6);
    Job job(c, dice, 10);
    job.choose_limits(dice);
    const double best = job.best_of_every_set();
    const Join plan = join(c.map, job.options);
    job.expect_consistent(plan);
    EXPECT_TRUE(plan.optimal());
    EXPECT_EQ(job.objective_value(plan), best);

    job.options.budget = dice.pick({0, 10, 100, 1000});
    const Join low_budget = join(c.map, job.options);
    job.expect_consistent(low_budget);
    EXPECT_TRUE(job.objective_value(low_budget) == best || !low_budget.optimal());
  });
}

TEST(Join, GivesValidAndDeterministicPlansWithoutAProof) {
  Index unproved = 0;
  for_all_seeds([&](Dice& dice) {
    const Case c = with_more_walls(dice, 14, 20);
    Job job(c, dice, 200);
    job.choose_limits(dice);
    job.options.budget = dice.pick({0, 300, 3000});
    const Join plan = join(c.map, job.options);
    job.expect_consistent(plan);
    unproved += plan.optimal() ? 0 : 1;
    job.options.threads = 3;
    EXPECT_EQ(join(c.map, job.options).broken(), plan.broken());
  });
  EXPECT_GT(unproved, 0);
}

// A grid of walls with a few regions among them, none touching.
detail::WallGraph random_graph(Dice& dice) {
  const Index side = 3 + dice.below(6), most_price = dice.pick({1, 4, 50});
  std::vector<Index> cells(side * side), vertex(side * side);
  std::iota(cells.begin(), cells.end(), 0);
  Index regions = 0;
  const auto is_wall = [&](Index cell) {
    const bool wall = (cell / side + cell % side) % 2 == 1 || regions == 8 || (cell > 0 && dice.percent(70));
    if (!wall) ++regions;
    return wall;
  };
  std::vector<bool> walls(cells.size());
  std::transform(cells.begin(), cells.end(), walls.begin(), is_wall);
  std::ranges::stable_partition(cells, [&](Index cell) { return walls[cell]; });
  for (Index i = 0; i < std::ssize(cells); ++i) vertex[cells[i]] = i;
  detail::WallGraph graph{.walls = static_cast<detail::Vertex>(side * side - regions)};
  for (const Index cell : cells) {
    graph.sizes.push_back(1);
    graph.prices.push_back(walls[cell] ? static_cast<double>(1 + dice.below(most_price)) : 0);
    detail::Vertices around;
    for (const Index next :
         {cell - side, cell + side, cell % side > 0 ? cell - 1 : -1, cell % side < side - 1 ? cell + 1 : -1}) {
      if (next >= 0 && next < side * side) around.push_back(static_cast<detail::Vertex>(vertex[next]));
    }
    graph.neighbours.push_back(around);
  }
  return graph;
}

TEST(Join, FindsOneLeastPriceByBothExactMethods) {
  for_all_seeds([](Dice& dice) {
    const detail::WallGraph graph = random_graph(dice);
    if (graph.size() - graph.walls < 2) return;
    detail::Effort::Meter meter(INT64_MAX);
    detail::Vertices walls(graph.all_walls().begin(), graph.all_walls().end());
    EXPECT_TRUE(detail::prove_cheapest_tree(graph, walls, meter.all()));
    const detail::Vertices by_sets = detail::join_few_regions(graph, meter.all());
    EXPECT_EQ(graph.price_of(by_sets), graph.price_of(walls));
    detail::Parts parts;
    parts.find_open(graph, detail::fates_with(graph, by_sets));
    EXPECT_EQ(parts.count(), 1);
  });
}

TEST(Join, SeesAGapThatNoSingleWallCloses) {
  const Join plan = join(draw({"#.#", "...", "...", "###", "###", "...", "..."}), {.max_price = 2});
  EXPECT_EQ(to_string(plan.gain()), "140");
  EXPECT_EQ(plan.count(), 1);
  EXPECT_EQ(regions(plan.after()).count(), 1);
}

TEST(Join, AffordsPricesThatAddUpToTheLimitButForRounding) {
  Map prices(1, 5);
  for (Index col = 0; col < 5; ++col) prices.set_cost({0, col}, 0.1);
  const Join plan = join(draw({".###."}), {.max_price = 0.3, .prices = prices});
  EXPECT_EQ(plan.count(), 1);
  EXPECT_EQ(plan.price(), 0.3);
}

TEST(Join, RefusesInvalidOptions) {
  const Map map = draw({".#."});
  EXPECT_THROW((void)join(map, {.within = 2}), UsageError);
  EXPECT_THROW((void)join(map, {.max_price = -1}), UsageError);
  EXPECT_THROW((void)join(map, {.max_price = NAN}), UsageError);
  EXPECT_THROW((void)join(map, {.prices = map}), UsageError);
  EXPECT_THROW((void)join(map, {.allowed = Map(3, 1)}), InputError);
}

TEST(Breach, JudgesOnlyAllowedWallsAndAsBefore) {
  for_all_cases(
      [](const Case& c, Dice& dice) {
        const Job job(c, dice, 5);
        if (!job.options.allowed) return;
        const Breach all = breach(c.map, {c.connectivity, c.threads, c.key_names()});
        const Breach some = breach(c.map, {c.connectivity, c.threads, c.key_names(), true, job.options.allowed});
        naive::Table<Index> expected(c.map, 0);
        for (const Pos at : job.walls) expected[at] = all.joined().at(at);
        EXPECT_EQ(numbers(some.joined()), expected.values);
        EXPECT_EQ(some.allowed_walls(), 5);
        EXPECT_EQ(some.top(1)[0].joined, std::ranges::max(expected.values));
        for (const Wall& wall : some.top()) EXPECT_TRUE(std::ranges::binary_search(job.walls, wall.at));
      },
      10, 80);
}

}  // namespace
}  // namespace gridreach
