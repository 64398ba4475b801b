#include "formats/text/table_labels.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <vector>

#include "base/words.hpp"
#include "formats/text/table_fields.hpp"

namespace gridreach::detail {
namespace {

using EdgeFields = std::span<const std::string_view>;

// The step from each number to the next, if it is always the same; else 0.
double even_step(EdgeFields fields) {
  const auto at = [&](std::size_t i) { return field_value(fields[i]).value_or(NAN); };
  const double step = fields.size() > 1 ? at(1) - at(0) : 0;
  for (std::size_t i = 1; i < fields.size(); ++i) {
    if (!(std::abs(at(i) - at(i - 1) - step) <= 1e-3 * std::abs(step))) return 0;
  }
  return step;
}

bool starts_a_count(std::string_view field) { return field == "0" || field == "1"; }

bool counts_up(EdgeFields fields) { return fields.size() == 1 ? starts_a_count(fields[0]) : even_step(fields) == 1; }

// Whether the numbers strictly increase or decrease, like the labels of a pivot table. A mask of 0 and 1 does not
// count.
bool is_sorted(EdgeFields fields) {
  std::vector<double> numbers;
  for (const std::string_view field : fields) numbers.push_back(field_value(field).value_or(NAN));
  const auto goes = [&](const auto& order) {
    return std::ranges::adjacent_find(numbers, std::not_fn(order)) == numbers.end();
  };
  return numbers.size() > 1 && (goes(std::less()) || goes(std::greater())) && std::ranges::max(numbers) > 1;
}

// `has_corner` is false if the corner belongs to the labels of the other edge.
std::string ambiguity_of(std::string_view corner, bool has_corner, EdgeFields fields) {
  if (const auto text = std::ranges::find_if(fields, is_text); text != fields.end())
    return cat("has text, ", in_quotes(*text), ", that may be a label or a mistake");
  if (has_corner && is_text(corner)) return cat("has text, ", in_quotes(corner), ", beside its numbers");
  const std::string_view counts = "has consecutive numbers, as labels do";
  if (has_corner && starts_a_count(corner) && fields.size() > 1 && even_step(fields) == 1 &&
      field_value(fields[0]) == field_value(corner).value_or(NAN) + 1)
    return std::string(counts);
  if (!has_corner && fields.size() > 2 && starts_a_count(fields[0]) && even_step(fields) == 1)
    return std::string(counts);
  // Labels such as years, ids and coordinates follow a corner that is text or empty.
  const bool is_series =
      fields.size() > 2 ? even_step(fields) != 0 : even_step(fields) == 1 && !starts_a_count(fields[0]);
  return is_series && (corner.empty() || is_text(corner)) ? "has evenly spaced numbers, as labels do" : "";
}

}  // namespace

bool is_all_text(EdgeFields fields) {
  const auto is_a_name = [](std::string_view field) {
    return std::ranges::any_of(field, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; });
  };
  return std::ranges::all_of(fields, is_text) && std::ranges::any_of(fields, is_a_name) &&
         (fields.size() == 1 || std::ranges::count(fields, fields[0]) < std::ssize(fields));
}

void detect_label_edges(std::string_view corner, TableEdge& row, TableEdge& column) {
  for (TableEdge* edge : {&row, &column}) {
    if (!edge->is_labels && is_all_text(edge->fields)) edge->is_labels = true;
  }
  const auto is_like_labels = [&](const TableEdge& edge) { return edge.is_labels.value_or(counts_up(edge.fields)); };
  const bool both_are_labels = is_like_labels(row) && is_like_labels(column) &&
                               (row.is_labels || column.is_labels || row.fields.size() + column.fields.size() > 2);
  const bool row_is_labels = row.is_labels == true, column_is_labels = column.is_labels == true;
  const auto decide = [&](TableEdge& edge, bool other_is_labels) {
    if (edge.is_labels) return;
    if (corner.empty() && both_are_labels) {
      edge.is_labels = true;
      return;
    }
    edge.ambiguity = ambiguity_of(corner, !other_is_labels, edge.fields);
    if (edge.ambiguity.empty() && corner.empty() && other_is_labels)
      edge.ambiguity = "begins with an empty corner, as labels do";
    if (edge.ambiguity.empty() && corner.empty() && is_sorted(row.fields) && is_sorted(column.fields))
      edge.ambiguity = "is in order beside an empty corner, as labels are";
    if (edge.ambiguity.empty()) edge.is_labels = false;
  };
  decide(row, column_is_labels);
  decide(column, row_is_labels);
}

bool names_a_total(std::string_view label) {
  std::string word = lower_case(label.substr(0, 20));
  if (word.ends_with(':')) word.pop_back();
  const auto words = {"total", "totals", "grand total", "subtotal", "sum", "all", "mean", "average", "avg"};
  return std::ranges::find(words, word) != words.end();
}

}  // namespace gridreach::detail
