#include "formats/text/position_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "formats/text/table_fields.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {
namespace {

// Normalises a column name, so that "From Row" and "from_row" are equal.
std::string plain_name(std::string_view field) {
  std::string name = lower_case(field);
  std::erase_if(name, [](char c) { return std::string_view(" _-.#").find(c) != std::string_view::npos; });
  return name;
}

// A spreadsheet saves its empty rows as separators alone.
bool holds_nothing(const Line& line) { return line.text.find_first_not_of(",;\t\" ") == std::string_view::npos; }

// A spreadsheet error value such as #N/A is not a comment.
bool is_comment(const Line& line) {
  const std::string_view text = trim(line.text);
  return text == "#" || text.starts_with("# ") || lower_case(text).starts_with("sep=");
}

bool is_count_from_zero(const std::vector<std::string_view>& fields) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != cat(i)) return false;
  }
  return true;
}

double number_field(const Input& input, const Line& line, std::string_view field) {
  const std::optional<double> number = field_value(field);
  if (number && std::isfinite(*number)) return *number;
  input.fail(
      cat(place(line, field), ": ", field.empty() ? "a number is missing" : in_quotes(field) + " is not a number"));
}

}  // namespace

Index whole_field(const Input& input, const Line& line, std::string_view field) {
  const double number = number_field(input, line, field);
  if (number != std::floor(number) || std::abs(number) > 0x1p53)
    input.fail(cat(place(line, field), ": ", in_quotes(field), " is not a whole number, as a row or a column is"));
  return static_cast<Index>(number);
}

void require_on_map(const Input& input, const Line& line, const Map& map, Pos at) {
  if (map.contains(at)) return;
  input.fail(cat("line ", line.number, ": row ", at.row, ", column ", at.col, " is off the map, which has ",
                 counted(map.rows(), "row"), " and ", counted(map.cols(), "column"), ", counted from 0"));
}

PositionTable::PositionTable(const Input& input, std::span<const Line> lines, std::vector<std::string> roles)
    : input_(input), roles_(std::move(roles)), records_(join_quoted_lines(lines)) {
  std::erase_if(records_, holds_nothing);

  // If a header has several of these pairs, the first in this list is used.
  static constexpr std::array<Axes, 7> all_axes{{{"row", "col", Units::cells},
                                                 {"row", "column", Units::cells},
                                                 {"x", "y", Units::of_map},
                                                 {"point_x", "point_y", Units::of_map},
                                                 {"easting", "northing", Units::of_map},
                                                 {"lon", "lat", Units::degrees},
                                                 {"longitude", "latitude", Units::degrees}}};
  constexpr std::size_t most_titles = 20;
  for (std::size_t line = 0; line < std::min(records_.size(), most_titles); ++line) {
    for (const char separator : {',', ';', '\t', '|', by_spaces}) {
      if (std::ranges::any_of(all_axes, [&](const Axes& axes) { return take_header(line, separator, axes); })) return;
    }
  }
  std::erase_if(records_, is_comment);
  if (!records_.empty()) separator_ = find_separator(records_);
}

bool PositionTable::take_header(std::size_t line, char separator, const Axes& axes) {
  std::vector<std::string_view> fields;
  split_fields(records_[line].text, separator, fields);
  if (separator == by_spaces && !fields.empty() && fields[0] == "#") fields.erase(fields.begin());
  std::vector<std::size_t> columns;
  for (const std::string& role : roles_) {
    for (const char* axis : {axes.first, axes.second}) {
      const auto found = std::ranges::find(fields, plain_name(role + axis), plain_name);
      if (found == fields.end()) return false;
      columns.push_back(found - fields.begin());
    }
  }
  columns_ = std::move(columns);
  header_width_ = fields.size();
  separator_ = separator;
  units_ = axes.units;
  for (const Line& title : std::span(records_).first(line)) {
    split_fields(title.text, separator, fields);
    if (std::ranges::count_if(fields, [](auto field) { return to_number(field).has_value(); }) >= 2)
      input_.fail(cat("line ", title.number, " has numbers, and lies above the header; move the header to the top"));
  }
  const bool is_quoted = records_[line].text.starts_with('"');
  records_.erase(records_.begin(), records_.begin() + line + 1);
  if (is_quoted && width() == static_cast<Index>(header_width_) + 1) {  // R writes no header field for the row names
    ++header_width_;
    for (std::size_t& column : columns_) ++column;
  }
  return true;
}

Index PositionTable::width() const {
  std::vector<std::string_view> fields;
  if (!records_.empty() && separator_ != by_digit) split_fields(records_[0].text, separator_, fields);
  return std::ssize(fields);
}

std::string PositionTable::names_of_columns() const {
  std::vector<std::string> names;
  for (const std::string& role : roles_) names.insert(names.end(), {role + "row", role + "col"});
  return list(names);
}

std::vector<Pos> PositionTable::positions(const Line& record, const Map& map) const {
  std::vector<std::string_view> fields;
  split_fields(record.untrimmed, separator_ == by_digit ? by_spaces : separator_, fields);
  const std::size_t wanted = has_header() ? header_width_ : 2 * roles_.size();
  while (fields.size() > wanted && fields.back().empty()) fields.pop_back();
  const auto is_number = [](std::string_view field) { return field_value(field).has_value(); };
  if (!has_header() && &record == records_.data() && std::ranges::none_of(fields, is_number))
    input_.fail(cat("line ", record.number, ": the header must name the columns ", names_of_columns(),
                    ", or the same with x and y"));
  if (fields.size() != wanted) {
    input_.fail(cat("line ", record.number, " has ", counted(std::ssize(fields), "field"), ", and ",
                    has_header() ? cat("the header ", wanted) : cat("it needs ", wanted, ": ", names_of_columns())));
  }
  if (!has_header() && &record == records_.data() && records_.size() > 1 && is_count_from_zero(fields)) {
    input_.fail(cat("line ", record.number, " counts up like a header, so it may not be a position; put the header ",
                    names_of_columns(), " in its place if it is one, and else above it"));
  }
  std::vector<Pos> found;
  for (std::size_t i = 0; i < 2 * roles_.size(); i += 2) {
    const std::string_view first = fields[has_header() ? columns_[i] : i];
    const std::string_view second = fields[has_header() ? columns_[i + 1] : i + 1];
    if (units_ == Units::cells) {
      found.push_back({whole_field(input_, record, first), whole_field(input_, record, second)});
      require_on_map(input_, record, map, found.back());
      continue;
    }
    if (const auto& world = origin_of(map).georeference;
        units_ == Units::degrees && world && !world->unit.empty() && world->unit != "degree")
      input_.fail(cat("its points are in degrees, and the map is in ", world->unit,
                      "; give them as x and y in the map's own units"));
    const Point point{number_field(input_, record, first), number_field(input_, record, second)};
    try {
      found.push_back(map.position(point));
    } catch (const InputError& error) {
      input_.fail(cat("line ", record.number, ": ", error.what()));
    }
  }
  return found;
}

}  // namespace gridreach::detail
