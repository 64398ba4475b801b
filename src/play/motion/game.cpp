#include "play/motion/game.hpp"

#include <algorithm>
#include <utility>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

// Plays one move. It has several branches if a door accepts several kinds of key.
class Game::Turn {
 public:
  Turn(const Game& game, Detail detail, std::vector<Outcome>& outcomes)
      : game_(game), arena_(game.arena_), rules_(game.rules_), detail_(detail), outcomes_(outcomes) {}

  void flip(Outcome now) {
    const Index switch_ = now.move.which;
    if (game_.forced_link(now.after) != nullptr) return;
    game_.weigh(now.after, true);
    if (!rules_.can_flip(now.after.held, switch_)) return;
    rules_.flip(now.after.held, switch_, game_.marks_.at(now.after.at), observer_of(now));
    Branch branch{std::move(now)};
    test_goal(branch);
    end(std::move(branch));
  }

  void take_link(Outcome now) {
    const LinkMove& link = arena_.links(now.after.at)[now.move.which];
    now.is_chosen = game_.forced_link(now.after) == nullptr;
    if (!now.is_chosen && !link.forced) return;
    now.after.has_walked = false;
    const Entry entry = game_.entry_by_link(now.after, link);
    if (link.is_dead_end && !entry.ways.empty()) {
      now.after.at = no_spot;
      return outcomes_.push_back(std::move(now));
    }
    now.cost += plain_cost;
    enter({std::move(now)}, arena_.spot_at(link.to), entry);
    for (Branch& branch : branches_) end(std::move(branch));
  }

  void step(Outcome now) {
    const int direction = now.move.which;
    const Spot to = game_.forced_link(now.after) != nullptr ? no_spot : game_.step_from(now.after, direction);
    if (to == no_spot || (arena_.has_block(now.after.blocks, BlockPlace(to)) && !push(now, to, direction))) return;
    const Entry entry = game_.entry(now.after, to);
    step_in({std::move(now)}, to, direction, entry);
    while (!branches_.empty()) {
      Branch branch = std::move(branches_.back());
      branches_.pop_back();
      go_on(std::move(branch), direction);
    }
  }

  void arrive(Outcome& now) const {
    note(now, {Note::Kind::arrive, now.after.at});
    if (game_.marks_.at(now.after.at).empty()) return;
    game_.weigh(now.after, true);
    rules_.arrive(now.after.held, game_.marks_.at(now.after.at), observer_of(now));
  }

 private:
  struct Branch {
    Outcome now;
    std::optional<Outcome> finish{};  // the latest, which has collected the most
    bool is_over = false;
  };

  void note(Outcome& now, Note note) const {
    if (detail_ == Detail::notes) now.notes.push_back(note);
  }

  [[nodiscard]] PlayObserver observer_of(Outcome& now) const {
    if (detail_ != Detail::notes) return {};
    return {[&now](Index pickup) { now.notes.push_back({Note::Kind::take, now.after.at, pickup}); },
            [&now](Index switch_) { now.notes.push_back({Note::Kind::flip, now.after.at, switch_}); }};
  }

  bool push(Outcome& now, Spot block, int direction) const {
    if (is_diagonal(direction)) return false;
    const BlockPlace end = arena_.end_of_push(
        block, direction, [&](BlockPlace place) { return arena_.has_block(now.after.blocks, place); });
    if (end == BlockPlace(block)) return false;
    arena_.move_block(now.after.blocks, block, end);
    now.pushed_in = arena_.room_of(block);
    note(now, {.kind = Note::Kind::push, .spot = block, .to = end});
    return true;
  }

  void step_in(Branch branch, Spot to, int direction, const Entry& entry) {
    branch.now.cost += game_.costs_.of_step(arena_.cell(branch.now.after.at), direction);
    enter(std::move(branch), to, entry);
  }

  // Adds a branch for each way to open the doors.
  void enter(Branch before, Spot to, const Entry& entry) {
    if (entry.ways.empty()) return;
    const std::size_t first = branches_.size();
    branches_.insert(branches_.end(), entry.ways.size() - 1, before);
    branches_.push_back(std::move(before));
    for (std::size_t way = 0; way < entry.ways.size(); ++way) {
      Branch& branch = branches_[first + way];
      open_doors(branch.now, to, entry.ways[way]);
      const Spot from = std::exchange(branch.now.after.at, to);
      ++branch.now.steps;
      if (arena_.map_of(from) != arena_.map_of(to)) reset_blocks(branch.now, arena_.map_of(from));
      arrive(branch.now);
      test_goal(branch);
    }
  }

