// The naive twin of route and check: an exhaustive search of all game states, one cell at a time.
#pragma once

#include <cmath>
#include <utility>

#include "naive/blocks.hpp"
#include "naive/costs.hpp"

namespace naive {

struct Game {
  Map map;
  int connectivity = 4;
  Pos start;
  std::vector<Goal> goals;
  std::optional<Collect> collect;
  Hand have;
  Names spend;
  Index breaks = 0;
  std::string useless{};  ///< a name that no key and no switch may give
  bool is_about_return = false;
  Corners corners = Corners::any;  ///< every door counts as closed at a corner
  std::vector<Link> broken{};      ///< a player who takes one can never move again
  std::vector<Link> cut{};         ///< while one works, its cell cannot be walked onto
};

struct Moment {
  Pos at;
  bool walked = false;                // walked onto a forced link; not by a start or a link
  std::uint64_t keys = 0, items = 0;  // bit masks of those collected
  std::set<std::size_t> opened{};     // doors that took a spent key
  Hand hand{};
  Index breaks = 0;
  bool is_stranded = false;
  BlockPlaces blocks{};
  std::optional<Pos> slide{};  // the next cell, while the player slides
  auto operator<=>(const Moment&) const = default;
};

inline double length_of(Pos from, Pos to) { return std::max(1.0, std::hypot(to.row - from.row, to.col - from.col)); }

class Plays {
 public:
  explicit Plays(Game game)
      : game_(std::move(game)),
        map_(game_.map),
        at_corners_(with_doors_shut(map_, {})),
        steps_(all_floor(map_), game_.connectivity) {}

  [[nodiscard]] Moment first() const {
    Moment now{.at = game_.start, .hand = game_.have, .blocks = BlockPlaces(map_)};
    now.hand.erase(game_.useless);
    return arriving(now);
  }

  [[nodiscard]] bool won(const Moment& now) const {
    if (now.is_stranded) return false;
    if (game_.is_about_return) return now.at == game_.start;
    if (game_.collect == Collect::keys && now.keys + 1 != 1ULL << map_.keys().size()) return false;
    if (game_.collect == Collect::items && now.items + 1 != 1ULL << map_.items().size()) return false;
    if (!std::ranges::all_of(map_.targets(), [&](const Target& target) { return now.blocks.stands_on(target.at); }))
      return false;
    const auto is_met = [&](const Goal& goal) { return goal.at == now.at && works(goal, held(now)); };
    return game_.goals.empty() || std::ranges::any_of(game_.goals, is_met);
  }

  template <class Visit>
  void for_each_move(const Moment& now, const Visit& visit) const {
    if (is_over(now)) return;
    if (!now.slide) {
      for (const Moment& next : by_links(now, is_caught(now))) visit(next, 1.0);
      if (is_caught(now)) return;
    }
    steps_.steps_from(now.at, [&](Pos to) {
      if (to != now.slide.value_or(to) || !clears_corners_now(now, to)) return;
      for (const Moment& next : stepping(now, to)) {
        if (!next.slide || is_over(next) || !after_a_move(next).empty()) visit(next, cost_of_step(map_, now.at, to));
      }
    });
  }

  /// Returns the states after one move.
  [[nodiscard]] std::vector<Moment> after_a_move(const Moment& now) const {
    std::vector<Moment> all;
    for_each_move(now, [&](const Moment& next, double /*cost*/) { all.push_back(next); });
    return all;
  }

  /// Returns the states after one flip. With `only`, the switch must have that position as its first cell.
  [[nodiscard]] std::vector<Moment> after_a_flip(const Moment& now, std::optional<Pos> only = {}) const {
    std::vector<Moment> all;
    for (const Switch& switch_ : map_.switches()) {
      if (switch_.forced || !picks_up(map_, switch_, now.at) || !works(switch_, held(now)) || is_over(now) ||
          now.slide || is_caught(now))
        continue;
      if (switch_.cells[0] == only.value_or(switch_.cells[0])) all.push_back(flipping(switch_, now));
    }
    return all;
  }

