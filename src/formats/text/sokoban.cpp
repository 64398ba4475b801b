// A level is a run of lines that hold only the notation's characters, and all other lines are titles, comments or
// solutions. A number repeats the character or the bracketed group after it, and | ends a row.
#include "formats/text/sokoban.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/text/characters.hpp"
#include "formats/text/numerals.hpp"
#include "formats/text/text.hpp"
#include "map/origin.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {
namespace {

constexpr std::string_view sokoban_floors = " -_", sokoban_notation = "#@+$*.pPbB -_0123456789()|";
constexpr std::size_t most_sokoban_cells = 1 << 20, most_cells_from_runs = 1 << 24;

bool is_one_of(char c, std::string_view some) { return some.find(c) != std::string_view::npos; }

// Returns nothing if the numbers and brackets are not well formed, or stand for too many cells.
std::optional<std::string> expand_runs(std::string_view text) {
  std::vector<std::pair<std::size_t, std::string>> groups(1, {1, ""});
  std::size_t count = 0, total = 0;
  for (const char c : text) {
    if (is_digit(c)) {
      count = std::min(10 * count + static_cast<std::size_t>(c - '0'), most_sokoban_cells + 1);
      continue;
    }
    if (c == ')' && (groups.size() == 1 || count > 0)) return std::nullopt;
    if (c != ')')
      groups.emplace_back(std::max<std::size_t>(std::exchange(count, 0), 1), c == '(' ? "" : std::string(1, c));
    if (c == '(') continue;
    const auto [times, part] = std::move(groups.back());
    groups.pop_back();
    if (part.size() > (most_sokoban_cells - total) / times) return std::nullopt;
    total += times * part.size();
    for (std::size_t i = 0; i < times && !part.empty(); ++i) groups.back().second += part;
  }
  return groups.size() == 1 && count == 0 ? std::optional(std::move(groups[0].second)) : std::nullopt;
}

// The rows of a line that belongs to a level: it begins with a wall, or with a box that is on its target.
std::optional<std::string> rows_in(const Line& line) {
  if (line.text.find_first_not_of(sokoban_notation) != std::string_view::npos) return std::nullopt;
  std::optional<std::string> rows = expand_runs(line.text);
  const std::size_t first = rows ? rows->find_first_not_of(sokoban_floors) : std::string::npos;
  return first != std::string::npos && is_one_of((*rows)[first], "#*B") ? std::move(rows) : std::nullopt;
}

struct SokobanDrawing {
  Index line;
  std::vector<std::string> rows{};
};

class PackReader {
 public:
  explicit PackReader(const Input& input) : input_(input), text_(read_text(input)), lines_(split_lines(text_)) {}

  std::vector<SokobanDrawing> drawings() {
    std::vector<SokobanDrawing> all;
    bool is_in_comment = false;
    std::size_t cells = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const std::string word = lower_case(trim(lines_[i].text));
      if (word == "comment:" || word.starts_with("comment-end") || word.starts_with("comment_end"))
        is_in_comment = word == "comment:" && has_end_of_comment(i);
      if (is_in_comment) continue;
      if (!rows_in(lines_[i])) {
        refuse_if_a_whole_level(lines_[i]);
        continue;
      }
      SokobanDrawing drawing = take_drawing(i);
      for (const std::string& row : drawing.rows) cells += row.size() + 1;
      if (cells > text_.size() + most_cells_from_runs)
        input_.fail(cat("its runs stand for more than ", most_cells_from_runs, " cells; divide the pack"));
      const auto has_a_piece = [](const std::string& row) { return row.find_first_of("@+pP$b.") != std::string::npos; };
      if (std::ranges::any_of(drawing.rows, has_a_piece))
        all.push_back(std::move(drawing));  // or else it is a rule of ####
    }
    if (all.empty())
      input_.fail(
          "it has no Sokoban level, which is drawn with # for walls, @ or + for the player, $ or * for boxes and . for "
          "targets");
    return all;
  }

