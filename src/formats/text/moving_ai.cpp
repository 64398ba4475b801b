#include "formats/text/moving_ai.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/text/text_map.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

namespace {

// No step leads from water to land, or back.
std::vector<ClosedStep> shores(const Map& map, std::span<const Line> drawn) {
  std::vector<ClosedStep> steps;
  for (Index row = 0; row < map.rows(); ++row) {
    const std::string_view line = drawn[row].text;
    for (std::size_t col = line.find('W'); col != std::string_view::npos; col = line.find('W', col + 1)) {
      const Pos water{row, static_cast<Index>(col)};
      for (int direction = 0; direction < 8; ++direction) {
        const Pos other = beside(water, direction);
        if (terrain_of(map).is_open(other) && drawn[other.row].text[other.col] != 'W') steps.push_back({water, other});
      }
    }
  }
  return steps;
}

}  // namespace

bool looks_like_moving_ai(const Source& source) {
  const std::string first = lower_case(source.lines[0].text.substr(0, 40));
  const std::vector<std::string_view> words = split_words(first);
  return words.size() == 2 && words[0] == "type" && words[1].starts_with("octile");
}

Scene read_moving_ai_scene(const Source& source, Shade /*shade*/) {
  const Map map = read_moving_ai(source);
  std::vector<Line> filled;
  std::ranges::copy_if(source.lines, std::back_inserter(filled), [](const Line& line) { return !line.text.empty(); });
  Scene scene = scene_of_characters(std::span(filled).last(map.rows()));
  fall_back_on(scene, map);
  return scene;
}

Map read_moving_ai(const Source& source) {
  refuse_options_for_numbers(source);
  const Input& input = source.input;
  const std::span lines(source.lines);
  Index rows = 0, cols = 0;
  std::vector<Line> drawn;
  bool in_header = true;
  for (const Line& line : lines.subspan(1)) {
    if (line.text.empty()) continue;
    if (!in_header) {
      drawn.push_back(line);
      continue;
    }
    const std::string text = lower_case(trim(line.text));
    const std::vector<std::string_view> words = split_words(text);
    const Index size = words.size() == 2 ? to_integer(words[1]).value_or(0) : 0;
    if (size > 0 && (words[0] == "height" || words[0] == "width")) {
      (words[0] == "height" ? rows : cols) = size;
    } else if (text == "map" && rows > 0 && cols > 0) {
      in_header = false;
    } else {
      input.fail(cat("line ", line.number, ": found ", in_quotes(line.text),
                     " where a Moving AI map has 'height N', 'width N' and then 'map'"));
    }
  }
  if (in_header || std::ssize(drawn) != rows) {
    input.fail(cat("line ", lines.back().number, ": the map has ", counted(std::ssize(drawn), "row"),
                   " and the header says ", rows, "; the file is cut short or damaged"));
  }
  for (const Line& line : drawn) {
    std::string_view stray = line.text.substr(std::min(line.text.find_first_not_of(".GS@OTW"), line.text.size()));
    if (!stray.empty()) {
      const std::string_view symbol = take_character(stray);
      input.fail(cat(place(line, symbol), ": found ", describe_character(symbol),
                     " where there should be one of . G S @ O T W"));
    }
    if (std::ssize(line.text) != cols) {
      input.fail(
          cat("line ", line.number, " has ", counted(std::ssize(line.text), "cell"), " and the header says ", cols));
    }
  }
  std::vector<std::uint8_t> open;
  for (const Line& line : drawn) {
    for (const char symbol : line.text)
      open.push_back(symbol == '.' || symbol == 'G' || symbol == 'S' || symbol == 'W' ? 1 : 0);
  }
  Map map = Map::from_bytes(open, rows, cols);
  close_steps(map, shores(map, drawn));
  MapAccess::edit_origin(map).open_rule = "ground and swamp (. G S), and water (W) from water";
  MapAccess::edit_origin(map).is_moving_ai = true;
  return map;
}

}  // namespace gridreach::detail