  void open_doors(Outcome& now, Spot to, const Spends& spends) const {
    if (detail_ == Detail::notes) {
      game_.weigh(now.after, true);
      for (const Index door : game_.marks_.doors(to)) {
        const auto kept = rules_.locks()[door].kept_key(now.after.held.counts());
        if (kept) note(now, {Note::Kind::pass_door, to, door, *kept});
      }
    }
    rules_.spend(now.after.held, spends);
    for (const Spend& spend : spends) {
      constexpr std::uint32_t fnv_prime = 16'777'619;
      now.move.choice = (now.move.choice ^ static_cast<std::uint32_t>(spend.name + 1)) * fnv_prime;
      note(now, {Note::Kind::spend, to, spend.door, spend.name});
    }
  }

  // The blocks of a map go back together, unless another block stands where one of them began.
  void reset_blocks(Outcome& now, Index left_map) const {
    Blocks& blocks = now.after.blocks;
    const auto for_each_group = [&](const auto& visit) {
      for (const Room& room : arena_.rooms()) {
        for (const auto& [first, end, resets_with] : room.groups) {
          if (resets_with >= 0 && resets_with == left_map)
            visit(std::span(blocks).subspan(first, end - first),
                  std::span(arena_.blocks_at_start()).subspan(first, end - first));
        }
      }
    };
    bool is_blocked = false;
    for_each_group([&](std::span<BlockPlace> own, std::span<const BlockPlace> homes) {
      for (const BlockPlace home : homes)
        is_blocked |= arena_.has_block(blocks, home) && !std::ranges::binary_search(own, home);
    });
    if (is_blocked) return;
    for_each_group([&](std::span<BlockPlace> own, std::span<const BlockPlace> homes) {
      if (detail_ == Detail::notes) note_resets(now, own, homes);
      std::ranges::copy(homes, own.begin());
    });
  }

  void note_resets(Outcome& now, std::span<const BlockPlace> blocks, std::span<const BlockPlace> homes) const {
    Blocks away, empty;
    std::ranges::set_difference(blocks, homes, std::back_inserter(away));
    std::ranges::set_difference(homes, blocks, std::back_inserter(empty));
    for (std::size_t i = 0; i < away.size(); ++i)
      note(now, {.kind = Note::Kind::reset, .spot = away[i].spot(), .to = empty[i]});
  }

  void test_goal(Branch& branch) const {
    const bool has_all = rules_.all_collected(branch.now.after.held);
    if ((!has_all && detail_ != Detail::finishes) || !game_.is_at_goal(branch.now.after)) return;
    branch.finish.emplace(branch.now).is_finish = true;
    branch.is_over = has_all && rules_.winning_ends_play();
  }

  // After a step: the player is caught by a link, stays, or slides one cell on.
  void go_on(Branch branch, int direction) {
    note_work(16);
    Situation& here = branch.now.after;
    if (branch.is_over) return end(std::move(branch));
    here.has_walked = std::ranges::any_of(arena_.links(here.at), &LinkMove::forced);
    if (const LinkMove* link = game_.forced_link(here)) {
      const bool leaves_the_level = link->is_dead_end && dead_end_of(arena_.map(), link->link)->is_cut;
      return leaves_the_level ? abandon(std::move(branch)) : end(std::move(branch));
    }
    const auto works = [&](const LinkMove& link) { return !game_.entry_by_link(here, link).ways.empty(); };
    const bool slides = arena_.is_ice(here.at) && std::ranges::none_of(arena_.links(here.at), works);
    const Spot to = slides ? game_.step_from(here, direction) : no_spot;
    const Entry entry = to == no_spot ? Entry() : game_.entry(here, to);
    if (entry.is_fatal) return abandon(std::move(branch));
    entry.ways.empty() ? end(std::move(branch)) : step_in(std::move(branch), to, direction, entry);
  }

  // The move is no move, unless the game is won before it comes to that.
  void abandon(Branch branch) {
    if (branch.finish && rules_.winning_ends_play()) outcomes_.push_back(std::move(*branch.finish));
  }

