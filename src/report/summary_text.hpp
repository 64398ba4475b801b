// Lines and tables of a summary. The output never contains control characters from the input.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "formats/text/text.hpp"
#include "map/moves.hpp"

namespace gridreach::detail {

inline std::string cost_text(double cost) { return cat(rounded(cost, 8)); }

class SummaryText {
 public:
  using Row = std::vector<std::string>;

  template <class... Parts>
  void line(const Parts&... parts) {
    text_ += printable(cat(parts...)) + '\n';
  }

  /// Columns are right-aligned, except for the last one, which may hold text.
  void table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows[0].size() - 1);
    for (const Row& row : rows) {
      for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const Row& row : rows) {
      std::string cells;
      for (std::size_t i = 0; i < widths.size(); ++i) cells += std::string(2 + widths[i] - row[i].size(), ' ') + row[i];
      line(cells, row.back().empty() ? "" : "  ", row.back());
    }
  }

  [[nodiscard]] std::string take() && { return std::move(text_); }

 private:
  std::string text_;
};

inline void write_wrap(SummaryText& text, Wrap wrap) {
  if (wraps_rows(wrap)) text.line("The last row touches the first.");
  if (wraps_cols(wrap)) text.line("The last column touches the first.");
}

}  // namespace gridreach::detail