  [[nodiscard]] std::vector<Moment> after(const Moment& now) const {
    std::vector<Moment> all = after_a_move(now);
    std::ranges::move(after_a_flip(now), std::back_inserter(all));
    return all;
  }

  /// The fewest steps from here to a win, or -1; and the least length of such a win.
  [[nodiscard]] std::pair<Index, double> shortest_win(const Moment& from) const {
    std::set<Moment> done;
    for (std::set<std::tuple<Index, double, Moment>> queue{{0, 0, from}}; !queue.empty();) {
      const auto [steps, length, now] = queue.extract(queue.begin()).value();
      if (!done.insert(now).second) continue;
      if (won(now)) return {steps, length};
      for (const Moment& next : after_a_flip(now)) queue.emplace(steps, length, next);
      for (const Moment& next : after_a_move(now)) {
        if (!done.contains(next)) queue.emplace(steps + 1, length + length_of(now.at, next.at), next);
      }
    }
    return {-1, 0};
  }
  /// The fewest moves, or the fewest pushes, of any win; or -1. If `path` is given, only plays that follow it count.
  [[nodiscard]] Index fewest(By by, std::span<const Pos> path = {}) const {
    const double least = least_sum(path, [&](const Moment& now, const Moment& next, double /*cost*/) {
      return (by == By::pushes ? now.blocks.stands_on(next.at) : !now.slide && !is_caught(now)) ? 1 : 0;
    });
    return least == HUGE_VAL ? -1 : static_cast<Index>(least);
  }

  /// Returns infinity if there is no win. If `path` is given, only plays that follow all of it count.
  [[nodiscard]] double cheapest_win(std::span<const Pos> path = {}) const {
    return least_sum(path, [](const Moment&, const Moment&, double cost) { return cost; });
  }
  [[nodiscard]] bool can_win_from(const Moment& from) const { return shortest_win(from).first >= 0; }
  [[nodiscard]] bool can_be_won() const { return can_win_from(first()); }

  /// Returns each reachable state, and whether the game can be won from it.
  [[nodiscard]] std::map<Moment, bool> all_states() const {
    std::map<Moment, std::vector<Moment>> before{{first(), {}}};
    std::map<Moment, bool> winnable;
    std::vector<Moment> stack{first()}, wins;
    while (!stack.empty()) {
      const Moment now = stack.back();
      stack.pop_back();
      winnable[now] = false;
      if (won(now)) wins.push_back(now);
      for (const Moment& next : after(now)) {
        if (!before.contains(next)) stack.push_back(next);
        before[next].push_back(now);
      }
    }
    while (!wins.empty()) {
      const Moment now = wins.back();
      wins.pop_back();
      if (!std::exchange(winnable[now], true)) wins.insert(wins.end(), before[now].begin(), before[now].end());
    }
    return winnable;
  }

  [[nodiscard]] Verdict verdict() const {
    const std::map<Moment, bool> states = all_states();
    if (!states.at(first())) return Verdict::never;
    return std::ranges::all_of(states, [](const auto& state) { return state.second; }) ? Verdict::always
                                                                                       : Verdict::softlock;
  }

  /// Returns every state in which a play along these cells, with these flips, can end. There may be several, because a
  /// door may accept different keys.
  [[nodiscard]] std::set<Moment> replay(std::span<const Pos> path, std::span<const Flip> flips) const {
    std::set<Moment> states;
    if (!path.empty() && path[0] == game_.start) states.insert(first());
    for (Index step = 0; step < std::ssize(path); ++step) {
      const auto go_on = [&](const auto& later) {
        for (const Moment& now : std::exchange(states, {})) {
          std::ranges::copy_if(later(now), std::inserter(states, states.end()),
                               [&](const Moment& next) { return next.at == path[step]; });
        }
      };
      if (step > 0) go_on([&](const Moment& now) { return after_a_move(now); });
      for (const Flip& flip : flips) {
        if (flip.step == step) go_on([&](const Moment& now) { return after_a_flip(now, flip.at); });
      }
    }
    return states;
  }

