#include "formats/text/position_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/text/table_fields.hpp"
#include "formats/vector/shape_text.hpp"
#include "map/origin.hpp"
#include "map/volume_rules.hpp"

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
  const bool has_marks = std::ranges::count_if(field, [](char c) { return c == ',' || c == '.'; }) > 1;
  input.fail(cat(place(line, field), ": ",
                 field.empty() ? "a number is missing" : in_quotes(field) + " is not a number",
                 has_marks ? "; save the numbers with no thousands separator" : ""));
}

}  // namespace

Index whole_field(const Input& input, const Line& line, std::string_view field) {
  const double number = number_field(input, line, field);
  if (number != std::floor(number) || std::abs(number) > 0x1p53)
    input.fail(cat(place(line, field), ": ", in_quotes(field), " is not a whole number, as a row or a column is"));
  return static_cast<Index>(number);
}

void require_on_map(const Input& input, const std::string& where, const Map& map, Pos at) {
  if (map.contains(at)) return;
  input.fail(cat(where, ": row ", at.row, ", column ", at.col, " is off the map, which has ",
                 counted(map.rows(), "row"), " and ", counted(map.cols(), "column"), ", counted from 0"));
}

PositionTable::PositionTable(const Input& input, std::span<const Line> lines, std::vector<std::string> roles,
                             const Map& map)
    : input_(input),
      map_(map),
      axes_(origin_of(map).volume ? 3 : 2),
      roles_(std::move(roles)),
      records_(join_quoted_lines(lines)) {
  std::erase_if(records_, holds_nothing);
  using enum Units;
  const auto by_priority = origin_of(map).georeference ? std::array{shape, of_map, degrees, cells}
                                                       : std::array{cells, of_map, degrees, shape};
  constexpr std::size_t most_titles = 20;
  for (std::size_t line = 0; line < std::min(records_.size(), most_titles); ++line) {
    for (const char separator : {',', ';', '\t', '|', by_spaces}) {
      if (std::ranges::any_of(by_priority, [&](Units units) { return take_header(line, separator, units); })) return;
    }
  }
  std::erase_if(records_, is_comment);
  if (!records_.empty()) separator_ = find_separator(records_);
}

// Returns two columns for each role, or one of shapes, or none if a name is missing. An earlier name wins.
std::vector<std::size_t> PositionTable::find_columns(const Fields& header, Units units) const {
  using Names = std::vector<const char*>;
  static const std::array<std::vector<Names>, 4> names_by_units{{
      {{"wkt", "geometry", "geom", "thegeom", "wktgeom", "shape"}},
      {{"x", "pointx", "xcoord", "coordx", "xcoordinate", "coordsx1", "easting", "east", "utmx", "utme", "utmeasting"},
       {"y", "pointy", "ycoord", "coordy", "ycoordinate", "coordsx2", "northing", "north", "utmy", "utmn",
        "utmnorthing"}},
      {{"lon", "longitude", "lng", "long", "decimallongitude", "londd", "longdd", "locationlong"},
       {"lat", "latitude", "decimallatitude", "latdd", "locationlat"}},
      {{"row"}, {"col", "column"}},
  }};
  static const std::vector<Names> in_volume{{"plane", "axis0"}, {"row", "axis1"}, {"col", "column", "axis2"}};
  if (axes_ == 3 && units != Units::cells) return {};
  std::vector<std::size_t> columns;
  for (const std::string& role : units == Units::shape ? std::vector<std::string>{""} : roles_) {
    for (const Names& names : axes_ == 3 ? in_volume : names_by_units[static_cast<std::size_t>(units)]) {
      auto found = header.end();
      for (auto name = names.begin(); found == header.end() && name != names.end(); ++name)
        found = std::ranges::find(header, plain_name(role + *name), plain_name);
      if (found == header.end()) return {};
      columns.push_back(found - header.begin());
    }
  }
  return columns;
}

// R's row names may shift the column by one.
bool PositionTable::has_shapes_below(std::size_t line, char separator, std::size_t column) const {
  Fields fields;
  for (const Line& record : std::span(records_).subspan(line + 1)) {
    split_fields(record.text, separator, fields);
    if (column < fields.size() && !fields[column].empty())
      return looks_like_shape(fields[column]) || (column + 1 < fields.size() && looks_like_shape(fields[column + 1]));
  }
  return false;
}

