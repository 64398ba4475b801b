// The naive twins: reference implementations that follow each question's definition, cell by cell. They use only the
// public Map and its list of closed steps.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "gridreach/gridreach.hpp"
#include "map/marks.hpp"

namespace naive {

using namespace gridreach;
using Names = std::set<std::string>;
using Hand = std::multiset<std::string>;

/// One value per cell.
template <class T>
struct Table {
  Index rows, cols;
  std::vector<T> values;
  Table(const Map& map, T fill) : rows(map.rows()), cols(map.cols()), values(rows * cols, fill) {}
  T& operator[](Pos at) { return values[at.row * cols + at.col]; }
  const T& operator[](Pos at) const { return values[at.row * cols + at.col]; }
};

template <class Visit>
void for_each_cell(const Map& map, const Visit& visit) {
  for (Index row = 0; row < map.rows(); ++row) {
    for (Index col = 0; col < map.cols(); ++col) visit(Pos{row, col});
  }
}

inline bool opens(const Door& door, const Names& have) {
  return std::ranges::any_of(door.keys, [&](const std::string& name) { return have.contains(name); });
}

/// `entry` is like "a" or "a*2".
inline bool holds(const Hand& hand, const std::string& entry) {
  const std::size_t star = entry.find('*');
  return hand.count(entry.substr(0, star)) >= (star == std::string::npos ? 1 : std::stoul(entry.substr(star + 1)));
}

/// True if the mark's condition holds.
template <class Mark>
bool works(const Mark& mark, const Hand& hand) {
  const auto is_held = [&](const std::string& entry) { return holds(hand, entry); };
  return std::ranges::all_of(mark.needs, is_held) && std::ranges::none_of(mark.unless, is_held);
}

inline bool needs_no_key(const Door& door) {
  return door.keys.empty() && (!door.needs.empty() || !door.unless.empty());
}

/// Calls `visit` with each link that can be taken from the cell, and where it leads.
template <class Visit>
void for_each_link_from(const Map& map, Pos at, const Visit& visit) {
  for (const Link& link : map.links()) {
    if (link.from == at) visit(link, link.to);
    if (link.to == at && !link.one_way) visit(link, link.from);
  }
}

/// Returns the map in which each door that `have` does not open is void.
inline Map with_doors_shut(Map map, const Names& have) {
  for (const Door& door : std::vector(map.doors())) {
    for (const Pos at : door.cells) {
      if (!opens(door, have) || map.cell(at) == Cell::wall) map.set(at, Cell::void_);
    }
  }
  return map;
}

/// The moves of a map whose doors are all open. With `two_way`, every move is reversible, as in regions and breach.
class Moves {
 public:
  Moves(const Map& map, int connectivity, bool two_way = false)
      : map_(map), connectivity_(connectivity), open_(map, 0), enter_(map, 0), exit_(map, 0) {
    for_each_cell(map, [&](Pos at) {
      open_[at] = map.cell(at) == Cell::open;
      enter_[at] = map.enter_sides(at) | (two_way ? map.exit_sides(at) : 0);
      exit_[at] = map.exit_sides(at) | (two_way ? map.enter_sides(at) : 0);
    });
    for (const Link& link : map.links()) {
      links_.emplace(link.from, link.to);
      if (two_way || !link.one_way) links_.emplace(link.to, link.from);
    }
  }

  [[nodiscard]] bool open(Pos at) const {
    return at.row >= 0 && at.row < open_.rows && at.col >= 0 && at.col < open_.cols && open_[at] != 0;
  }

  template <class Visit>
  void steps_from(Pos at, const Visit& visit) const {
    const auto straight = [&](Pos to, Sides out, Sides in) {
      if (open(to) && (exit_[at] & out) != 0 && (enter_[to] & in) != 0 && !is_closed(at, to)) visit(to);
    };
    straight({at.row - 1, at.col}, north, south);
    straight({at.row + 1, at.col}, south, north);
    straight({at.row, at.col - 1}, west, east);
    straight({at.row, at.col + 1}, east, west);
    for (int corner = 0; connectivity_ == 8 && corner < 4; ++corner) {
      const Pos to{at.row + (corner < 2 ? -1 : 1), at.col + (corner % 2 == 0 ? -1 : 1)};
      if (open(to) && (enter_[at] & exit_[at] & enter_[to] & exit_[to]) == all_sides && !is_closed(at, to)) visit(to);
    }
  }

  template <class Visit>
  void from(Pos at, const Visit& visit) const {
    steps_from(at, visit);
    for (auto [link, end] = links_.equal_range(at); link != end; ++link) {
      if (open(link->second)) visit(link->second);
    }
  }

 private:
  [[nodiscard]] bool is_closed(Pos from, Pos to) const { return detail::is_closed(map_, from, to); }