  void end(Branch branch) {
    if (branch.finish) outcomes_.push_back(std::move(*branch.finish));
    if (!branch.is_over) outcomes_.push_back(std::move(branch.now));
  }

  const Game& game_;
  const Arena& arena_;
  const Rules& rules_;
  Detail detail_;
  std::vector<Outcome>& outcomes_;
  std::vector<Branch> branches_;
};

Game::Game(const Arena& arena, const Rules& rules)
    : arena_(arena),
      rules_(rules),
      marks_(rules.marks(), arena.size(), [&](Pos at) { return arena.spot_at(at); }),
      costs_(arena.map(), Sum::cost),
      borrowed_(rules.ring().size()) {
  const Map& map = arena.map();
  if (arena.has_block(arena.blocks_at_start(), BlockPlace(arena.spot_at(rules.start()))))
    throw InputError(
        cat(about(map), "the start ", place_name(map, rules.start()), " has a block on it; move one of them"));
  for (const Plate& plate : map.plates()) names_of_plates_.push_back(rules.ring().ids(plate.gives));
  for (Index plate = 0; plate < names_of_plates_.size(); ++plate)
    feels_the_player_.push_back(!map.plates()[plate].blocks_only && is_tested_near(plate));
  has_closed_target_ =
      std::ranges::any_of(map.targets(), [&](const Target& target) { return arena.spot_at(target.at) == no_spot; });
}

void Game::for_each_amount_at(Spot spot, const std::function<void(Amount, bool)>& visit) const {
  const MarksInPlay& all = rules_.marks();
  const auto visit_condition = [&](const Condition& condition) {
    for (const Amount amount : condition.needs) visit(amount, true);
    for (const Amount amount : condition.unless) visit(amount, false);
  };
  for (const Index door : marks_.doors(spot)) {
    visit_condition(all.locks[door].condition());
    for (const Opener& opener : all.locks[door].openers()) visit({opener.name, opener.count}, true);
  }
  for (const LinkMove& link : arena_.links(spot))
    visit_condition(all.locks[all.ring.lock_of_link(link.link)].condition());
  for (const Index pickup : marks_.pickups(spot)) visit_condition(all.pickups[pickup].condition);
  for (const Index switch_ : marks_.switches(spot)) visit_condition(all.switches[switch_].condition);
  for (const Index goal : marks_.goals(spot)) visit_condition(all.goals[goal].condition);
}

bool Game::may_pass_doors(Spot from, Spot to, const std::function<bool(Amount)>& may_hold) const {
  return std::ranges::all_of(marks_.doors(to), [&](Index door) {
    if (is_deadly_door(arena_.map(), door) || std::ranges::count(marks_.doors(from), door) > 0) return true;
    const Lock lock = rules_.locks()[door];
    const auto may_unlock = [&](const Opener& keys) { return may_hold({keys.name, 1}); };
    return std::ranges::all_of(lock.condition().needs, std::cref(may_hold)) &&
           (lock.openers().empty() || std::ranges::any_of(lock.openers(), may_unlock));
  });
}

bool Game::is_tested_near(Index plate) const {
  bool is_tested = false;
  const auto test = [&](Spot spot) {
    if (spot == no_spot) return;
    for_each_amount_at(spot,
                       [&](Amount amount, bool) { is_tested |= std::ranges::count(names_of(plate), amount.name) > 0; });
  };
  for (const Pos at : arena_.map().plates()[plate].cells) {
    const Spot spot = arena_.spot_at(at);
    if (spot == no_spot) continue;
    test(spot);
    for (int direction = 0; direction < arena_.directions(); ++direction) test(arena_.ahead(spot, direction));
    for (const LinkMove& link : arena_.links(spot)) test(arena_.spot_at(link.to));
  }
  return is_tested;
}

Situation Game::before_start() const {
  Situation situation{rules_.at_start(), arena_.blocks_at_start(), arena_.spot_at(rules_.start())};
  if (names_of_plates_.size() > 0) situation.held.borrow_from(borrowed_.data());
  return situation;
}

Outcome Game::start(Detail detail) const {
  Outcome first{before_start(), {}};
  std::vector<Outcome> none;
  Turn(*this, detail, none).arrive(first);
  first.is_finish = is_won(first.after);
  return first;
}