bool PositionTable::take_header(std::size_t line, char separator, Units units) {
  Fields fields;
  split_fields(records_[line].text, separator, fields);
  if (separator == by_spaces && !fields.empty() && fields[0] == "#") fields.erase(fields.begin());
  std::vector<std::size_t> columns = find_columns(fields, units);
  if (columns.empty()) return false;
  // A column of another name, such as "shape", may hold anything.
  const bool is_only_choice = std::ranges::all_of(std::array{Units::of_map, Units::degrees, Units::cells},
                                                  [&](Units other) { return find_columns(fields, other).empty(); });
  if (units == Units::shape && !has_shapes_below(line, separator, columns[0]) &&
      !(is_only_choice && plain_name(fields[columns[0]]) == "wkt"))
    return false;
  for (const std::string_view field : units == Units::cells ? fields : Fields()) {
    if (plain_name(field) != (axes_ == 3 ? "axis3" : "plane")) continue;
    input_.fail(cat("its column ", in_quotes(field), " is an axis that this ", axes_ == 3 ? "volume" : "flat map",
                    " does not have; keep only the points that lie in it, and delete the extra axis"));
  }
  columns_ = std::move(columns);
  header_ = fields;
  separator_ = separator;
  units_ = units;
  for (const Line& title : std::span(records_).first(line)) {
    split_fields(title.text, separator, fields);
    if (std::ranges::count_if(fields, [](auto field) { return to_number(field).has_value(); }) >= 2)
      input_.fail(cat("line ", title.number, " has numbers, and lies above the header; move the header to the top"));
  }
  const bool is_quoted = records_[line].text.starts_with('"');
  records_.erase(records_.begin(), records_.begin() + line + 1);
  if (is_quoted && width() == std::ssize(header_) + 1) {  // R writes no header field for the row names
    header_.insert(header_.begin(), "");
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
  if (axes_ == 3) return "plane, row, col";
  std::vector<std::string> names;
  for (const std::string& role : roles_) names.insert(names.end(), {role + "row", role + "col"});
  return list(names);
}

PositionTable::Fields PositionTable::fields_of(const Line& record) const {
  Fields fields;
  split_fields(record.untrimmed, separator_ == by_digit ? by_spaces : separator_, fields);
  const std::size_t wanted = has_header() ? header_.size() : axes_ * roles_.size();
  while (fields.size() > wanted && fields.back().empty()) fields.pop_back();
  if (fields.size() + 1 == header_.size() && header_.back().empty()) fields.emplace_back();  // as GDAL ends a header
  const auto is_number = [](std::string_view field) { return field_value(field).has_value(); };
  if (!has_header() && &record == records_.data() && std::ranges::none_of(fields, is_number))
    input_.fail(cat("line ", record.number, ": the header must name the columns ", names_of_columns(),
                    axes_ == 3 ? "" : ", or the same with x and y"));
  if (fields.size() != wanted) {
    input_.fail(cat("line ", record.number, " has ", counted(std::ssize(fields), "field"), ", and ",
                    has_header() ? cat("the header ", wanted) : cat("it needs ", wanted, ": ", names_of_columns())));
  }
  if (!has_header() && &record == records_.data() && records_.size() > 1 && is_count_from_zero(fields)) {
    input_.fail(cat("line ", record.number, " counts up like a header, so it may not be a position; put the header ",
                    names_of_columns(), " in its place if it is one, and else above it"));
  }
  return fields;
}

std::size_t PositionTable::column_named(const std::string& id) const {
  auto found = std::ranges::find(header_, id);
  if (found == header_.end()) found = std::ranges::find(header_, lower_case(id), lower_case);
  if (found != header_.end()) return found - header_.begin();
  input_.fail(cat("it has no field ", in_quotes(id),
                  has_header() ? "; its fields are " + list(header_, 20) : ", as it has no header"));
}

Pos PositionTable::position_in_volume(const Line& record, const Fields& fields) const {
  const auto along = [&](int axis) {
    const std::size_t column = has_header() ? columns_[axis] : axis;
    // napari's points lie anywhere, and the centres of its cells are at whole numbers.
    if (has_header() && plain_name(header_[column]).starts_with("axis"))
      return static_cast<Index>(
          std::floor(std::clamp(number_field(input_, record, fields[column]), -1e15, 1e15) + 0.5));
    return whole_field(input_, record, fields[column]);
  };
  const Voxel at{along(0), along(1), along(2)};
  const VolumeShape& shape = volume_of(map_);
  if (shape.contains(at)) return shape.cell_of(at);
  input_.fail(cat("line ", record.number, ": ", off_the_volume(shape, at)));
}

Layer PositionTable::layer(const std::string& id) const {
  Layer layer{.unnamed = units_ == Units::degrees ? Layer::Unnamed::degrees : Layer::Unnamed::of_the_map};
  if (const auto prj = input_.find_beside(input_.path().stem().string(), ".prj"); prj && units_ <= Units::of_map) {
    const std::string text = read_text(input_.open_beside(*prj));
    for (const Line& line : split_lines(text)) layer.system += cat(layer.system.empty() ? "" : "\n", line.text);
  }
  const std::size_t id_column = id.empty() ? 0 : column_named(id);
  for (const Line& record : records_) {
    note_work(64);
    const Fields fields = fields_of(record);
    Feature& feature = layer.features.emplace_back(Feature{cat("line ", record.number)});
    if (!id.empty()) feature.id = fields[id_column];
    if (units_ == Units::shape) feature.shape = fields[columns_[0]];
    if (axes_ == 3) feature.cells.push_back(position_in_volume(record, fields));
    for (std::size_t i = 0; axes_ == 2 && units_ != Units::shape && i < 2 * roles_.size(); i += 2) {
      const std::string_view first = fields[has_header() ? columns_[i] : i];
      const std::string_view second = fields[has_header() ? columns_[i + 1] : i + 1];
      if (units_ == Units::cells) {
        feature.cells.push_back({whole_field(input_, record, first), whole_field(input_, record, second)});
      } else {
        feature.points.push_back({number_field(input_, record, first), number_field(input_, record, second)});
      }
    }
  }
  return layer;
}

}  // namespace gridreach::detail
