#include "base/allowance.hpp"
#include "core/random_levels.hpp"
#include "core/verdict_tally.hpp"
#include "map/answer_access.hpp"
#include "map/marks.hpp"
#include "play/check/solver.hpp"
#include "questions/variants.hpp"

namespace gridreach {
namespace {

std::vector<Pos> walls_that_win(const naive::Game& game) {
  std::vector<Pos> walls;
  naive::for_each_cell(game.map, [&](Pos at) {
    if (game.map.cell(at) != Cell::wall) return;
    naive::Game changed = game;
    changed.map.set(at, Cell::open);
    if (naive::Plays(changed).can_be_won()) walls.push_back(at);
  });
  return walls;
}

// Each action must happen, in order, along the winning path. Each key that opens a door must be held at that time.
void expect_walkthrough(const naive::Game& game, const Check& found) {
  naive::Hand hand = game.have;
  auto step = found.path().begin();
  for (const Action& action : *found.walkthrough()) {
    const auto happens_at = [&](Pos at) {
      const auto is_it = [&](const auto& mark) {
        return std::ranges::count(mark.cells, action.at) > 0 && naive::picks_up(game.map, mark, at);
      };
      if (action.kind == Action::Kind::flip) return std::ranges::any_of(game.map.switches(), is_it);
      if (action.kind == Action::Kind::open) return at == action.at;
      return std::ranges::any_of(game.map.keys(), [&](const Key& key) { return key.name == action.key && is_it(key); });
    };
    step = std::find_if(step, found.path().end(), happens_at);
    ASSERT_NE(step, found.path().end());
    for (std::size_t i = 0; action.kind != Action::Kind::open && i < action.key.size(); i += 2)
      hand.insert({action.key[i]});
    if (action.kind != Action::Kind::open) continue;
    ASSERT_TRUE(hand.contains(action.key));
    if (game.spend.contains(action.key)) hand.erase(hand.find(action.key));
  }
}

// The last move or flip of the trap must lose the game, and no earlier one may.
void expect_trap(const naive::Plays& plays, const Trap& trap) {
  ASSERT_EQ(trap.losing_step + 1, std::ssize(trap.path));
  const bool by_flip = !trap.flips.empty() && trap.flips.back().step == trap.losing_step;
  bool loses = false;
  for (const naive::Moment& before : plays.replay(std::span(trap.path).first(trap.path.size() - (by_flip ? 0 : 1)),
                                                  std::span(trap.flips).first(trap.flips.size() - (by_flip ? 1 : 0)))) {
    for (const naive::Moment& end :
         by_flip ? plays.after_a_flip(before, trap.flips.back().at) : plays.after_a_move(before)) {
      loses = loses || (end.at == trap.path.back() && plays.can_win_from(before) && !plays.can_win_from(end));
    }
  }
  EXPECT_TRUE(loses);
}

void expect_skips(naive::Game game, const Check& found) {
  std::map<std::string, std::vector<Pos>> skips;
  std::vector<std::string> needed;
  for (const char* name : {"a", "b", "c"}) {
    game.useless = name;
    if (!naive::Plays(game).can_be_won()) skips[needed.emplace_back(name)] = walls_that_win(game);
  }
  EXPECT_EQ(found.needed_keys(), needed);
  EXPECT_EQ(found.skips(), skips);
}

constexpr detail::SolverMethods no_brief_tries{.brief_tries = false};

Check check_trial(const Trial& trial, const detail::SolverMethods& methods = {}) {
  CheckOptions options{trial.objective, trial.game.connectivity, 1, trial.have(), trial.spend()};
  options.can_return = trial.game.is_about_return;
  return detail::check_with(trial.game.map, options, methods);
}

Verdict expect_verdict_and_plays(const naive::Game& game, const Check& found) {
  const naive::Plays plays(game);
  const Verdict verdict = plays.verdict();
  EXPECT_EQ(found.verdict(), verdict);
  EXPECT_EQ(found.walkthrough().has_value(), verdict != Verdict::never && !game.is_about_return);
  EXPECT_EQ(found.trap().has_value(), verdict == Verdict::softlock);
  if (found.trap()) expect_trap(plays, *found.trap());
  if (found.walkthrough()) {
    const std::set<naive::Moment> ends = plays.replay(found.path(), detail::AnswerAccess::flips(found));
    EXPECT_TRUE(std::ranges::any_of(ends, [&](const naive::Moment& end) { return plays.won(end); }));
    expect_walkthrough(game, found);
  }
  return verdict;
}

detail::SolverMethods random_methods(Dice& dice) {
  return {{dice.percent(75), dice.percent(60), dice.percent(60)}, dice.percent(40), dice.percent(25), dice.percent(70)};
}

void expect_checks_match(bool with_some_traits) {
  Tally tally;
  for_all_trials([&](Trial& trial, Dice& dice) {
    const Check found = check_trial(trial, with_some_traits ? random_methods(dice) : detail::SolverMethods());
    const Verdict verdict = expect_verdict_and_plays(trial.game, found);
    tally.add(verdict);
    const bool never = verdict == Verdict::never;
    const bool lists = trial.game.collect != Collect::keys;
    EXPECT_EQ(found.repairs(), never && lists ? std::optional(walls_that_win(trial.game)) : std::nullopt);
    ASSERT_EQ(found.skips().has_value(), !never && lists);
    if (found.skips()) expect_skips(trial.game, found);
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

TEST(Check, MatchesASearchOverEveryState) { expect_checks_match(false); }

TEST(Check, MatchesItByEverySearchThatTheTraitsAllow) { expect_checks_match(true); }

// Turns off the brief first search, which would decide levels as small as these.
TEST(Check, MatchesItByItsProofsAndCarelessPlays) {
  for_all_trials(
      [&](Trial& trial, Dice&) { expect_verdict_and_plays(trial.game, check_trial(trial, no_brief_tries)); });
}

TEST(Check, MatchesItOnDungeons) {
  Tally tally;
  for_all_seeds([&](Dice& dice) {
    for (const bool has_one_name : {true, false, false}) {
      const Trial trial = random_dungeon(dice, has_one_name);
      tally.add(expect_verdict_and_plays(trial.game, check_trial(trial, no_brief_tries)));
    }
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

// From the end of each losing step, some listed place must be reachable with all doors open.
void expect_stranded(const naive::Game& game, const std::vector<Stranded>& places) {
  const naive::Plays plays(game);
  const std::map<naive::Moment, bool> can_return = plays.all_states();
  std::vector<Pos> cells;
  for (const auto& [at, path, flips, block_moves] : places) {
    EXPECT_EQ(path.back(), at);
    EXPECT_TRUE(
        std::ranges::any_of(plays.replay(path, flips), [&](const naive::Moment& end) { return !can_return.at(end); }));
    cells.push_back(at);
  }
  const naive::Moves moves(game.map, game.connectivity);
  std::set<Pos> landings;
  for (const auto& [now, is_safe] : can_return) {
    for (const naive::Moment& next : plays.after(now)) {
      if (is_safe && !can_return.at(next)) landings.insert(next.at);
    }
  }
  for (const Pos landing : landings) {
    const naive::Table<Index> steps = naive::spread(game.map, moves, {landing});
    EXPECT_TRUE(std::ranges::any_of(cells, [&](Pos at) { return steps[at] >= 0; }));
  }
  EXPECT_EQ(std::set(cells.begin(), cells.end()).size(), cells.size());
}

TEST(Check, MatchesItOnTheWayBackToTheStart) {
  Tally tally;
  for_all_trials([&](Trial& trial, Dice& dice) {
    if (dice.percent(20)) trial = random_dungeon(dice, false);
    const detail::SolverMethods methods = random_methods(dice);
    trial.game.is_about_return = true;
    trial.game.collect.reset();
    trial.objective = {trial.objective.start};
    const Check found = check_trial(trial, methods);
    tally.add(expect_verdict_and_plays(trial.game, found));
    expect_stranded(trial.game, found.stranded().value());
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock});
}

// Returns the map for the engine, with dead-end links added. The naive twin gets the same links in separate lists.
Map with_links_to_nowhere(naive::Game& game, Dice& dice, bool are_cut) {
  Map map = game.map;
  for (Index count = 1 + dice.below(2); count > 0; --count) {
    Link link{{dice.below(map.rows()), dice.below(map.cols())}, {}, true};
    // Nothing else happens on the cell of a link that is cut, so its condition is the same before and after the step.
    const auto ends_there = [&](const Link& other) { return other.from == link.from || other.to == link.from; };
    const auto is_picked_up = [&](const auto& mark) { return naive::picks_up(map, mark, link.from); };
    const bool is_taken =
        std::ranges::any_of(map.links(), ends_there) || link.from == game.start ||
        std::ranges::count(game.goals, link.from, &Goal::at) > 0 || std::ranges::any_of(map.keys(), is_picked_up) ||
        std::ranges::any_of(map.items(), is_picked_up) || std::ranges::any_of(map.switches(), is_picked_up) ||
        std::ranges::any_of(map.doors(),
                            [&](const Door& door) { return std::ranges::count(door.cells, link.from) > 0; });
    if (map.cell(link.from) != Cell::open || (are_cut && is_taken)) continue;
    link.forced = are_cut || dice.percent(60);
    if (dice.percent(30)) (dice.percent(50) ? link.needs : link.unless).emplace_back("a");
    (are_cut ? game.cut : game.broken).push_back(link);
    detail::add_dead_end(map, link, {"it leads nowhere", are_cut});
  }
  return map;
}

TEST(Check, MatchesItWithLinksThatAreBrokenOrCut) {
  Tally tally;
  for_all_trials([&](Trial& trial, Dice& dice) {
    if (dice.percent(30)) trial = random_dungeon(dice, false);
    const detail::SolverMethods methods = random_methods(dice);
    const bool are_cut = trial.game.connectivity == 4 && dice.percent(40);
    if (dice.percent(20)) {
      trial.game.is_about_return = true;
      trial.game.collect.reset();
      trial.game.goals.clear();
      trial.objective = {trial.objective.start};
    }
    Trial asked = trial;
    asked.game.map = with_links_to_nowhere(trial.game, dice, are_cut);
    const naive::Plays plays(trial.game);
    EXPECT_EQ(check_trial(asked, methods).verdict(), plays.verdict());
    tally.add(plays.verdict());
    if (trial.game.is_about_return) return;
    const RouteOptions options{.objective = trial.objective,
                               .connectivity = trial.game.connectivity,
                               .have = trial.have(),
                               .spend = trial.spend(),
                               .by = By::steps};
    EXPECT_EQ(route(asked.game.map, options).steps().value_or(-1), plays.shortest_win(plays.first()).first);
  });
  tally.expect_enough_of({Verdict::always, Verdict::softlock, Verdict::never});
}

TEST(Check, ListsEachPlaceOfNoReturnOnce) {
  const Check found = check(draw({"..<<..>.", "###.@.>.", "####v###", "####v..."}), {.can_return = true});
  std::set<Pos> cells;
  for (const Stranded& place : *found.stranded()) cells.insert(place.at);
  EXPECT_EQ(found.stranded()->size(), 3U);
  EXPECT_EQ(cells, (std::set<Pos>{{0, 1}, {0, 7}, {3, 4}}));
}

TEST(Check, ListsEachPlaceThatOneLosingStepCanEndIn) {
  const auto places = [](const Map& map) {
    std::set<Pos> cells;
    const Check found = check(map, {.can_return = true});
    for (const Stranded& place : *found.stranded()) cells.insert(place.at);
    return cells;
  };
  EXPECT_EQ(places(draw({"a@>A.."})), (std::set<Pos>{{0, 2}, {0, 3}}));
  Map map = draw({"k@>...#..."});
  map.add_link({.from = {0, 3}, .to = {0, 7}, .one_way = true, .unless = {"k"}, .forced = true});
  EXPECT_EQ(places(map), (std::set<Pos>{{0, 3}, {0, 7}}));
}

// The level has many kept keys side by side. Only the fallback search enumerates their subsets.
TEST(Check, ChoosesItsSearchByTheTraits) {
  const Map map = draw({"abcdefghijkl############", "@...........ABCDEFGHIJK!"});
  const CheckOptions options{.budget = 100, .explain = false};
  EXPECT_EQ(check(map, options).verdict(), Verdict::always);
  EXPECT_EQ(detail::check_with(map, options, {.traits = {.monotone = false}}).verdict(), Verdict::unknown);
}

TEST(Check, PassesOverKeysThatCannotMatterAtALedge) {
  const Map map = draw({"@..................................>.!", "#a#b#c#d#e#f#g#h#i#j#k#l#m#n#o#p#q####",
                        "#A#B#C#D#E#F#G#H#I#J#K#L#M#N#O#P#Q####"});
  EXPECT_EQ(check(map, {.budget = 1000}).verdict(), Verdict::always);
}

TEST(Check, CollectsManyItemsBesideASwitch) {
  Map map = draw({"$$$$$$$$$$$$$$$$$$$$###", "@.....................!", "$$$$$$$$$$$$$$$$$$$$###"});
  map.add_switch({{"lit"}, {{1, 1}}});
  map.add_door({.cells = {{1, 21}}, .needs = {"lit"}});
  EXPECT_EQ(check(map, {.objective = {.collect = Collect::items}, .budget = 1000}).verdict(), Verdict::always);
}

// The rooms are joined by chains of doors. A path that gives back as many keys as it uses may still be the wrong way to
// enter its room.
TEST(Check, MatchesItOnRoomsJoinedByChainsOfDoors) {
  for_all_seeds([](Dice& dice) {
    constexpr Index rooms = 4;
    Map map(1, 80, Cell::void_);
    Index doors = 0;
    for (Index room = 0; room < rooms; ++room) map.set({0, 2 * room}, Cell::open);
    for (const auto& [from, to] : {std::pair<Index, Index>(0, 1), {0, 2}, {1, 2}, {1 + dice.below(2), 3}}) {
      Pos last{0, 2 * from};
      for (Index i = 1 + dice.below(to == 3 ? 5 : 3); i > 0; --i) {
        const Pos door{0, 2 * (rooms + doors++)};
        map.add_door({{"a"}, {door}});
        map.add_link({std::exchange(last, door), door});
      }
      map.add_link({last, {0, 2 * to}});
    }
    for (Index room = 0; room < 3; ++room) {
      for (Index i = dice.below(4); i > 0; --i) map.add_key({"a", {{0, 2 * room}}});
    }
    const naive::Plays plays({map, 4, {0, 0}, {{{0, 6}}}, {}, {"a"}, {"a"}});
    const CheckOptions options{
        .objective = {Pos{0, 0}, Pos{0, 6}}, .have = {{"a"}}, .spend = {{"a"}}, .explain = false};
    EXPECT_EQ(check(map, options).verdict(), plays.verdict());
  });
}

TEST(Check, SeesAKeyWastedOnADoorThatAKeptKeyWouldOpen) {
  Map map = draw({"b@a..A!"});
  map.add_door({{"a", "b"}, {{0, 3}}});
  EXPECT_EQ(check(map, {.spend = {{"a"}}}).verdict(), Verdict::softlock);
}

TEST(Check, SeesThatOneKeyLeftIsTooFewForTwoDoorsOnACell) {
  Map map = draw({"A@A!"});
  map.add_door({{"a"}, {{0, 2}}});
  EXPECT_EQ(detail::check_with(map, {.have = {{"a", "a"}}, .spend = {{"a"}}}, no_brief_tries).verdict(),
            Verdict::softlock);
}

TEST(Check, ListsThePlacesOfNoReturnFromAStartOnAForcedLink) {
  Map map = draw({".#.", "@.>"});
  map.set({0, 0}, Cell::wall);
  map.set_sides({0, 2}, 0, 0);
  map.add_link({.from = {1, 0}, .to = {0, 2}, .one_way = true, .forced = true});
  EXPECT_EQ(check(map, {.can_return = true}).stranded()->size(), 2U);
}

TEST(Limits, ABudgetEndsInUnknownAndNeverInAGuess) {
  int stopped = 0;
  for_all_trials([&](Trial& trial, Dice& dice) {
    const naive::Game& game = trial.game;
    CheckOptions options{trial.objective, game.connectivity, 1, trial.have(), trial.spend()};
    const Verdict right = check(game.map, options).verdict();
    options.budget = dice.below(6);
    const Check low_budget = check(game.map, options);
    EXPECT_EQ(low_budget.verdict(), low_budget.stopped_by() ? Verdict::unknown : right);
    stopped += low_budget.stopped_by() == Limit::budget ? 1 : 0;
  });
  EXPECT_GT(stopped, 0);
}

// Forty switches, each with a door of its own.
Map level_of_many_switches() {
  Map map(3, 42);
  map.add_start({1, 0});
  map.add_goal({1, 41});
  for (Index col = 1; col <= 40; ++col) {
    map.add_switch({{std::to_string(col)}, {{0, col}}});
    map.add_door({.cells = {{2, col}}, .needs = {std::to_string(col)}});
  }
  return map;
}

TEST(Limits, EachIsToldApart) {
  const Map map = level_of_many_switches();
  EXPECT_EQ(check(map, {.budget = 1000}).stopped_by(), Limit::budget);
  EXPECT_EQ(check(map, {.budget = INT64_MAX, .time_limit = 0.01}).stopped_by(), Limit::time);
  EXPECT_EQ(route(map, {.time_limit = 0}).stopped_by(), Limit::time);
  EXPECT_EQ(route(map, {.time_limit = 1000}).steps(), 41);
  const detail::MemoryAllowance allowance(1 << 21);
  EXPECT_EQ(check(map, {.budget = INT64_MAX}).stopped_by(), Limit::memory);
}

}  // namespace
}  // namespace gridreach
