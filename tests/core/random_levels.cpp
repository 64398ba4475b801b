#include "core/random_levels.hpp"
#include "map/origin.hpp"

namespace gridreach {
namespace {

class LevelMaker {
 public:
  explicit LevelMaker(Dice& dice, bool moves = false)
      : dice_(dice),
        moves_(moves),
        kind_(dice.pick({Kind::one_name, Kind::keys_and_doors, Kind::monotone, Kind::all_rules, Kind::all_rules})),
        map_(1 + dice.below(kind_ == Kind::one_name && !moves ? 5 : 4), 3 + dice.below(moves ? 4 : 6)) {}

  Trial make() && {
    Trial trial;
    naive::Game& game = trial.game;
    lay_ground();
    map_.set(game.start = dice_.cell(map_), Cell::open);
    map_.add_start(game.start);
    add_doors(game.start);
    add_pickups();
    add_links();
    add_hazards(game.start);
    if (moves_) add_motion(game.start);
    for (Index i = dice_.pick({0, 1, 1, 1, 2}); i > 0; --i) add_goal();
    std::optional<Collect>& collect = trial.objective.collect;
    if (dice_.percent(30)) collect = dice_.pick({Collect::keys, Collect::items});
    if (map_.goals().empty() && (map_.targets().empty() || collect) &&
        (collect == Collect::keys ? map_.keys().empty() : map_.items().empty()))
      add_goal();
    add_thin_walls(dice_, map_);
    game.map = map_;
    game.connectivity = dice_.pick({4, 4, 4, 8});
    game.goals = map_.goals();
    game.collect = map_.goals().empty() && map_.targets().empty() ? collect.value_or(Collect::items) : collect;
    while (dice_.percent(30)) game.have.insert(name());
    for (Index i = dice_.pick({0, 1, 2, 3}) + (kind_ == Kind::one_name ? 1 : 0); i > 0; --i) {
      game.spend.insert(kind_ == Kind::monotone ? "a" : name());
    }
    return trial;
  }

 private:
  enum class Kind : std::uint8_t { one_name, keys_and_doors, monotone, all_rules };

  std::string name() { return kind_ == Kind::one_name ? "a" : dice_.pick({"a", "a", "b", "c"}); }
  bool by_any_rule(Index percent) { return kind_ == Kind::all_rules && dice_.percent(percent); }

  std::vector<Pos> cells() {
    std::vector<Pos> some{dice_.cell(map_)};
    if (dice_.percent(12))
      some.push_back(dice_.percent(70) ? Pos{some[0].row, (some[0].col + 1) % map_.cols()} : dice_.cell(map_));
    return some;
  }

  template <class Mark>
  Mark with_condition(Mark mark, Index percent) {
    const auto entry = [&] {
      if (moves_ && dice_.percent(40)) return std::string(dice_.pick({"p", "p", "p*2"}));
      return (kind_ == Kind::monotone ? dice_.pick({"b", "c"}) : name()) + (dice_.percent(20) ? "*2" : "");
    };
    while (kind_ >= Kind::monotone && dice_.percent(percent)) mark.needs.push_back(entry());
    if (by_any_rule(percent)) mark.unless.push_back(entry());
    return mark;
  }

  void lay_ground() {
    const Index walls = moves_ ? dice_.pick({0, 5, 15}) : dice_.pick({5, 20, 35});
    const Index arrows = kind_ == Kind::one_name ? 0 : dice_.pick({0, 0, 8, 20});
    naive::for_each_cell(map_, [&](Pos at) {
      if (dice_.percent(walls)) map_.set(at, dice_.percent(10) ? Cell::void_ : Cell::wall);
      if (dice_.percent(arrows)) map_.set_one_way(at, dice_.pick({north, east, south, west}));
      const auto pipe = static_cast<Sides>(dice_.below(16));
      if (dice_.percent(3)) map_.set_sides(at, pipe, pipe);
    });
  }