 private:
  [[nodiscard]] bool has_end_of_comment(std::size_t start) {
    const auto is_end = [&](std::size_t i) {
      return lower_case(trim(lines_[i].text).substr(0, 11)).ends_with("end") &&
             lower_case(trim(lines_[i].text)).starts_with("comment");
    };
    for (next_end_ = std::max(next_end_, start + 1); next_end_ < lines_.size() && !is_end(next_end_);) ++next_end_;
    return next_end_ < lines_.size();
  }

  // Such a line is no title, and passing over it would change the numbers of the later levels.
  void refuse_if_a_whole_level(const Line& line) const {
    const std::string_view text = line.text;
    if (text.find_first_not_of(sokoban_notation) == std::string_view::npos && is_one_of('|', text) &&
        is_one_of('#', text) && !expand_runs(text))
      input_.fail(cat("line ", line.number, ": its numbers and brackets do not make a level of at most ",
                      most_sokoban_cells, " cells"));
  }

  // A row that has a wrong character would cut a level in two, and so change it.
  void refuse_if_damaged(std::size_t i) const {
    if (i >= lines_.size()) return;
    const Line& line = lines_[i];
    const std::string_view text = trim(line.text);
    const auto pieces = std::ranges::count_if(text, [](char c) { return is_one_of(c, "#@+$*. -_"); });
    if (text.size() < 3 || !text.starts_with('#') || !text.ends_with('#') || 2 * pieces < std::ssize(text)) return;
    const std::size_t wrong = line.text.find_first_not_of(sokoban_notation);
    if (wrong == std::string_view::npos)
      input_.fail(cat("line ", line.number, ": its numbers and brackets do not make a row"));
    std::string_view rest = line.text.substr(wrong);
    input_.fail(cat(place(line, rest), ": found ", describe_character(take_character(rest)),
                    ", and a Sokoban level is drawn with # @ + $ * . and spaces; replace it"));
  }

  // Leaves `i` at the level's last line. A row of floor alone belongs to it if it is drawn with - or _.
  SokobanDrawing take_drawing(std::size_t& i) const {
    refuse_if_damaged(i - 1);
    SokobanDrawing drawing{lines_[i].number};
    std::size_t cells = 0;
    for (; i < lines_.size(); ++i) {
      const bool is_floor =
          !lines_[i].text.empty() && lines_[i].text.find_first_not_of(sokoban_floors) == std::string_view::npos;
      const std::optional<std::string> rows = is_floor ? "" : rows_in(lines_[i]);
      if (!rows || (is_floor && (i + 1 == lines_.size() || !rows_in(lines_[i + 1]) || is_closed(drawing)))) break;
      cells += rows->size();
      if (cells > most_sokoban_cells) refuse_size(drawing);
      for (std::size_t start = 0, end = 0; start == 0 || start < rows->size(); start = end + 1)
        drawing.rows.push_back(rows->substr(start, (end = std::min(rows->find('|', start), rows->size())) - start));
    }
    refuse_if_damaged(i--);
    return drawing;
  }

  // A line of dashes after a level that has its player separates it from the next.
  static bool is_closed(const SokobanDrawing& drawing) {
    return std::ranges::any_of(drawing.rows,
                               [](const std::string& row) { return row.find_first_of("@+pP") != std::string::npos; });
  }

  [[noreturn]] void refuse_size(const SokobanDrawing& drawing) const {
    input_.fail(cat("the level at line ", drawing.line, " has more than ", most_sokoban_cells, " cells"));
  }

  const Input& input_;
  std::string text_;
  std::vector<Line> lines_;
  std::size_t next_end_ = 0;
};

