#include "play/check/explanations.hpp"

#include <set>

#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"
#include "play/check/traits.hpp"
#include "play/check/what_if.hpp"
#include "play/locked_doors.hpp"
#include "play/shortfall.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_causes_listed = 3;  // the others are only counted

// Describes the first key or switch of the last step that may block a path. Empty if there is none.
std::string loss_of_last_step(const LevelGraph& level, const Walk& walk, const std::string& where) {
  const Rules& rules = level.rules();
  PlayState state = level.start();
  for (const WalkStep& step : std::span(walk).first(walk.size() - 1)) level.make(state, step);
  std::string words;
  const auto picked_up = [&](Index number) {
    const Pickup& key = rules.marks().pickups[number];
    if (!words.empty() || !key.is_key() || traits_of(level).monotone) return;
    std::vector<std::string> lost;
    for (const Index name : key.takes) {
      if (state.held.count(name) > 0) lost.push_back(in_quotes(rules.ring().name(name)));
    }
    words = cat("the step to ", where, " picks up ", in_quotes(rules.ring().name(key.name)),
                lost.empty() ? "" : ", which takes away " + list(lost, 4, " and "));
  };
  const auto flipped = [&](Index switch_) {
    if (!words.empty()) return;
    const std::string name =
        "the switch at " + place_name(rules.ring().map(), rules.marks().switches[switch_].cells[0]);
    words = walk.back().flip >= 0 ? cat("flipping ", name, " cannot be undone")
                                  : cat("the step to ", where, " flips ", name);
  };
  level.make(state, walk.back(), {picked_up, flipped});
  return words;
}

// If the walk ends in a dead-end link, returns that link. Otherwise returns a forced link that the player must take
// next, if there is one.
std::optional<std::size_t> link_of_last_step(const LevelGraph& level, const Walk& walk) {
  const Layout& layout = level.layout();
  PlayState state = level.start();
  for (const WalkStep& step : walk) level.make(state, step);
  const bool is_in_sink = layout.is_sink(state.place);
  for (const SpecialLink& special_link :
       layout.special_links(is_in_sink ? layout.ground_of(state.place) : state.place)) {
    if (is_in_sink ? special_link.to == state.place
                   : level.rules().must_take_link(state, {&special_link, 1}, layout.marks()))
      return special_link.lock - level.rules().ring().lock_of_link(0);
  }
  return std::nullopt;
}

// Describes each dead-end link that a player may reach, without duplicates.
std::vector<std::string> dead_ends_met(const LevelGraph& level, const BestCase& best) {
  const KeyRing& ring = level.rules().ring();
  std::set<std::string> listed;
  std::vector<std::string> words;
  for (Place place = 0; place < level.size(); ++place) {
    for (const SpecialLink& special_link : level.layout().special_links(place)) {
      const std::size_t link = special_link.lock - ring.lock_of_link(0);
      if (special_link.is_dead_end && best.has_reached(special_link.to) &&
          listed.insert(dead_end_of(ring.map(), link)->why).second)
        words.push_back(words_for_link(ring.map(), link, ring.map().links()[link].from));
    }
  }
  return words;
}

// The goals and things that are unreachable even if every lock is open.
std::vector<std::string> missed_with_all_locks_open(const LevelGraph& level) {
  const KeyRing& ring = level.rules().ring();
  const MarksInPlay& marks = level.rules().marks();
  const auto cannot_work = [](const auto& mark) { return mark.condition.never_holds; };
  if (std::ranges::any_of(marks.goals, cannot_work) || std::ranges::any_of(marks.pickups, cannot_work)) return {};
  BestCase best(level.layout(), marks);
  for (Index name = 0; name < ring.size(); ++name) best.set_count(name, INT32_MAX);
  for (Index lock = 0; lock < std::ssize(ring.locks()); ++lock) best.set_open(lock);
  best.start_at(level.start_place());
  best.play_out();
  return missed_at_best(level.rules(), best);
}

// A sentence for each door, link and goal that has `unless`.
std::vector<std::string> ways_that_can_close(const Map& map) {
  std::vector<std::string> ways;
  const auto add = [&](const std::string& what, std::vector<std::string> unless) {
    for (std::string& name : unless) name = in_quotes(name);
    ways.push_back(cat(what, " is shut while ", list(unless, 4, " or "), " is held"));
  };
  for (Index i = 0; i < std::ssize(map.doors()); ++i) {
    const Door& door = map.doors()[i];
    if (!door.unless.empty()) add(describe_door(map, i, door.cells[0]), door.unless);
  }
  for (const Link& link : map.links()) {
    if (!link.unless.empty()) add("the link at " + place_name(map, link.from), link.unless);
  }
  for (const Goal& goal : map.goals()) {
    if (!goal.unless.empty()) add("the goal at " + place_name(map, goal.at), goal.unless);
  }
  return ways;
}

std::string words_for_closed_cells(const Map& map) {
  std::string words = "walls";
  for (const std::string& what : MapAccess::marks(map).turned_to_void) words += ", " + what;
  return words + " or one-way moves are in the way";
}

