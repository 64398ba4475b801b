// Blocks, plates, holes, deadly cells and ice: check, route and keys against a search of every state.
#include <numeric>

#include "base/assignment.hpp"
#include "core/random_levels.hpp"
#include "core/verdict_tally.hpp"
#include "map/answer_access.hpp"
#include "play/check/solver.hpp"
#include "questions/variants.hpp"

namespace gridreach {
namespace {

// The places of the blocks must be those that the answer's block moves lead to.
bool has_blocks_of(const Map& map, std::span<const BlockMove> moves, const naive::Moment& end) {
  std::multiset<Pos> standing, sunk;
  for (const Block& block : map.blocks()) standing.insert(block.at);
  for (const BlockMove& move : moves) {
    std::multiset<Pos>& from =
        move.kind == BlockMove::Kind::reset && sunk.contains(move.from) && !standing.contains(move.from) ? sunk
                                                                                                         : standing;
    if (!from.contains(move.from)) return false;
    from.erase(from.find(move.from));
    (move.kind == BlockMove::Kind::sink ? sunk : standing).insert(move.to);
  }
  return standing == end.blocks.standing();
}

void expect_win(const naive::Game& game, std::span<const Pos> path, std::span<const Flip> flips,
                std::span<const BlockMove> block_moves) {
  const naive::Plays plays(game);
  EXPECT_TRUE(std::ranges::any_of(plays.replay(path, flips), [&](const naive::Moment& end) {
    return plays.won(end) && has_blocks_of(game.map, block_moves, end);
  }));
}

// The player can still win before the last flip or move, which may be a slide, and cannot after it.
bool is_trap(const naive::Plays& plays, const std::map<naive::Moment, bool>& can_win, const Trap& trap) {
  const std::span path(trap.path);
  const auto is_lost = [&](const naive::Moment& end) {
    return end.at == path.back() && !end.slide && !can_win.at(end);
  };
  if (!trap.flips.empty() && trap.flips.back().step == trap.losing_step) {
    return std::ranges::any_of(
        plays.replay(path, std::span(trap.flips).first(trap.flips.size() - 1)), [&](const auto& before) {
          return can_win.at(before) && std::ranges::any_of(plays.after_a_flip(before, trap.flips.back().at), is_lost);
        });
  }
  const std::function<bool(const naive::Moment&, std::size_t)> slides_to_loss = [&](const naive::Moment& now,
                                                                                    std::size_t next) {
    return std::ranges::any_of(plays.after_a_move(now), [&](const naive::Moment& after) {
      return next + 1 == path.size() ? is_lost(after)
                                     : after.at == path[next] && after.slide && slides_to_loss(after, next + 1);
    });
  };
  for (std::size_t cells = 1; cells <= path.size(); ++cells) {
    for (const naive::Moment& before : plays.replay(path.first(cells), trap.flips)) {
      const bool takes_broken_link =
          cells == path.size() && std::ranges::any_of(plays.after_a_move(before), &naive::Moment::is_stranded);
      if (!before.slide && can_win.at(before) &&
          (takes_broken_link || (cells < path.size() && slides_to_loss(before, cells))))
        return true;
    }
  }
  return false;
}

// Without the brief tries, these small levels go through the searches that large ones need.
Verdict expect_check(const Trial& trial) {
  const naive::Game& game = trial.game;
  const naive::Plays plays(game);
  const std::map<naive::Moment, bool> can_win = plays.all_states();
  Verdict verdict = std::ranges::all_of(can_win, [](const auto& state) { return state.second; }) ? Verdict::always
                                                                                                 : Verdict::softlock;
  if (!can_win.at(plays.first())) verdict = Verdict::never;
  CheckOptions options{trial.objective, game.connectivity, 1, trial.have(), trial.spend()};
  options.can_return = game.is_about_return;
  for (const bool brief_tries : {true, false}) {
    const Check found = detail::check_with(game.map, options, {.brief_tries = brief_tries});
    EXPECT_EQ(found.verdict(), verdict);
    EXPECT_EQ(found.reason().empty(), verdict == Verdict::always);
    EXPECT_EQ(found.walkthrough().has_value(), verdict != Verdict::never && !game.is_about_return);
    if (found.walkthrough())
      expect_win(game, found.path(), detail::AnswerAccess::flips(found), detail::AnswerAccess::block_moves(found));
    EXPECT_EQ(found.trap() && is_trap(plays, can_win, *found.trap()), verdict == Verdict::softlock);
    for (const Stranded& place : found.stranded().value_or(std::vector<Stranded>())) {
      const auto is_lost = [&](const naive::Moment& end) {
        return !can_win.at(end) || std::ranges::any_of(plays.after_a_move(end), &naive::Moment::is_stranded);
      };
      EXPECT_TRUE(std::ranges::any_of(plays.replay(place.path, place.flips), is_lost));
    }
  }
  options.winnable = !game.is_about_return;
  if (options.winnable) {
    EXPECT_EQ(check(game.map, options).verdict(), verdict == Verdict::never ? Verdict::never : Verdict::winnable);
  }
  return verdict;
}

void expect_routes(const Trial& trial) {
  const naive::Game& game = trial.game;
  const naive::Plays plays(game);
  const Index steps = plays.shortest_win(plays.first()).first;
  for (const By by : {By::steps, By::cost, By::moves, By::pushes}) {
    const Route found = route(game.map, {.objective = trial.objective,
                                         .connectivity = game.connectivity,
                                         .have = trial.have(),
                                         .spend = trial.spend(),
                                         .by = by,
                                         .corners = game.corners});
    ASSERT_EQ(found.status(), steps >= 0 ? Route::Status::found : Route::Status::none);
    if (steps < 0) continue;
    expect_win(game, found.path(), found.flips(), found.block_moves());
    if (by == By::steps) {
      EXPECT_EQ(found.steps(), steps);
    } else if (by == By::cost) {
      EXPECT_NEAR(*found.cost(), plays.cheapest_win(), 1e-9 * *found.cost());
    } else {
      EXPECT_EQ(by == By::moves ? found.moves() : found.pushes(), plays.fewest(by));
      EXPECT_EQ(plays.fewest(by, found.path()), plays.fewest(by));
    }
  }
}

TEST(Motion, CheckMatchesASearchOverEveryState) {
  Tally tally;
  for_all_moving_trials([&](Trial& trial, Dice&) { tally.add(expect_check(trial)); });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

TEST(Motion, CheckMatchesItOnTheWayBack) {
  Tally tally;
  for_all_moving_trials([&](Trial& trial, Dice&) {
    trial.objective = {};
    trial.game.is_about_return = true;
    trial.game.collect.reset();
    tally.add(expect_check(trial));
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock});
}

TEST(Motion, CheckMatchesItWithBrokenLinks) {
  for_all_moving_trials([&](Trial& trial, Dice& dice) {
    naive::Game& game = trial.game;
    const Link link{.from = dice.cell(game.map), .forced = dice.percent(60)};
    Trial broken = trial;
    detail::add_dead_end(broken.game.map, link, {"it leads nowhere"});
    game.broken = {link};
    CheckOptions options{trial.objective, game.connectivity, 1, trial.have(), trial.spend()};
    for (const bool brief_tries : {true, false})
      EXPECT_EQ(detail::check_with(broken.game.map, options, {.brief_tries = brief_tries}).verdict(),
                naive::Plays(game).verdict());
  });
}

TEST(Motion, RouteMatchesIt) {
  for_all_moving_trials([&](Trial& trial, Dice& dice) {
    if (detail::has_motion(trial.game.map) && detail::closed_steps(trial.game.map).empty())
      trial.game.corners = dice.pick({Corners::any, Corners::one, Corners::none});
    if (dice.percent(30)) add_costs(dice, trial.game.map, true);
    expect_routes(trial);
  });
}

TEST(Motion, MatchesItOnDungeons) {
  Tally tally;
  for_all_seeds([&](Dice& dice) {
    const Trial trial = random_block_dungeon(dice);
    tally.add(expect_check(trial));
    expect_routes(trial);
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

TEST(Motion, MatchesItOnWorldsWithResets) {
  Tally tally;
  for_all_seeds([&](Dice& dice) { tally.add(expect_check(random_world_with_resets(dice))); });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

TEST(Motion, MatchesItOnSokoban) {
  Tally tally;
  for_all_seeds([&](Dice& dice) {
    const Trial trial = dice.percent(25) ? random_sokoban_on_a_corridor(dice) : random_sokoban(dice);
    const Index pushes = naive::Plays(trial.game).fewest(By::pushes);
    EXPECT_EQ(route(trial.game.map, {.objective = trial.objective, .by = By::pushes}).pushes().value_or(-1), pushes);
    const Check found = detail::check_with(trial.game.map, {.objective = trial.objective}, {.brief_tries = false});
    EXPECT_EQ(found.verdict() == Verdict::never, pushes < 0);
    tally.add(found.verdict());
  });
  tally.expect_enough_of({Verdict::softlock, Verdict::never});
}

TEST(Motion, KeysReachesAllThatAnyPlayDoes) {
  for_all_moving_trials([&](Trial& trial, Dice&) {
    naive::Game& game = trial.game;
    game.is_about_return = true;  // so that play never ends
    const Keys found =
        keys(game.map, {.connectivity = game.connectivity, .have = trial.have(), .spend = trial.spend()});
    for (const auto& state : naive::Plays(game).all_states()) ASSERT_GE(found.sphere().at(state.first.at), 0);
  });
}

TEST(Motion, OtherQuestionsSeeFloorAndVoid) {
  for_all_moving_trials([&](Trial& trial, Dice&) {
    Map seen = trial.game.map;
    detail::Marks& marks = detail::MapAccess::edit_marks(seen);
    for (const Hole& hole : std::exchange(marks.holes, {})) seen.set(hole.at, Cell::void_);
    for (const Deadly& deadly : std::exchange(marks.deadly, {})) seen.set(deadly.at, Cell::void_);
    marks.blocks.clear();
    marks.plates.clear();
    detail::MapAccess::edit_terrain(seen).ice = {};
    EXPECT_EQ(numbers(regions(trial.game.map).labels()), numbers(regions(seen).labels()));
    EXPECT_EQ(numbers(breach(trial.game.map).joined()), numbers(breach(seen).joined()));
    EXPECT_EQ(numbers(spread(trial.game.map).distance()), numbers(spread(seen).distance()));
  });
}

TEST(Assignment, MatchesEveryPermutation) {
  for_all_seeds([](Dice& dice) {
    const Index tasks = dice.below(6), workers = tasks + dice.below(3);
    std::vector<std::int64_t> costs(tasks * workers);
    const Index most = dice.pick({2, 10, 1000});
    for (std::int64_t& cost : costs) cost = dice.below(most);
    std::vector<Index> order(workers);
    std::iota(order.begin(), order.end(), 0);
    std::int64_t least = INT64_MAX;
    do {
      std::int64_t sum = 0;
      for (Index task = 0; task < tasks; ++task) sum += costs[order[task] * tasks + task];
      least = std::min(least, sum);
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(detail::cheapest_assignment(costs, tasks), least);
  });
}

}  // namespace
}  // namespace gridreach
