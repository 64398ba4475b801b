// Decides whether a table's first row and first column are labels or data.
//
// The first row or column is labels if all its fields after the corner are text. Both are labels if both have
// consecutive numbers and the corner is empty. If one is partly text, or has numbers that could be labels, the user
// must decide.
#pragma once

#include <optional>
#include <span>

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// The first row or column.
struct TableEdge {
  std::span<const std::string_view> fields;  ///< without the corner
  std::optional<bool> is_labels{};           ///< if that is known
  std::string ambiguity{};                   ///< otherwise the reason, as the end of an error message
};

/// Whether the fields are all text that can be labels. Punctuation alone, such as ?,-, does not count, and neither does
/// one repeated word.
bool is_all_text(std::span<const std::string_view> fields);

/// For each edge that is still undecided, sets either `is_labels` or `ambiguity`.
void detect_label_edges(std::string_view corner, TableEdge& row, TableEdge& column);

/// "Total", "mean" and the like.
bool names_a_total(std::string_view label);

}  // namespace gridreach::detail