  void add_doors(Pos start) {
    std::set<Pos> taken{start};
    for (Index i = dice_.below(moves_ ? 3 : (kind_ == Kind::one_name ? 14 : 7)); i > 0; --i) {
      Door door = with_condition(Door{{name()}, cells()}, 25);
      if (dice_.percent(12)) door.keys.push_back(name());
      if (kind_ != Kind::one_name && dice_.percent(10)) door.spends = 2;
      if (detail::has_condition(door) && dice_.percent(70)) door.keys.clear();
      const bool clashes = std::ranges::any_of(door.cells, [&](Pos at) { return !taken.insert(at).second; });
      if (std::ranges::count(door.cells, start) == 0 && (!clashes || dice_.percent(10))) map_.add_door(door);
    }
  }

  void add_pickups() {
    for (Index i = dice_.below(moves_ ? 3 : 6); i > 0; --i) {
      Key key = with_condition(Key{name(), cells(), dice_.percent(8)}, 12);
      if (by_any_rule(20)) key.takes.push_back(name());
      key.again = by_any_rule(20);
      map_.add_key(key);
    }
    for (Index i = dice_.below(3); i > 0; --i) map_.add_item(with_condition(Item{cells(), dice_.percent(10)}, 12));
    while (map_.switches().size() < 3 && by_any_rule(50)) {
      Switch switch_ = with_condition(Switch{{name()}, cells(), dice_.percent(15)}, 12);
      if (dice_.percent(15)) switch_.toggles.push_back(name());
      if (dice_.percent(20)) switch_.takes.push_back(name());
      switch_.forced = dice_.percent(35);
      map_.add_switch(switch_);
    }
  }

  void add_links() {
    while (dice_.percent(kind_ >= Kind::monotone ? 50 : 15)) {
      const Pos to = map_.links().empty() || dice_.percent(70) ? dice_.cell(map_) : map_.links().back().from;
      Link link{dice_.cell(map_), to, kind_ != Kind::one_name && dice_.percent(50)};
      link.forced = kind_ >= Kind::monotone && dice_.percent(50);
      map_.add_link(link.forced && kind_ == Kind::monotone ? link : with_condition(link, 30));
    }
  }

  void add_hazards(Pos start) {
    while (dice_.percent(moves_ ? 40 : 20)) {
      const Pos at = dice_.cell(map_);
      if (at == start || map_.cell(at) != Cell::open) continue;
      Deadly deadly{at};
      while (dice_.percent(55)) deadly.unless.push_back(moves_ && dice_.percent(30) ? "p" : name());
      dice_.percent(moves_ ? 50 : 20) ? map_.add_hole({at}) : map_.add_deadly(deadly);
    }
  }

  void add_motion(Pos start) {
    const Index ice = dice_.pick({0, 0, 0, 25, 80});
    naive::for_each_cell(map_,
                         [&](Pos at) { map_.cell(at) == Cell::open&& dice_.percent(ice) ? map_.set_ice(at) : void(); });
    if (dice_.percent(25)) {
      const Index left = 1 + dice_.below(map_.cols() - 1);
      detail::MapAccess::edit_origin(map_).maps = {{"left", {0, 0}, map_.rows(), left},
                                                   {"right", {0, left}, map_.rows(), map_.cols() - left}};
    }
    std::set<Pos> taken{start};
    for (const Hole& hole : map_.holes()) taken.insert(hole.at);
    for (Index i = dice_.pick({0, 1, 1, 2, 2, 3}); i > 0; --i) {
      const Pos at = dice_.cell(map_);
      if (map_.cell(at) == Cell::open && taken.insert(at).second) map_.add_block({at, dice_.percent(70)});
    }
    for (const Block& block : std::vector(map_.blocks())) {
      const Pos near{std::clamp<Index>(block.at.row + dice_.pick({0, 0, 1, -1}), 0, map_.rows() - 1),
                     std::clamp<Index>(block.at.col + dice_.pick({0, 1, -1}), 0, map_.cols() - 1)};
      if (dice_.percent(20)) map_.add_target({near});
      if (dice_.percent(45)) map_.add_plate({{"p"}, {near}, dice_.percent(40)});
    }
    while (dice_.percent(30)) map_.add_plate({{dice_.percent(70) ? "p" : name()}, cells(), dice_.percent(20)});
    if (const Pos at = dice_.cell(map_); !map_.plates().empty() && taken.insert(at).second)
      map_.add_door({.cells = {at}, .needs = {dice_.pick({"p", "p", "p*2"})}});
  }

