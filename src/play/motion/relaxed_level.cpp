#include "play/motion/relaxed_level.hpp"

#include <algorithm>
#include <utility>

#include "map/marks.hpp"
#include "play/motion/plates_as_keys.hpp"
#include "play/motion/reset_doors.hpp"

namespace gridreach::detail {
namespace {

class Relaxer {
 public:
  Relaxer(const Forecast& forecast, const Situation& situation, const Prospect& prospect, const Relaxing& how)
      : forecast_(forecast),
        game_(forecast.game()),
        arena_(game_.arena()),
        rules_(game_.rules()),
        ring_(rules_.ring()),
        situation_(situation),
        prospect_(prospect),
        how_(how),
        map_(arena_.map()),
        marks_(MapAccess::edit_marks(map_)),
        targets_{.start = arena_.cell(situation.at), .goals = {}, .winning_ends_play = rules_.winning_ends_play()},
        options_{.connectivity = arena_.directions(), .threads = 1, .budget = how.budget} {}

  std::unique_ptr<RelaxedLevel> make() && {
    if (!are_plates_apart() || (!how_.is_at_start && !how_.is_loose && would_arrive_again())) return nullptr;
    for (const Spot spot : prospect_.closed) {
      if (spot == situation_.at) continue;
      map_.set(arena_.cell(spot), Cell::void_);
      marks_.turned_to_void.insert(arena_.has_block(situation_.blocks, BlockPlace(spot)) ? "blocks that cannot move"
                                                                                         : "holes");
    }
    add_inventory();
    add_pickups();
    relax_doors();
    relax_links();
    close_doors_behind_the_player(forecast_, map_);
    for (Switch& switch_ : marks_.switches) drop_from(switch_.unless);
    if (how_.is_loose) loosen_keys_and_switches();
    for (std::size_t set = 0; set < forecast_.plates().size(); ++set) add_keys_for_plates(set);
    add_objective();
    auto relaxed = std::make_unique<RelaxedLevel>(map_, targets_, options_);
    relaxed->is_faithful = is_faithful_;
    return keys_read_plates_ && !how_.is_loose && !relaxed->level.solver.traits().monotone ? nullptr
                                                                                           : std::move(relaxed);
  }

 private:
  [[nodiscard]] bool is_of_plates(Index name) const { return forecast_.plates_of(name) != nullptr; }

  [[nodiscard]] bool reads_plates(const auto& condition_or_lock) const {
    bool reads = false;
    condition_or_lock.for_each_name([&](Index name) { reads |= is_of_plates(name); });
    return reads;
  }

  [[nodiscard]] bool are_plates_apart() const {
    const auto has_one = [&](const std::vector<Index>& names) {
      return std::ranges::any_of(names, [&](Index name) { return is_of_plates(name); });
    };
    const auto key_interferes = [&](const Pickup& key) { return is_of_plates(key.name) || has_one(key.takes); };
    const auto switch_interferes = [&](const SwitchInPlay& switch_) {
      return has_one(switch_.toggles) || has_one(switch_.takes) || (switch_.forced && reads_plates(switch_.condition));
    };
    return std::ranges::none_of(rules_.marks().pickups, key_interferes) &&
           std::ranges::none_of(rules_.marks().switches, switch_interferes) &&
           std::ranges::none_of(forecast_.plates(), [&](const PlateSet& set) { return ring_.held(set.name) > 0; });
  }

  // A level begins with an arrival, and the player has already made this one.
  [[nodiscard]] bool would_arrive_again() const {
    game_.weigh(situation_, true);
    const NodeMarks here = game_.marks().at(situation_.at);
    return rules_.any_new(situation_.held, here.pickups) ||
           std::ranges::any_of(here.switches, [&](Index switch_) { return rules_.marks().switches[switch_].forced; });
  }

  void drop_from(std::vector<std::string>& unless) {
    const auto is_dropped = [&](const std::string& entry) {
      return how_.is_loose || is_of_plates(ring_.id(parse_amount(entry).name));
    };
    if (std::erase_if(unless, is_dropped) > 0) is_faithful_ = false;
  }