void Game::play(const Situation& situation, Move move, Detail detail, std::vector<Outcome>& outcomes) const {
  Outcome now{situation, {move.from, move.kind, move.which}};
  now.after.at = move.from;
  Turn turn(*this, detail, outcomes);
  switch (move.kind) {
    case Move::Kind::step:
      return turn.step(std::move(now));
    case Move::Kind::link:
      return turn.take_link(std::move(now));
    case Move::Kind::flip:
      return turn.flip(std::move(now));
  }
}

void Game::weigh(const Situation& situation, bool with_player) const {
  if (names_of_plates_.size() == 0) return;
  for (const Index plate : pressed_) {
    for (const Index name : names_of(plate)) borrowed_[name] = 0;
  }
  pressed_.clear();
  const auto press = [&](Spot spot, bool by_block) {
    for (const Index plate : arena_.plates(spot)) {
      const Plate& mark = arena_.map().plates()[plate];
      const bool is_counted = mark.cells.size() > 1 && std::ranges::count(pressed_, plate) > 0;
      if (is_counted || (mark.blocks_only && !by_block)) continue;
      pressed_.push_back(plate);
      for (const Index name : names_of(plate)) ++borrowed_[name];
    }
  };
  for (const BlockPlace block : situation.blocks) {
    if (!block.is_sunk()) press(block.spot(), true);
  }
  if (with_player && !arena_.has_block(situation.blocks, BlockPlace(situation.at))) press(situation.at, false);
}

bool Game::are_targets_filled(const Blocks& blocks) const {
  return !has_closed_target_ && std::ranges::all_of(arena_.targets(), [&](Spot target) {
    return arena_.has_block(blocks, BlockPlace(target));
  });
}

bool Game::is_at_goal(const Situation& situation) const {
  if (situation.at == no_spot || (!rules_.marks().goals.empty() && marks_.goals(situation.at).empty())) return false;
  if (has_targets() && !are_targets_filled(situation.blocks)) return false;
  weigh(situation, true);
  return rules_.is_at_goal(situation.held, marks_.goals(situation.at));
}

const LinkMove* Game::forced_link(const Situation& situation) const {
  if (!situation.has_walked) return nullptr;
  for (const LinkMove& link : arena_.links(situation.at)) {
    if (link.forced && !entry_by_link(situation, link).ways.empty()) return &link;
  }
  return nullptr;
}

// At a corner, doors, deadly cells, holes and blocks count as closed.
Spot Game::step_from(const Situation& situation, int direction) const {
  const Spot to = arena_.ahead(situation.at, direction);
  if (to == no_spot || !is_diagonal(direction) || arena_.neighbourhood().corners() == Corners::any) return to;
  const auto is_clear = [&](int side) {
    const Spot spot = arena_.spot_at(beside(arena_.cell(situation.at), side));
    return spot != no_spot && marks_.doors(spot).empty() && !is_pit(situation, spot) &&
           !arena_.has_block(situation.blocks, BlockPlace(spot));
  };
  const auto [one, other] = sides_passed_by(direction);
  return arena_.neighbourhood().may_pass(is_clear(one), is_clear(other)) ? to : no_spot;
}

Game::Entry Game::entry(const Situation& situation, Spot to) const {
  if (arena_.has_block(situation.blocks, BlockPlace(to)) || is_pit(situation, to)) return {};
  const Rules::Doors doors = marks_.doors(to);
  if (doors.empty()) return {std::vector<Spends>(1)};
  weigh(situation, true);
  const auto deadly = std::ranges::find_if(doors, [&](Index door) { return is_deadly_door(arena_.map(), door); });
  Entry entry{rules_.ways_to_open(situation.held, {doors.begin(), deadly}, marks_.doors(situation.at))};
  if (entry.ways.empty() || rules_.all_open(situation.held, {deadly, doors.end()})) return entry;
  return {.is_fatal = true};
}

Game::Entry Game::entry_by_link(const Situation& situation, const LinkMove& link) const {
  weigh(situation, true);
  if (!rules_.is_open(situation.held, rules_.ring().lock_of_link(link.link))) return {};
  return link.is_dead_end ? Entry{std::vector<Spends>(1)} : entry(situation, arena_.spot_at(link.to));
}

}  // namespace gridreach::detail