 private:
  template <class Measure>
  [[nodiscard]] double least_sum(std::span<const Pos> path, const Measure& measure) const {
    std::set<std::pair<std::size_t, Moment>> done;
    for (std::set<std::tuple<double, std::size_t, Moment>> queue{{0, 1, first()}}; !queue.empty();) {
      const auto [cost, passed, now] = queue.extract(queue.begin()).value();
      if (!done.emplace(passed, now).second) continue;
      if (won(now) && passed >= path.size()) return cost;
      for (const Moment& next : after_a_flip(now)) queue.emplace(cost, passed, next);
      for_each_move(now, [&, cost = cost, passed = passed, now = now](const Moment& next, double of_step) {
        const double more = measure(now, next, of_step);
        if (path.empty()) queue.emplace(cost + more, passed, next);
        if (passed < path.size() && next.at == path[passed]) queue.emplace(cost + more, passed + 1, next);
      });
    }
    return HUGE_VAL;
  }

  [[nodiscard]] Hand held(const Moment& now) const {
    Hand hand = now.blocks.pressed(map_, now.at);
    hand.insert(now.hand.begin(), now.hand.end());
    return hand;
  }

  [[nodiscard]] bool clears_corners_now(const Moment& now, Pos to) const {
    if (game_.corners == Corners::any) return true;
    Map map = at_corners_;
    for (const Pos at : now.blocks.standing()) map.set(at, Cell::void_);
    for (const Deadly& deadly : map_.deadly()) map.set(deadly.at, Cell::void_);
    for (const Hole& hole : map_.holes()) now.blocks.is_pit(map_, hole.at) ? map.set(hole.at, Cell::void_) : void();
    return clears_corners(map, game_.corners, now.at, to);
  }

  // One step, with the push before it. The result says whether a slide goes on.
  [[nodiscard]] std::vector<Moment> stepping(Moment now, Pos to) const {
    const Pos way{to.row - now.at.row, to.col - now.at.col};
    if (now.blocks.stands_on(to) && (way.row * way.col != 0 || !now.blocks.push(map_, steps_, to, way))) return {};
    now.slide.reset();
    std::vector<Moment> ways = entering(now, to, true);
    for (Moment& next : ways) {
      if (!BlockPlaces::is_slippery(map_, to) || !by_links(next, false).empty()) continue;
      steps_.steps_from(to, [&](Pos beyond) {
        if (beyond == Pos{to.row + way.row, to.col + way.col} && clears_corners_now(next, beyond) &&
            !entering(next, beyond, true, true).empty())
          next.slide = beyond;
      });
    }
    return ways;
  }

  static Map all_floor(Map map) {
    for_each_cell(map, [&](Pos at) {
      if (map.cell(at) == Cell::wall) map.set(at, Cell::open);
    });
    return map;
  }

  [[nodiscard]] bool is_over(const Moment& now) const {
    return now.is_stranded || (won(now) && !game_.is_about_return);
  }

  [[nodiscard]] bool is_caught(const Moment& now) const { return now.walked && !by_links(now, true).empty(); }

  [[nodiscard]] std::vector<Moment> by_links(const Moment& now, bool only_forced) const {
    std::vector<Moment> all;
    for_each_link_from(map_, now.at, [&](const Link& link, Pos to) {
      if (!works(link, held(now)) || (only_forced && (!link.forced || map_.cell(to) != Cell::open))) return;
      std::ranges::move(entering(now, to, false), std::back_inserter(all));
    });
    for (const Link& link : game_.broken) {
      if (link.from == now.at && works(link, held(now)) && (link.forced || !only_forced))
        all.push_back({.at = now.at, .is_stranded = true});
    }
    return all;
  }