  Map map_;
  int connectivity_;
  Table<std::uint8_t> open_, enter_, exit_;
  std::multimap<Pos, Pos> links_;
};

struct Labels {
  Table<Index> labels;
  std::vector<Index> sizes{0};
};

inline Labels regions(const Map& map, const Moves& moves) {
  Labels found{{map, 0}};
  std::vector<Pos> stack;
  for_each_cell(map, [&](Pos seed) {
    if (!moves.open(seed) || found.labels[seed] != 0) return;
    const Index label = found.labels[seed] = std::ssize(found.sizes);
    found.sizes.push_back(0);
    for (stack.push_back(seed); !stack.empty(); ++found.sizes.back()) {
      const Pos at = stack.back();
      stack.pop_back();
      moves.from(at, [&](Pos to) {
        if (found.labels[to] == 0) stack.push_back(to);
        found.labels[to] = label;
      });
    }
  });
  return found;
}

inline Labels regions(const Map& map, int connectivity, const Names& have = {}) {
  return regions(map, Moves(with_doors_shut(map, have), connectivity, true));
}

/// Calls `visit(position, labels)` for each wall, with the regions that it would step into if it were floor.
template <class Visit>
void for_each_wall(const Map& shut, int connectivity, const Labels& found, const Visit& visit) {
  Map all_floor = shut;
  for_each_cell(shut, [&](Pos at) {
    if (shut.cell(at) == Cell::wall) all_floor.set(at, Cell::open);
  });
  const Moves moves(all_floor, connectivity, true);
  for_each_cell(shut, [&](Pos at) {
    if (shut.cell(at) != Cell::wall) return;
    std::set<Index> labels;
    moves.from(at, [&](Pos to) { labels.insert(found.labels[to]); });
    labels.erase(0);
    visit(at, labels);
  });
}

inline Table<Index> spread(const Map& map, const Moves& moves, const std::vector<Pos>& sources,
                           Index steps = INT64_MAX) {
  Table<Index> distance(map, -1);
  std::deque<Pos> queue;
  const auto reach = [&](Pos at, Index step) {
    if (!moves.open(at) || distance[at] >= 0 || step > steps) return;
    distance[at] = step;
    queue.push_back(at);
  };
  for (const Pos at : sources) reach(at, 0);
  for (; !queue.empty(); queue.pop_front()) {
    moves.from(queue.front(), [&](Pos to) { reach(to, distance[queue.front()] + 1); });
  }
  return distance;
}

inline std::vector<Pos> edge(const Map& map) {
  std::vector<Pos> cells;
  for_each_cell(map, [&](Pos at) {
    const int outward = (at.row == 0 ? north : 0) | (at.row == map.rows() - 1 ? south : 0) | (at.col == 0 ? west : 0) |
                        (at.col == map.cols() - 1 ? east : 0);
    int ways_in = map.enter_sides(at) & outward;
    for (int side = 0; side < 4; ++side) {
      if (detail::is_closed(map, at, detail::beside(at, side))) ways_in &= ~(1 << side);
    }
    if (ways_in != 0) cells.push_back(at);
  });
  return cells;
}

template <class Pickup>
bool picks_up(const Map& map, const Pickup& pickup, Pos standing) {
  return std::ranges::any_of(pickup.cells, [&](Pos at) {
    return std::abs(at.row - standing.row) + std::abs(at.col - standing.col) <= (pickup.touch ? 1 : 0) &&
           !detail::is_closed(map, at, standing);
  });
}

template <class Pickup>
bool picked_up(const Map& map, const Pickup& pickup, const Table<Index>& reached) {
  for (const Pos at : pickup.cells) {
    for (Index row = std::max<Index>(0, at.row - 1); row <= std::min(reached.rows - 1, at.row + 1); ++row) {
      for (Index col = std::max<Index>(0, at.col - 1); col <= std::min(reached.cols - 1, at.col + 1); ++col) {
        if (reached[{row, col}] >= 0 && picks_up(map, pickup, {row, col})) return true;
      }
    }
  }
  return false;
}

struct Spheres {
  Table<Index> sphere;
  std::vector<Sphere> spheres;
  Names have;
};

/// Repeats the flood fill with every key found so far, until it reaches no new cell.
inline Spheres keys(const Map& map, int connectivity, const std::vector<Pos>& sources, const Names& have) {
  Spheres found{{map, -1}, {}, have};
  Names picked;
  for (Index items = 0;;) {
    const Table<Index> reached = spread(map, Moves(with_doors_shut(map, found.have), connectivity), sources);
    Sphere sphere;
    for_each_cell(map, [&](Pos at) {
      if (reached[at] < 0 || found.sphere[at] >= 0) return;
      found.sphere[at] = std::ssize(found.spheres);
      ++sphere.cells;
    });
    if (sphere.cells == 0) return found;
    for (const Key& key : map.keys()) {
      if (picked_up(map, key, reached) && picked.insert(key.name).second) sphere.keys.push_back(key.name);
    }
    std::ranges::sort(sphere.keys);
    found.have.insert(picked.begin(), picked.end());
    sphere.items =
        std::ranges::count_if(map.items(), [&](const Item& item) { return picked_up(map, item, reached); }) - items;
    items += sphere.items;
    found.spheres.push_back(sphere);
  }
}

}  // namespace naive
