// The naive twins of classes, wrapping, the table of regions, choke and join.
#pragma once

#include <cmath>
#include <optional>

#include "naive/naive.hpp"

namespace naive {

/// A map with its doors shut, as labelling sees it.
class Landscape {
 public:
  /// Wrapping is for maps with no pipes or thin walls.
  Landscape(const Map& map, int connectivity, std::optional<Table<Index>> classes = {}, Wrap wrap = Wrap::none)
      : map_(map),
        moves_(map, connectivity, true),
        connectivity_(connectivity),
        classes_(std::move(classes)),
        wrap_(wrap) {}

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] Index class_at(Pos at) const { return classes_ ? (*classes_)[at] : 1; }
  [[nodiscard]] Pos wrapped(Pos at) const {
    if (wrap_ == Wrap::rows || wrap_ == Wrap::both) at.row = (at.row + map_.rows()) % map_.rows();
    if (wrap_ == Wrap::cols || wrap_ == Wrap::both) at.col = (at.col + map_.cols()) % map_.cols();
    return at;
  }
  [[nodiscard]] bool open(Pos at) const { return moves_.open(at); }

  /// Labels the open cells that `is_in` accepts.
  template <class IsIn>
  [[nodiscard]] Labels regions(const IsIn& is_in, bool by_links = true) const {
    Labels found{{map_, 0}};
    for_each_cell(map_, [&](Pos seed) {
      if (!open(seed) || !is_in(seed) || found.labels[seed] != 0) return;
      const Index label = found.labels[seed] = std::ssize(found.sizes);
      found.sizes.push_back(0);
      for (std::vector<Pos> stack{seed}; !stack.empty(); ++found.sizes.back()) {
        const Pos at = stack.back();
        stack.pop_back();
        for_each_neighbour(at, by_links, [&](Pos to) {
          if (!is_in(to) || class_at(to) != class_at(at) || found.labels[to] != 0) return;
          found.labels[to] = label;
          stack.push_back(to);
        });
      }
    });
    return found;
  }
  [[nodiscard]] Labels regions() const {
    return regions([](Pos) { return true; });
  }

 private:
  template <class Visit>
  void for_each_neighbour(Pos at, bool by_links, const Visit& visit) const {
    by_links ? moves_.from(at, visit) : moves_.steps_from(at, visit);
    for (int i = 0; wrap_ != Wrap::none && i < 9; ++i) {
      const Pos to = wrapped({at.row + i / 3 - 1, at.col + i % 3 - 1});
      if ((connectivity_ == 8 || i % 2 == 1) && open(to)) visit(to);
    }
  }

  Map map_;
  Moves moves_;
  int connectivity_;
  std::optional<Table<Index>> classes_;
  Wrap wrap_;
};

inline Index sum_squares(const Labels& found) {
  Index sum = 0;
  for (const Index size : found.sizes) sum += size * size;
  return sum;
}

/// By column name, each with a number for each region.
inline std::map<std::string, std::vector<double>> region_table(const Landscape& land) {
  const Labels found = land.regions();
  std::map<std::string, std::vector<double>> table;
  for (const char* name : {"label", "value", "cells", "top", "left", "bottom", "right", "row", "col", "perimeter"})
    table[name].resize(found.sizes.size() - 1);
  for_each_cell(land.map(), [&](Pos at) {
    const Index label = found.labels[at];
    if (label == 0) return;
    const auto of = [&](const char* name) -> double& { return table[name][label - 1]; };
    const auto row = static_cast<double>(at.row), col = static_cast<double>(at.col);
    if (of("cells")++ == 0) of("top") = row, of("left") = col;
    of("label") = static_cast<double>(label);
    of("value") = static_cast<double>(land.class_at(at));
    of("left") = std::min(of("left"), col);
    of("right") = std::max(of("right"), col);
    of("bottom") = row;
    of("row") += row;
    of("col") += col;
    for (const Pos way : {Pos{0, 1}, Pos{1, 0}, Pos{0, -1}, Pos{-1, 0}}) {
      const Pos next = land.wrapped({at.row + way.row, at.col + way.col});
      if (!land.open(next) || found.labels[next] != label) ++of("perimeter");
    }
  });
  for (const char* name : {"row", "col"})
    std::ranges::transform(table[name], table["cells"], table[name].begin(), std::divides());
  return table;
}

struct Losses {
  Table<Index> loss, cut_off;
};

/// Removes each cell in turn, and labels its region again.
inline Losses choke(const Landscape& land) {
  const Labels before = land.regions();
  Losses found{{land.map(), 0}, {land.map(), 0}};
  for_each_cell(land.map(), [&](Pos lost) {
    if (!land.open(lost)) return;
    const Index size = before.sizes[before.labels[lost]];
    const Labels pieces = land.regions([&](Pos at) { return at != lost && before.labels[at] == before.labels[lost]; });
    found.loss[lost] = size * size - sum_squares(pieces);
    found.cut_off[lost] = size - 1 - std::ranges::max(pieces.sizes);
  });
  return found;
}

/// The result of breaking some walls of a map whose doors are shut.
struct Outcome {
  Index count, sum_squares;
  Index regions_apart;  ///< how many of the regions contain cells that were open before
};
inline Outcome after_breaking(const Map& map, int connectivity, const std::vector<Pos>& walls) {
  Map after = map;
  for (const Pos at : walls) after.set(at, Cell::open);
  const Labels found = regions(after, Moves(after, connectivity, true));
  std::set<Index> old;
  for_each_cell(map, [&](Pos at) {
    if (map.cell(at) == Cell::open) old.insert(found.labels[at]);
  });
  return {std::ssize(found.sizes) - 1, sum_squares(found), std::ssize(old)};
}

/// Tries every circle through one, two or three of the cells.
inline bool fit_in_circle(const std::vector<Pos>& cells, double diameter) {
  const auto holds_all = [&](double row, double col) {
    return std::ranges::all_of(cells, [&](Pos at) {
      return std::hypot(static_cast<double>(at.row) - row, static_cast<double>(at.col) - col) <= diameter / 2 + 1e-9;
    });
  };
  for (const Pos a : cells) {
    for (const Pos b : cells) {
      if (holds_all(static_cast<double>(a.row + b.row) / 2, static_cast<double>(a.col + b.col) / 2)) return true;
      for (const Pos c : cells) {
        const Index br = b.row - a.row, bc = b.col - a.col, cr = c.row - a.row, cc = c.col - a.col;
        const Index bb = br * br + bc * bc, dd = cr * cr + cc * cc;
        const auto twice_area = static_cast<double>(2 * (br * cc - bc * cr));
        if (twice_area != 0 &&
            holds_all(static_cast<double>(a.row) + static_cast<double>(cc * bb - bc * dd) / twice_area,
                      static_cast<double>(a.col) + static_cast<double>(br * dd - cr * bb) / twice_area))
          return true;
      }
    }
  }
  return cells.empty();
}

template <class Visit>
void for_each_subset(const std::vector<Pos>& cells, const Visit& visit) {
  for (unsigned bits = 0; bits < 1U << cells.size(); ++bits) {
    std::vector<Pos> subset;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if ((bits >> i & 1) != 0) subset.push_back(cells[i]);
    }
    visit(subset);
  }
}

}  // namespace naive
