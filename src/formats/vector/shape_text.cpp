#include "formats/vector/shape_text.hpp"
#include <algorithm>
#include <cmath>
#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

std::string keyword_of(std::string_view text) {
  text = trim(text);
  return upper_case(text.substr(0, text.find_first_of(" (\t\n")));
}

std::optional<Polyline> parse_points(std::string_view text) {
  Polyline points;
  for (const std::string_view one : split_at(text, ',')) {
    const std::vector<std::string_view> words = split_words(one);
    const std::optional<double> x = words.size() < 2 ? std::nullopt : to_number(words[0]);
    const std::optional<double> y = x ? to_number(words[1]) : std::nullopt;
    if (!x || !y || !std::isfinite(*x + *y)) return std::nullopt;
    points.push_back({*x, *y});
  }
  return points;
}

}  // namespace

bool looks_like_shape(std::string_view text) {
  const std::string keyword = keyword_of(text);
  const auto kinds = {"POINT", "LINESTRING", "POLYGON", "MULTI", "GEOMETRYCOLLECTION"};
  const bool has_body = text.find('(') != std::string_view::npos || upper_case(trim(text)).ends_with(" EMPTY");
  return has_body && std::ranges::any_of(kinds, [&](const char* kind) { return keyword.starts_with(kind); });
}

std::optional<SimpleShape> parse_simple_shape(std::string_view text) {
  const std::string keyword = keyword_of(text);
  SimpleShape shape{.is_line = keyword.ends_with("LINESTRING"), .is_multi = keyword.starts_with("MULTI")};
  if (!looks_like_shape(text) || (!shape.is_line && !keyword.ends_with("POINT"))) return std::nullopt;
  if (std::ranges::count(text, '(') != std::ranges::count(text, ')')) return std::nullopt;
  for (std::size_t open = text.find('('); open != std::string_view::npos; open = text.find('(', open + 1)) {
    const std::size_t close = text.find_first_of("()", open + 1);
    if (close == std::string_view::npos || text[close] == '(') continue;
    const std::optional<Polyline> points = parse_points(text.substr(open + 1, close - open - 1));
    if (!points) return std::nullopt;
    shape.parts.push_back(*points);
  }
  return shape;
}

std::string to_text(const SimpleShape& lines) {
  if (lines.parts.empty()) return "";
  std::string text = lines.is_multi ? "MULTILINESTRING (" : "LINESTRING ";
  for (const Polyline& part : lines.parts) {
    text += &part == lines.parts.data() ? "(" : ", (";
    for (const Point& point : part) {
      if (&point != part.data()) text += ", ";
      append(text, point.x);
      text += ' ';
      append(text, point.y);
    }
    text += ')';
  }
  return lines.is_multi ? text + ')' : text;
}

}  // namespace gridreach::detail