std::string what_blocks_the_way(const LevelGraph& level, const PlayMoves& moves, int threads) {
  const Rules& rules = level.rules();
  const std::vector<std::string> missed = missed_at_best(rules, level.best_case_without({}));
  const bool is_monotone = traits_of(level).monotone;
  if (missed.empty() && is_monotone && level.is_two_way()) return "the keys run out, in whatever order they are spent";
  if (const std::vector<std::string> walled_off = missed_with_all_locks_open(level); !walled_off.empty())
    return list(walled_off, most_causes_listed) + " cannot be reached: " + words_for_closed_cells(moves.map());

  const MarksInPlay all_marks(rules.ring(), {});
  const std::vector<LockedDoor> locked = locked_doors(KeyFlood(moves, all_marks, std::array{rules.start()}, threads));
  std::vector<std::string> causes(locked.size());
  for (std::size_t i = 0; i < std::min(most_causes_listed, locked.size()); ++i)
    causes[i] = why_locked(moves.map(), locked[i]);
  if (missed.empty()) {
    std::ranges::copy(ways_that_can_close(moves.map()), std::back_inserter(causes));
    return cat(
        is_monotone
            ? "everything can be reached, but not in a single playthrough, because of the one-way moves and the keys"
            : "every route is blocked by something that closes, or by a key that is taken away",
        causes.empty() ? "" : "; and " + list(causes, most_causes_listed, "; "));
  }
  if (causes.empty() && missed[0].ends_with(')')) return list(missed, most_causes_listed) + " is out of reach";
  return cat(list(missed, most_causes_listed), " cannot be reached: ",
             causes.empty() ? words_for_closed_cells(moves.map()) : list(causes, most_causes_listed, "; "));
}

// By name: might the walkthrough depend on it? False if the name only opens doors, and opened none in the walkthrough.
std::vector<bool> names_that_may_be_needed(const Rules& rules, const std::vector<Action>& walkthrough) {
  std::vector<bool> names(rules.ring().size());
  rules.marks().for_each_condition(
      [&](const Condition& condition) { condition.for_each_name([&](Index name) { names[name] = true; }); });
  for (const Pickup& key : rules.marks().pickups) {
    if (!key.takes.empty()) names[key.name] = true;
  }
  for (const Action& action : walkthrough) {
    if (action.kind == Action::Kind::open) names[rules.ring().id(action.key)] = true;
  }
  return names;
}

}  // namespace

std::string words_for_link(const Map& map, std::size_t number, Pos at) {
  const Link& link = map.links()[number];
  const std::string name = "the link at " + place_name(map, at);
  if (const DeadEnd* end = dead_end_of(map, number))
    return cat(name, end->is_cut ? " leaves the level (" : " is broken (", end->why, ')');
  return cat(name, " takes the player to ", place_name(map, link.from == at ? link.to : link.from));
}

std::string words_for_spending(const KeyRing& ring, const Spend& spend, Pos at) {
  return cat("opening ", describe_door(ring.map(), spend.door, at), " uses up ",
             spend.count == 1 ? "a key " : cat(spend.count, " keys "), in_quotes(ring.name(spend.name)));
}

const char* words_for_loss(const Rules& rules) {
  return rules.winning_ends_play() ? ", and then the level cannot be finished"
                                   : ", and then there is no way back to the start";
}

std::string why_lost(const LevelGraph& level, const Walk& walk, const std::vector<Pos>& path) {
  const KeyRing& ring = level.rules().ring();
  const Spends& spends = walk.back().spends;
  const std::string where = place_name(ring.map(), path.back());
  std::string step =
      spends.empty() ? loss_of_last_step(level, walk, where) : words_for_spending(ring, spends[0], path.back());
  const std::optional<std::size_t> link = link_of_last_step(level, walk);
  if (link && (step.empty() || dead_end_of(ring.map(), *link) != nullptr))
    step = words_for_link(ring.map(), *link, path.back());
  if (step.empty())
    step = cat("the step from ", place_name(ring.map(), path.end()[-2]), " to ", where, " cannot be undone");
  return step + words_for_loss(level.rules());
}

std::string why_unwinnable(const LevelGraph& level, const PlayMoves& moves, int threads) {
  const std::vector<std::string> dead_ends = dead_ends_met(level, level.best_case_without({}));
  return what_blocks_the_way(level, moves, threads) +
         (dead_ends.empty() ? "" : "; " + list(dead_ends, most_causes_listed, "; "));
}

std::vector<std::string> find_needed_keys(const Board& board, const LevelGraph& level,
                                          const std::vector<Action>& walkthrough, Index budget) {
  const KeyRing& ring = level.rules().ring();
  const std::vector<bool> may_be_needed = names_that_may_be_needed(level.rules(), walkthrough);
  std::vector<std::string> needed;
  for (Index name = 0; name < ring.size(); ++name) {
    if (may_be_needed[name] && !WhatIf(board, level, {name}, budget).can_be_won()) needed.push_back(ring.name(name));
  }
  return needed;
}

std::map<std::string, std::vector<Pos>> find_skips(const Board& board, const LevelGraph& level,
                                                   const std::vector<std::string>& needed, Index budget) {
  std::map<std::string, std::vector<Pos>> skips;
  if (needed.empty()) return skips;
  const WallOpenings openings(board, level.rules());
  Stage stage("testing walls");
  for (const std::string& name : needed) {
    stage.advance(static_cast<double>(skips.size()), static_cast<double>(needed.size()));
    skips[name] = WhatIf(board, level, {level.rules().ring().id(name)}, budget).walls_that_win(openings);
  }
  return skips;
}

std::vector<Pos> find_repairs(const Board& board, const LevelGraph& level, Index budget) {
  return WhatIf(board, level, {}, budget).walls_that_win(WallOpenings(board, level.rules()));
}

}  // namespace gridreach::detail
