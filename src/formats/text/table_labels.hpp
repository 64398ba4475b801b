// Are a table's first row and first column labels, or cells?
//
// One is labels if all of it beyond the corner is text, or if both count up beside an empty corner. If it is partly
// text, or is numbers that could be a numbering, only the user can tell.
#pragma once

#include <optional>
#include <span>

#include "formats/text/text.hpp"

namespace gridreach::detail {

/// The first row or column.
struct TableEdge {
  std::span<const std::string_view> fields;  ///< beyond the corner
  std::optional<bool> is_labels{};           ///< if that is known
  std::string ambiguity{};                   ///< else why not, as the end of a sentence
};

/// Signs alone, as in ?,-, and one word that is repeated, name nothing.
bool is_all_text(std::span<const std::string_view> fields);

/// Decides what is not decided yet, or fills in the doubt.
void judge_edges(std::string_view corner, TableEdge& row, TableEdge& column);

/// "Total", "mean" and the like.
bool names_a_total(std::string_view label);

}  // namespace gridreach::detail
