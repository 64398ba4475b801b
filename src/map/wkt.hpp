// The well-known text (WKT) of a coordinate system, version 1 or 2, as a tree.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridreach::detail {

/// KEYWORD["value", 1.5, CHILD[...]]
struct WktNode {
  using Keywords = std::initializer_list<std::string_view>;

  std::string keyword;              ///< in capitals
  std::vector<std::string> values;  ///< without their quotes; the first is usually a name
  std::vector<WktNode> children;

  [[nodiscard]] bool is(Keywords keywords) const;
  [[nodiscard]] std::string_view name() const { return values.empty() ? std::string_view() : values[0]; }
  [[nodiscard]] std::optional<double> number(std::size_t index) const;
  /// The first child with one of the keywords, or null.
  [[nodiscard]] const WktNode* child(Keywords keywords) const;
  /// The same, but searches this node and all its descendants, depth first.
  [[nodiscard]] const WktNode* find(Keywords keywords) const;
  /// The projected or geographic system that gives x and y, which may be part of a compound or bound one. Null if none.
  [[nodiscard]] const WktNode* horizontal_system() const;
};

/// Parses the first node in the text. Other text may come before it, as in a GeoTIFF's citation. Missing closing
/// brackets are tolerated. The keyword is empty if there is no node. O(length).
WktNode parse_wkt(std::string_view text);

/// Programs spell the same name differently, so compare this: "Standard_Parallel_1" gives "standardparallel1".
std::string letters_and_digits(std::string_view name);

}  // namespace gridreach::detail