  [[nodiscard]] std::vector<Moment> entering(const Moment& now, Pos to, bool walked, bool may_die = false) const {
    if (map_.cell(to) == Cell::void_ || now.blocks.stands_on(to) || now.blocks.is_pit(map_, to)) return {};
    const Hand hand = held(now);
    for (const Deadly& deadly : map_.deadly()) {
      const auto is_held = [&](const std::string& entry) { return holds(hand, entry); };
      if (deadly.at == to && !may_die && std::ranges::none_of(deadly.unless, is_held)) return {};
    }
    std::vector<Moment> ways{now};
    ways[0].at = to;
    ways[0].walked = false;
    for_each_link_from(map_, to, [&](const Link& link, Pos) { ways[0].walked |= walked && link.forced; });
    for (const Link& link : game_.broken) ways[0].walked |= walked && link.forced && link.from == to;
    for (const Link& link : game_.cut) {
      if (walked && link.from == to && works(link, hand) && !may_die) return {};
    }
    if (map_.cell(to) == Cell::wall && ++ways[0].breaks > game_.breaks) return {};
    for (std::size_t i = 0; i < map_.doors().size(); ++i) {
      const Door& door = map_.doors()[i];
      if (std::ranges::count(door.cells, to) == 0 || std::ranges::count(door.cells, now.at) > 0) continue;
      if (!works(door, hand)) return {};
      if (!needs_no_key(door)) ways = unlocking(i, ways, now.blocks.pressed(map_, now.at));
    }
    for (Moment& way : ways) {
      way.blocks.reset_on_step(map_, now.at, to);
      way = arriving(way);
    }
    return ways;
  }

  [[nodiscard]] std::vector<Moment> unlocking(std::size_t number, const std::vector<Moment>& ways,
                                              const Hand& pressed) const {
    const Door& door = map_.doors()[number];
    const auto count = static_cast<std::size_t>(door.spends);
    std::vector<Moment> through;
    for (const Moment& way : ways) {
      const auto opens_for_free = [&](const std::string& name) {
        return game_.spend.contains(name) ? pressed.count(name) >= count
                                          : way.hand.contains(name) || pressed.contains(name);
      };
      if (way.opened.contains(number) || std::ranges::any_of(door.keys, opens_for_free)) {
        through.push_back(way);
        continue;
      }
      for (const std::string& name : door.keys) {
        if (way.hand.count(name) < count) continue;
        Moment& spent = through.emplace_back(way);
        for (std::size_t i = 0; i < count; ++i) spent.hand.erase(spent.hand.find(name));
        spent.opened.insert(number);
      }
    }
    return through;
  }

  [[nodiscard]] Moment arriving(Moment now) const {
    now = picking_up(now);
    for (const Switch& switch_ : map_.switches()) {
      if (switch_.forced && picks_up(map_, switch_, now.at) && works(switch_, held(now))) now = flipping(switch_, now);
    }
    return now;
  }

  [[nodiscard]] Moment flipping(const Switch& switch_, Moment now) const {
    for (const std::string& name : switch_.takes) now.hand.erase(name);
    for (const std::string& name : switch_.toggles) {
      if (now.hand.erase(name) == 0 && name != game_.useless) now.hand.insert(name);
    }
    return picking_up(now);
  }

  // Picks things up until nothing changes. Each key is given at most once per call.
  [[nodiscard]] Moment picking_up(Moment now) const {
    std::uint64_t given = 0;
    for (std::optional<Moment> before; before != now;) {
      before = now;
      for (std::size_t i = 0; i < map_.keys().size(); ++i) {
        const Key& key = map_.keys()[i];
        const std::uint64_t bit = 1ULL << i;
        if (!picks_up(map_, key, now.at) || !works(key, held(now)) || key.name == game_.useless) continue;
        const bool gives = key.again ? !now.hand.contains(key.name) && (given & bit) == 0 : (now.keys & bit) == 0;
        if (!key.again || game_.collect == Collect::keys) now.keys |= bit;
        if (!gives) continue;
        given |= bit;
        for (const std::string& name : key.takes) now.hand.erase(name);
        now.hand.insert(key.name);
        before.reset();
      }
      for (std::size_t i = 0; game_.collect == Collect::items && i < map_.items().size(); ++i) {
        if (picks_up(map_, map_.items()[i], now.at) && works(map_.items()[i], held(now))) now.items |= 1ULL << i;
      }
    }
    return now;
  }

  Game game_;
  Map map_, at_corners_;
  Moves steps_;
};

}  // namespace naive
