// Builds a table with one row for each element of a list. For add_cells() and finish(), each has a cell, `at`.
#pragma once

#include <algorithm>
#include <functional>

#include "base/grid.hpp"
#include "label/wall_ranking.hpp"
#include "label/wall_scan.hpp"
#include "report/result.hpp"

namespace gridreach::detail {

template <class Thing>
class CellTable {
 public:
  CellTable(const Result& result, std::span<const Thing> things) : result_(result), things_(things) {}

  template <class Number, class NumberOf>
  void add(const char* name, const NumberOf& number_of) {
    Buffer<Number> numbers = make_buffer<Number>(std::ssize(things_));
    std::ranges::transform(things_, numbers.get(),
                           [&](const Thing& thing) { return static_cast<Number>(std::invoke(number_of, thing)); });
    table_.push_back({name, to_grid(std::move(numbers), std::ssize(things_), 1)});
  }
  /// Adds a column with the same number type as the gain and loss arrays.
  template <class NumberOf>
  void add_squares(const char* name, const NumberOf& number_of) {
    const bool fit = score_type(Score::gain, result_.rows() * result_.cols()) == Grid::Type::int64;
    fit ? add<std::int64_t>(name, number_of) : add<double>(name, number_of);
  }
  /// `mesh_of` is given the index of a row.
  template <class MeshOf>
  void add_mesh(const char* name, const MeshOf& mesh_of) {
    if (result_.origin().georeference)
      add<double>(name, [&](const Thing& thing) { return mesh_of(&thing - things_.data()); });
  }
  template <class TextOf>
  void add_texts(const char* name, const TextOf& text_of) {
    Column& column = table_.emplace_back(Column{name});
    for (const Thing& thing : things_) column.texts.emplace_back(text_of(thing));
  }

  void add_cells() {
    add<std::int64_t>("row", [](const Thing& thing) { return thing.at.row; });
    add<std::int64_t>("col", [](const Thing& thing) { return thing.at.col; });
  }

  /// Adds each cell's coordinates, and in a world the name of its map.
  Table finish() {
    if (const std::optional<Georeference>& georeference = result_.origin().georeference) {
      add<double>("x", [&](const Thing& thing) { return georeference->centre(thing.at).x; });
      add<double>("y", [&](const Thing& thing) { return georeference->centre(thing.at).y; });
    }
    if (result_.origin().maps.size() > 1)
      add_texts("place", [&](const Thing& thing) { return place_name(result_.origin(), thing.at); });
    return std::move(table_);
  }

  Table take() { return std::move(table_); }

 private:
  const Result& result_;
  std::span<const Thing> things_;
  Table table_;
};

template <class Thing>
CellTable(const Result&, const std::vector<Thing>&) -> CellTable<Thing>;

}  // namespace gridreach::detail