  template <class Mark>
  Mark with_condition(Mark mark, const Condition& condition) {
    mark.needs = ring_.entries(condition.needs);
    mark.unless = ring_.entries(condition.unless);
    drop_from(mark.unless);
    return mark;
  }

  void hold(Index name, Index count) { options_.have.names.insert(options_.have.names.end(), count, ring_.name(name)); }

  void add_inventory() {
    marks_.spent.clear();
    for (Index name = 0; name < ring_.size(); ++name) {
      hold(name, situation_.held.count(name));
      if (ring_.spent(name) && !is_of_plates(name)) marks_.spent.push_back(ring_.name(name));
    }
  }

  // A key that must be collected becomes a key and an item. The item comes after all the keys of its cell, which may
  // have changed what is held, so it keeps the condition only if they cannot make that false.
  void add_pickups() {
    marks_.keys.clear();
    marks_.items.clear();
    for (Index number = 0; const Pickup& pickup : rules_.marks().pickups) {
      const std::vector<Pos> cells(pickup.cells.begin(), pickup.cells.end());
      const Index thing = rules_.thing_of(number);
      if (pickup.is_key() && (pickup.again || rules_.has_key_left(situation_.held, number))) {
        Key key{.name = ring_.name(pickup.name), .cells = cells, .touch = pickup.touch, .again = pickup.again};
        for (const Index name : pickup.takes) key.takes.push_back(ring_.name(name));
        marks_.keys.push_back(with_condition(std::move(key), pickup.condition));
        keys_read_plates_ |= reads_plates(pickup.condition);
      }
      if (thing >= 0 && !situation_.held.has_collected(thing)) {
        const bool keeps_condition = !pickup.is_key() || rules_.is_monotone();
        marks_.items.push_back(
            with_condition(Item{cells, pickup.touch}, keeps_condition ? pickup.condition : Condition()));
        is_faithful_ &= keeps_condition || pickup.condition.always_holds();
        finish_needs_blocks_ |= reads_plates(pickup.condition);
      }
      ++number;
    }
  }

  void loosen_keys_and_switches() {
    for (Key& key : marks_.keys) {
      key.takes.clear();
      if (std::exchange(key.again, false)) std::erase(marks_.spent, key.name);
    }
    for (const Switch& switch_ : std::exchange(marks_.switches, {})) {
      for (const std::string& name : switch_.toggles) {
        marks_.keys.push_back({.name = name, .cells = switch_.cells, .touch = switch_.touch, .needs = switch_.needs});
        std::erase(marks_.spent, name);
      }
    }
    is_faithful_ = false;
  }

  void relax_doors() {
    std::vector<Door> doors = std::exchange(marks_.doors, {});
    const std::size_t first_deadly = std::exchange(marks_.first_deadly_door, SIZE_MAX);
    for (std::size_t number = 0; number < doors.size(); ++number) {
      Door& door = doors[number];
      if (number == first_deadly) marks_.first_deadly_door = marks_.doors.size();
      const bool could_open = !door.keys.empty() || has_condition(door);
      drop_from(door.unless);
      if (rules_.was_unlocked(situation_.held, static_cast<Index>(number))) door.keys.clear();
      if (!could_open || !door.keys.empty() || has_condition(door)) marks_.doors.push_back(std::move(door));
    }
  }

  [[nodiscard]] bool may_blocks_close(Pos at) const {
    const Spot spot = arena_.spot_at(at);
    const auto reads = [&](Index door) { return reads_plates(rules_.locks()[door]); };
    return spot != no_spot && (arena_.room_of(spot) >= 0 || std::ranges::any_of(game_.marks().doors(spot), reads));
  }

  void relax_links() {
    const auto depends_on_blocks = [&](std::size_t number) {
      const Link& link = marks_.links[number];
      return how_.is_loose || reads_plates(rules_.locks()[ring_.lock_of_link(static_cast<Index>(number))]) ||
             (dead_end_of(map_, number) == nullptr && may_blocks_close(link.to)) ||
             (!link.one_way && may_blocks_close(link.from));
    };
    if (unforce_links(marks_.links, depends_on_blocks)) is_faithful_ = false;
    for (Link& link : marks_.links) drop_from(link.unless);
  }