// The floor outside the walls is void. Returns false if the player can walk to the edge of the drawing.
bool close_outside(Map& map) {
  BitGrid inside(map.rows(), map.cols(), false), boxes = inside;
  for (const Block& block : map.blocks()) boxes.set(block.at);
  std::vector<Pos> queue;
  const auto flood = [&](bool passes_boxes) {
    bool is_closed = true;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      note_work(8);
      for (int side = 0; side < 4; ++side) {
        const Pos next = beside(queue[i], side);
        is_closed &= map.contains(next);
        if (terrain_of(map).is_open(next) && !inside.test(next) && (passes_boxes || !boxes.test(next)))
          inside.set(queue.emplace_back(next));
      }
    }
    return is_closed;
  };
  inside.set(queue.emplace_back(map.starts()[0]));
  if (!flood(false)) return false;
  flood(true);
  for (const Block& block : map.blocks()) inside.set(block.at);
  for (const Target& target : map.targets()) inside.set(target.at);
  const BitGrid open = terrain_of(map).open;
  open.for_each([&](Pos at) {
    if (!inside.test(at)) map.set(at, Cell::void_);
  });
  return true;
}

Map map_of_drawing(const Input& input, const SokobanDrawing& drawing, const std::string& name) {
  const auto refuse = [&](const std::string& why) {
    input.fail(cat(name.empty() ? "the level" : "level " + name, ", at line ", drawing.line, ", ", why));
  };
  const Index cols = std::ssize(std::ranges::max(drawing.rows, {}, &std::string::size));
  if (cols * std::ssize(drawing.rows) > Index{most_sokoban_cells})
    refuse(cat("has more than ", most_sokoban_cells, " cells"));
  Map map(std::ssize(drawing.rows), cols);
  for (Pos at; at.row < map.rows(); ++at.row) {
    for (at.col = 0; at.col < std::ssize(drawing.rows[at.row]); ++at.col) {
      const char c = drawing.rows[at.row][at.col];
      if (c == '#') map.set(at, Cell::wall);
      if (is_one_of(c, "@+pP")) map.add_start(at);
      if (is_one_of(c, "$*bB")) map.add_block({.at = at, .label = "box"});
      if (is_one_of(c, ".+*PB")) map.add_target({at});
    }
  }
  if (map.starts().size() != 1)
    refuse(cat("has ", counted(std::ssize(map.starts()), "player"), "; draw one, as @ or +"));
  if (map.targets().empty()) refuse("has no target; draw each as . or *");
  if (!close_outside(map)) refuse("is not closed, so the player could walk out of it; draw walls all round it");
  Origin& origin = MapAccess::edit_origin(map);
  origin.level = name;
  origin.open_rule = "as in Sokoban";
  return map;
}

}  // namespace

bool is_sokoban(const Input& input, const LoadOptions& options) {
  return options.format == FileFormat::sokoban || input.extension() == ".xsb" || input.extension() == ".sok";
}

std::vector<Map> read_sokoban(const Input& input, const LoadOptions& options) {
  for (const auto& [is_given, name] :
       {std::pair(!options.legend.empty(), "legend"), std::pair(!options.open.empty(), "open"),
        std::pair(options.band != 0, "band"), std::pair(options.values > Values::open, "values"),
        std::pair(options.header.has_value(), "header"), std::pair(options.index.has_value(), "index")}) {
    if (is_given) throw UsageError(cat(input.name(), ": ", option(name), " is not for a Sokoban level; leave it out"));
  }
  const std::vector<SokobanDrawing> drawings = PackReader(input).drawings();
  const std::optional<Index> wanted = to_integer(options.level);
  if (!options.level.empty() && !(wanted >= 1 && wanted <= std::ssize(drawings))) {
    input.fail(cat("it has no level ", in_quotes(options.level), "; its levels go by their position, from 1 to ",
                   drawings.size()));
  }
  std::vector<Map> maps;
  for (Index number = 1; number <= std::ssize(drawings); ++number) {
    if (wanted.value_or(number) == number)
      maps.push_back(map_of_drawing(input, drawings[number - 1], drawings.size() > 1 ? cat(number) : ""));
  }
  return maps;
}

}  // namespace gridreach::detail
