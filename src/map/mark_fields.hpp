// The fields of each kind of mark. Legends, Python and pickles all use this table. Pickles store these names, so never
// rename one.
#pragma once

#include <tuple>

#include "gridreach/map.hpp"

namespace gridreach::detail {

template <class Mark, class Value>
struct MarkField {
  const char* name;
  Value Mark::* member;
  bool is_basic = false;  ///< it is listed even if it has its default value
};
template <class Mark, class Value>
MarkField(const char*, Value Mark::*, bool = false) -> MarkField<Mark, Value>;

template <class Mark>
struct MarkKind;

template <>
struct MarkKind<Goal> {
  static constexpr const char *one = "goal", *many = "goals";
  static constexpr auto all = &Map::goals;
  static void add(Map& map, Goal goal) { map.add_goal(goal.at, std::move(goal.needs), std::move(goal.unless)); }
  static constexpr std::tuple fields{MarkField{"at", &Goal::at, true}, MarkField{"needs", &Goal::needs},
                                     MarkField{"unless", &Goal::unless}};
};

template <>
struct MarkKind<Item> {
  static constexpr const char *one = "item", *many = "items";
  static constexpr auto all = &Map::items;
  static void add(Map& map, Item mark) { map.add_item(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"cells", &Item::cells, true}, MarkField{"touch", &Item::touch, true},
                                     MarkField{"label", &Item::label, true}, MarkField{"needs", &Item::needs},
                                     MarkField{"unless", &Item::unless}};
};

template <>
struct MarkKind<Key> {
  static constexpr const char *one = "key", *many = "keys";
  static constexpr auto all = &Map::keys;
  static void add(Map& map, Key mark) { map.add_key(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"name", &Key::name, true},   MarkField{"cells", &Key::cells, true},
                                     MarkField{"touch", &Key::touch, true}, MarkField{"label", &Key::label, true},
                                     MarkField{"needs", &Key::needs},       MarkField{"unless", &Key::unless},
                                     MarkField{"takes", &Key::takes},       MarkField{"again", &Key::again}};
};

template <>
struct MarkKind<Door> {
  static constexpr const char *one = "door", *many = "doors";
  static constexpr auto all = &Map::doors;
  static void add(Map& map, Door mark) { map.add_door(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"keys", &Door::keys, true},   MarkField{"cells", &Door::cells, true},
                                     MarkField{"label", &Door::label, true}, MarkField{"needs", &Door::needs},
                                     MarkField{"unless", &Door::unless},     MarkField{"spends", &Door::spends}};
};

template <>
struct MarkKind<Link> {
  static constexpr const char *one = "link", *many = "links";
  static constexpr auto all = &Map::links;
  static void add(Map& map, Link mark) { map.add_link(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"at", &Link::from, true},         MarkField{"to", &Link::to, true},
                                     MarkField{"one_way", &Link::one_way, true}, MarkField{"needs", &Link::needs},
                                     MarkField{"unless", &Link::unless},         MarkField{"forced", &Link::forced}};
};

template <>
struct MarkKind<Switch> {
  static constexpr const char *one = "switch", *many = "switches";
  static constexpr auto all = &Map::switches;
  static void add(Map& map, Switch mark) { map.add_switch(std::move(mark)); }
  static constexpr std::tuple fields{
      MarkField{"toggles", &Switch::toggles, true}, MarkField{"cells", &Switch::cells, true},
      MarkField{"touch", &Switch::touch, true},     MarkField{"label", &Switch::label, true},
      MarkField{"needs", &Switch::needs},           MarkField{"unless", &Switch::unless},
      MarkField{"takes", &Switch::takes},           MarkField{"forced", &Switch::forced}};
};

template <>
struct MarkKind<Block> {
  static constexpr const char *one = "block", *many = "blocks";
  static constexpr auto all = &Map::blocks;
  static void add(Map& map, Block mark) { map.add_block(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"at", &Block::at, true}, MarkField{"resets", &Block::resets, true},
                                     MarkField{"label", &Block::label, true}};
};

template <>
struct MarkKind<Target> {
  static constexpr const char *one = "target", *many = "targets";
  static constexpr auto all = &Map::targets;
  static void add(Map& map, Target mark) { map.add_target(mark); }
  static constexpr std::tuple fields{MarkField{"at", &Target::at, true}};
};

template <>
struct MarkKind<Plate> {
  static constexpr const char *one = "plate", *many = "plates";
  static constexpr auto all = &Map::plates;
  static void add(Map& map, Plate mark) { map.add_plate(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"gives", &Plate::gives, true}, MarkField{"cells", &Plate::cells, true},
                                     MarkField{"blocks_only", &Plate::blocks_only, true},
                                     MarkField{"label", &Plate::label, true}};
};

template <>
struct MarkKind<Hole> {
  static constexpr const char *one = "hole", *many = "holes";
  static constexpr auto all = &Map::holes;
  static void add(Map& map, Hole mark) { map.add_hole(mark); }
  static constexpr std::tuple fields{MarkField{"at", &Hole::at, true}};
};

template <>
struct MarkKind<Deadly> {
  static constexpr const char *one = "deadly", *many = "deadly";
  static constexpr auto all = &Map::deadly;
  static void add(Map& map, Deadly mark) { map.add_deadly(std::move(mark)); }
  static constexpr std::tuple fields{MarkField{"at", &Deadly::at, true}, MarkField{"unless", &Deadly::unless}};
};

/// Calls `visit` with an empty mark of each kind.
template <class Visit>
void for_each_kind_of_mark(const Visit& visit) {
  std::apply([&](const auto&... marks) { (visit(marks), ...); },
             std::tuple<Goal, Item, Key, Door, Link, Switch, Block, Target, Plate, Hole, Deadly>());
}

/// Calls `visit` with each MarkField and its value in this mark.
template <class Mark, class Visit>
void for_each_field(Mark& mark, const Visit& visit) {
  std::apply([&](const auto&... fields) { (visit(fields, mark.*fields.member), ...); },
             MarkKind<std::remove_const_t<Mark>>::fields);
}

}  // namespace gridreach::detail
