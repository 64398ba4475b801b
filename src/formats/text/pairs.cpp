#include "formats/text/pairs.hpp"

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/foreign.hpp"
#include "formats/text/position_table.hpp"
#include "formats/vector/features.hpp"

namespace gridreach::detail {
namespace {

// A line is a bucket, the map's name, its width and height, the start's and the goal's x and y, and the length. The
// name may have spaces in it, so fields count from the end.
Pairs read_scenario(const Input& input, std::span<const Line> lines, const Map& map) {
  Pairs pairs{{}, {}, true};
  for (const Line& line : lines.subspan(1)) {
    const std::vector<std::string_view> words = split_words(line.text);
    if (words.empty()) continue;
    if (words.size() < 9) {
      input.fail(cat("line ", line.number, " has ", counted(std::ssize(words), "field"),
                     ", and a scenario's has 9: bucket, map, width, height, start x and y, goal x and y, and length"));
    }
    const auto x_and_y = [&](std::size_t from_end) {
      const Index x = whole_field(input, line, words[words.size() - from_end]);
      return Pos{whole_field(input, line, words[words.size() - from_end + 1]), x};
    };
    if (const Pos shape = x_and_y(7); shape != Pos{map.rows(), map.cols()}) {
      input.fail(cat("line ", line.number, " is for a map of ", counted(shape.row, "row"), " and ",
                     counted(shape.col, "column"), ", and this one has ", map.rows(), " and ", map.cols()));
    }
    require_on_map(input, cat("line ", line.number), map, pairs.starts.emplace_back(x_and_y(5)));
    require_on_map(input, cat("line ", line.number), map, pairs.goals.emplace_back(x_and_y(3)));
    note_work(64);
  }
  return pairs;
}

Pairs read_any_pairs(const Input& input, const Map& map, std::optional<double> snap) {
  if (std::optional<Layer> layer = read_vector_file(input, "")) return pairs_in(input, std::move(*layer), map, snap);
  refuse_foreign_format(input);
  const std::string text = read_text(input);
  const std::vector<Line> lines = split_lines(text);
  const std::vector<std::string_view> first = split_words(lines.empty() ? "" : lines[0].text);
  if (first.size() == 2 && lower_case(first[0]) == "version" && to_number(first[1]))
    return read_scenario(input, lines, map);
  return pairs_in(input, PositionTable(input, lines, {"from_", "to_"}, map).layer(), map, snap);
}

}  // namespace

Pairs pairs_in(const Input& input, Layer layer, const Map& map, std::optional<double> snap) {
  const OpenCells open_cells(map, "end", snap);
  Pairs pairs;
  for (const Coverage& ends : ends_of_features(input, std::move(layer), map)) {
    note_work(64);
    for (std::size_t i = 0; i < 2; ++i) {
      const Coverage end =
          ends.cells.empty() ? Coverage{ends.name, {}, {ends.points[i]}} : Coverage{ends.name, {ends.cells[i]}};
      const std::optional<Pos> near = open_cells.open_or_nearest(end);
      (i == 0 ? pairs.starts : pairs.goals).push_back(near ? *near : cell_of_feature(input, end, map));
    }
  }
  return pairs;
}

Pairs read_pairs(const Input& input, const Map& map, std::optional<double> snap) {
  Pairs pairs = read_any_pairs(input, map, snap);
  if (pairs.starts.empty())
    input.fail("there is no pair in it; give each on a line, as from_row, from_col, to_row, to_col");
  return pairs;
}

}  // namespace gridreach::detail