  void add_goal() {
    const Goal goal = with_condition(Goal{dice_.cell(map_)}, 20);
    map_.add_goal(goal.at, goal.needs, goal.unless);
  }

  Dice& dice_;
  bool moves_;
  Kind kind_;
  Map map_;
};

}  // namespace

void for_all_trials(const std::function<void(Trial&, Dice&)>& property) {
  for_all_seeds([&](Dice& dice) {
    for (int i = 0; i < 3; ++i) {
      Trial trial = LevelMaker(dice).make();
      property(trial, dice);
    }
  });
}

void for_all_moving_trials(const std::function<void(Trial&, Dice&)>& property) {
  for_all_seeds([&](Dice& dice) {
    for (int i = 0; i < 3; ++i) {
      Trial trial = LevelMaker(dice, true).make();
      property(trial, dice);
    }
  });
}

Trial random_block_dungeon(Dice& dice) {
  const Index rooms = 2 + dice.below(2);
  Map map(5, 4 * rooms + 1, Cell::wall);
  const auto somewhere = [&] { return Pos{0, dice.below(map.cols())}; };
  for (Index col = 0; col < map.cols(); ++col) map.set({0, col}, Cell::open);
  for (Index left = 0; left + 4 < map.cols(); left += 4) {
    const std::string name(1, static_cast<char>('p' + left / 4));
    const Index depth = dice.pick({3, 3, 4}), width = dice.pick({1, 1, 1, 2});
    for (Index row = 1; row <= depth; ++row) {
      for (Index col = 1; col <= width; ++col) map.set({row, left + col}, Cell::open);
    }
    const Pos end{dice.percent(85) ? depth : depth - 1, left + 1};
    map.add_block({{dice.pick({1, 2}), left + 1}});
    if (dice.percent(10)) map.add_hole({{3, left + width}});
    dice.percent(75) ? map.add_plate({{name}, {end}, dice.percent(50)}) : map.add_target({end});
    if (dice.percent(70)) map.add_door({.cells = {{0, left + 3}}, .needs = {name}});
    if (dice.percent(30)) map.add_door({{"a"}, {{0, left + 4}}});
    if (dice.percent(10)) map.set_one_way({0, left + 2}, east);
    if (dice.percent(25)) map.add_door({{"a"}, {{1, left + 3}}});
    if (dice.percent(60)) map.add_key({"a", {dice.percent(80) ? Pos{0, left} : Pos{2, left + 1}}});
    if (dice.percent(10)) map.add_link({somewhere(), somewhere(), dice.percent(30)});
  }
  const Pos start{0, 0}, goal = dice.percent(70) ? Pos{0, map.cols() - 1} : somewhere();
  return {{map, 4, start, {{goal}}, {}, {}, {"a"}}, {start, goal}};
}

Trial random_world_with_resets(Dice& dice) {
  Map map(3, 12, Cell::wall);
  for (Index left = 0; left < map.cols(); left += 4) {
    const std::string name(1, static_cast<char>('p' + left / 4));
    detail::MapAccess::edit_origin(map).maps.push_back({name, {0, left}, 3, 4});
    for (Index cell = 0; cell < 9; ++cell) map.set({cell / 3, left + cell % 3}, Cell::open);
    const Pos gate{dice.below(3), left + 3};
    if (left + 4 < map.cols()) {
      map.set(gate, Cell::open);
      if (dice.percent(70))
        map.add_door(dice.percent(50) ? Door{{name}, {gate}} : Door{.cells = {gate}, .needs = {name}});
      if (dice.percent(20)) map.add_link({gate, {dice.below(3), (left + 8) % 12}, dice.percent(30)});
    }
    if (left == 8) continue;
    map.add_block({{1, left + 1}, dice.percent(90)});
    if (dice.percent(30)) map.add_block({{dice.pick({0, 2}), left + 1}, dice.percent(90)});
    map.add_plate({{name}, {{dice.pick({0, 1, 1, 2}), left + dice.pick({0, 2, 2})}}, dice.percent(70)});
  }
  const Pos start{0, dice.pick({0, 0, 4})}, goal{2, dice.pick({0, 6, 10, 10})};
  return {{map, 4, start, {{goal}}, {}, {}, {}}, {start, goal}};
}

Trial random_sokoban_on_a_corridor(Dice& dice) {
  Map map(6, 7, Cell::wall);
  for (Index col = 0; col < map.cols(); ++col) map.set({5, col}, Cell::open);
  for (const Index left : {0, 4}) {
    for (Index cell = 0; cell < 12; ++cell) map.set({cell / 3, left + cell % 3}, Cell::open);
    map.set({4, left + dice.pick({0, 1, 1, 1})}, Cell::open);
    map.add_block({{dice.pick({1, 2}), left + 1}});
    if (dice.percent(90)) map.add_target({{dice.below(6), left + dice.pick({0, 1, 1, 2})}});
  }
  map.add_target({map.targets().empty() ? Pos{0, 0} : map.targets()[0].at});
  const Pos player{5, 3};
  return {{.map = map, .start = player, .goals = {}, .collect = {}, .have = {}, .spend = {}}, {player}};
}

Trial random_sokoban(Dice& dice) {
  Map map(4 + dice.below(2), 4 + dice.below(3));
  naive::for_each_cell(map, [&](Pos at) { dice.percent(15) ? map.set(at, Cell::wall) : void(); });
  Pos player = dice.cell(map);
  map.set(player, Cell::open);
  std::set<Pos> blocks;
  for (Index i = 2 + dice.below(2); i > 0; --i) blocks.insert(dice.cell(map));
  std::erase_if(blocks, [&](Pos at) { return at == player || map.cell(at) != Cell::open; });
  map.add_target({blocks.empty() ? player : *blocks.begin()});
  for (const Pos at : blocks) dice.percent(90) ? map.add_target({at}) : void();
  for (int i = 0; i < 150; ++i) {
    const Pos way = dice.pick<Pos>({{0, 1}, {0, -1}, {1, 0}, {-1, 0}});
    const Pos to{player.row + way.row, player.col + way.col};
    if (!map.contains(to) || map.cell(to) != Cell::open || blocks.contains(to)) continue;
    if (dice.percent(60) && blocks.erase({player.row - way.row, player.col - way.col}) > 0) blocks.insert(player);
    player = to;
  }
  if (const Pos at = dice.cell(map); dice.percent(40) && at != player && !blocks.contains(at)) map.set(at, Cell::wall);
  for (const Pos at : blocks) map.add_block({at});
  return {{.map = map, .start = player, .goals = {}, .collect = {}, .have = {}, .spend = {}}, {player}};
}

Trial random_dungeon(Dice& dice, bool has_one_name) {
  Map map(dice.pick({3, 5, 5}), 7, Cell::wall);
  const auto room = [&] { return Pos{2 * dice.below(map.rows() / 2 + 1), 2 * dice.below(4)}; };
  const auto name = [&] { return has_one_name ? "a" : dice.pick({"a", "a", "a", "b", "b", "c"}); };
  const Index ledges = has_one_name ? 0 : dice.pick({0, 10, 25});
  naive::for_each_cell(map, [&](Pos at) {
    if (at.row % 2 + at.col % 2 == 0) map.set(at, Cell::open);
    if (at.row % 2 + at.col % 2 != 1) return;
    if (dice.percent(ledges)) {
      map.set_one_way(at, at.row % 2 == 1 ? dice.pick({north, south}) : dice.pick({east, west}));
    } else if (dice.percent(65)) {
      has_one_name || dice.percent(75) ? map.add_door({{name()}, {at}}) : map.set(at, Cell::open);
    }
  });
  const Pos start = room();
  const Pos goal = room();
  for (Index i = 2 + dice.below(7); i > 0; --i) map.add_key({name(), {dice.percent(25) ? start : room()}});
  return {{map, 4, start, {{goal}}, {}, {}, dice.percent(50) ? naive::Names{"a"} : naive::Names{"a", "b"}},
          {start, goal}};
}

}  // namespace gridreach