  // The cells that the player must step on before any block of the room moves.
  [[nodiscard]] std::vector<Pos> cells_of_blocks(Index number) const {
    const Room& room = arena_.rooms()[number];
    std::vector<Pos> cells;
    for (const BlockPlace block : room.of(situation_.blocks)) cells.push_back(arena_.cell(block.spot()));
    std::ranges::sort(cells);
    return cells;
  }

  void add_keys(Index name, Index count, const std::vector<Pos>& cells) {
    for (Index i = 0; i < count; ++i) map_.add_key(key_at_blocks(arena_, ring_.name(name), cells));
  }

  // Blocks that reset may press plates without a push, so their names are held at once.
  void add_keys_for_plates(std::size_t number) {
    const PlateSet& set = forecast_.plates()[number];
    hold(set.name, set.overlapping);
    if (!set.under_foot.empty()) add_keys(set.name, 1, set.under_foot);
    if (how_.limit && how_.limit->name == set.name) return hold(set.name, how_.limit->count);
    Index by_blocks = 0, sites = 0;
    for (std::size_t i = 0; i < set.by_room.size(); ++i) {
      const Demand& all = set.by_room[i];
      const Index room = all.rooms()[0], most = prospect_.most_pressed[number][i];
      const Index pressed = arena_.rooms()[room].has_resets ? most : std::min(most, all.covered(situation_.blocks));
      hold(set.name, pressed);
      add_keys(set.name, most - pressed, cells_of_blocks(room));
      by_blocks += most;
      sites += all.count();
    }
    const auto is_in_a_room = [&](const Site& site) {
      return std::ranges::any_of(site, [&](Spot spot) { return arena_.room_of(spot) >= 0; });
    };
    is_faithful_ &= sites == std::ranges::count_if(set.sites, is_in_a_room) &&
                    (set.without_blocks() == 0 || by_blocks >= ring_.enough(set.name));
  }

  // If blocks decide when the game ends, a real player may walk on from where the relaxed one would have won.
  void add_objective() {
    for (const Demand& demand : how_.with_targets ? forecast_.targets() : std::span<const Demand>()) {
      const Index room = demand.rooms()[0];
      if (!arena_.rooms()[room].has_resets && demand.covered(situation_.blocks) < demand.count())
        map_.add_item({cells_of_blocks(room)});
    }
    for (const GoalCell& goal : rules_.marks().goals) {
      targets_.goals.push_back(with_condition(Goal{goal.at}, goal.condition));
      finish_needs_blocks_ |= reads_plates(goal.condition);
    }
    marks_.goals = targets_.goals;
    if (!marks_.items.empty()) targets_.collect = Collect::items;
    if (finish_needs_blocks_ || game_.has_targets()) targets_.winning_ends_play = false;
  }

  const Forecast& forecast_;
  const Game& game_;
  const Arena& arena_;
  const Rules& rules_;
  const KeyRing& ring_;
  const Situation& situation_;
  const Prospect& prospect_;
  const Relaxing& how_;
  Map map_;
  Marks& marks_;
  Targets targets_;
  CheckOptions options_;
  bool is_faithful_ = true, keys_read_plates_ = false, finish_needs_blocks_ = false;
};

}  // namespace

bool is_unwinnable(RelaxedLevel* relaxed) {
  bool can_be_won = true;
  if (relaxed != nullptr) within_budget([&] { can_be_won = relaxed->level.solver.can_be_won(); });
  return !can_be_won;
}

std::unique_ptr<RelaxedLevel> RelaxedLevel::of(const Forecast& forecast, const Situation& situation,
                                               const Prospect& prospect, const Relaxing& how) {
  return Relaxer(forecast, situation, prospect, how).make();
}

}  // namespace gridreach::detail
