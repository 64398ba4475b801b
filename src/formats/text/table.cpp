#include "formats/text/table.hpp"

#include <algorithm>
#include <cmath>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/text/table_doubts.hpp"
#include "formats/text/table_fields.hpp"

namespace gridreach::detail {
namespace {

using Fields = std::vector<std::string_view>;

bool is_text(std::string_view field) { return !field_value(field); }
bool is_filled(std::string_view field) { return !field.empty(); }

// Do `count` cells, from `cell(0)` on, read 0, 1, 2, ... or 1, 2, 3, ...?
template <class CellAt>
bool counts_up(Index count, const CellAt& cell) {
  const Index first = count > 0 ? to_integer(cell(0)).value_or(-1) : -1;
  for (Index i = 1; i < count && first >= 0; ++i) {
    if (to_integer(cell(i)) != first + i) return false;
  }
  return first == 0 || first == 1;
}

// Are they numbers that only rise, or only fall?
template <class CellAt>
bool rises(Index count, const CellAt& cell) {
  const auto step = [&](Index i) {
    return field_value(cell(i + 1)).value_or(NAN) - field_value(cell(i)).value_or(NAN);
  };
  for (Index i = 0; i + 1 < count; ++i) {
    if (!(step(i) * step(0) > 0)) return false;
  }
  return count > 1 || counts_up(count, cell);
}

// Finds the block of numbers among titles, headers, row names and empty margins, and then reads it row by row.
class Table : public Raster {
 public:
  // `open_given` says that the user named the open values, which a judge's file needs.
  Table(const Input& input, std::span<const Line> lines, bool open_given) : input_(input) {
    for (const Line& line : join_quoted_lines(lines)) {
      if (!line.text.empty() || line.untrimmed.find('\t') != std::string_view::npos) rows_.push_back({line});
    }
    const Index first_line = lines[0].number;
    const std::optional<Line> size_line = take_size_line();
    measure_rows();
    if (size_line && !open_given) {
      input.fail(cat(
          "line ", size_line->number, " is the size of the grid below it, so this is probably a judge's file, ",
          "and problems differ on what is open; use 'gridreach judge', or name the open values with ", option("open")));
    }
    drop_titles();
    if (first_ > 0 || has_empty_last_row_) skipped_.emplace_back("the empty margins");
    drop_row_names();
    check_widths();
    warn_of_summaries();
    info_ = {std::ssize(rows_), end_ - first_, Sample::f64};
    if (info_.cols == 1 && rows_.back().line.number - rows_[0].line.number >= info_.rows) {
      input.warn("the blank lines in this one column were passed over; write NA for a cell that has no data");
    }
    if (rows_[0].line.number > first_line)
      skipped_.insert(skipped_.begin(), cat("all before line ", rows_[0].line.number));
    if (!skipped_.empty()) info_.skipped = list(skipped_, 3, " and ");
    values_.resize(info_.cols);
  }

  RasterRow next_row() override {
    const Line& line = rows_[row_++].line;
    const Fields& fields = split(line);
    for (Index col = first_; col < end_; ++col) {
      const auto value = col < std::ssize(fields) ? field_value(fields[col]) : NAN;
      if (!value) {
        input_.fail(cat(place(line, fields[col]), ": found ", in_quotes(fields[col]),
                        " where a number should be; replace it, or leave the cell empty if it has no data"));
      }
      values_[col - first_] = *value;
      if (col < std::ssize(fields)) thousands_.see(line, fields[col], separator_ == ',' && col > first_);
    }
    if (row_ == info_.rows) thousands_.warn(input_, separator_ == ';');
    return {values_.data()};
  }

 private:
  struct Row {
    Line line;
    Index fields = 0, first_filled = 0, end_filled = 0;
    Index texts = 0;  // after the first filled cell, which may be a row's name
    [[nodiscard]] bool empty() const { return end_filled == 0; }
  };

  const Fields& split(const Line& line) {
    split_fields(line.untrimmed, separator_, fields_);
    return fields_;
  }
  std::string_view cell(const Row& row, Index col) { return col < row.fields ? split(row.line)[col] : ""; }

  Fields filled_part(const Row& row) {
    const Fields& fields = split(row.line);
    return row.empty() ? Fields() : Fields(fields.begin() + row.first_filled, fields.begin() + row.end_filled);
  }
  Fields column(Index col) {
    Fields cells;
    for (const Row& row : rows_) cells.push_back(cell(row, col));
    return cells;
  }

  void choose_separator(std::size_t first_row) {
    std::vector<Line> lines;
    for (std::size_t i = first_row; i < rows_.size(); ++i) lines.push_back(rows_[i].line);
    separator_ = find_separator(lines);
    // In a file that is named as a table, short numbers one to a line are a column and not rows of digits.
    const auto is_short_number = [](const Line& line) {
      return !is_digit(line.text.empty() ? ' ' : line.text[0]) ||
             (line.text.size() <= 3 && (line.text.size() == 1 || line.text[0] != '0'));
    };
    if (separator_ == by_digit && input_.extension() == ".csv" && std::ranges::all_of(lines, is_short_number))
      separator_ = ';';
  }

  std::optional<Line> take_size_line() {
    const Line line = rows_[0].line;
    const Fields words = split_words(line.text);
    if (words.size() == 2 && rows_.size() > 1 && to_integer(words[0]) == std::ssize(rows_) - 1) {
      choose_separator(1);
      if (to_integer(words[1]) == std::ssize(split(rows_[1].line))) {
        rows_.erase(rows_.begin());
        return line;
      }
    }
    choose_separator(0);
    return std::nullopt;
  }

  void measure_rows() {
    for (Row& row : rows_) {
      if (row.line.number % 64 == 0)
        progress("measuring", static_cast<double>(&row - rows_.data()), static_cast<double>(rows_.size()));
      const Fields& fields = split(row.line);
      row.fields = std::ssize(fields);
      row.first_filled = std::ranges::find_if(fields, is_filled) - fields.begin();
      row.end_filled = fields.rend() - std::find_if(fields.rbegin(), fields.rend(), is_filled);
      if (!row.empty()) row.texts = std::count_if(fields.begin() + row.first_filled + 1, fields.end(), is_text);
    }
    std::erase_if(rows_, [](const Row& row) { return row.line.text.empty() && row.fields <= 1; });  // blank lines
    has_empty_last_row_ = !rows_.empty() && rows_.back().empty();
    while (!rows_.empty() && rows_.back().empty()) rows_.pop_back();
  }

  // A title or a header is mostly words. A row of numbers with a slip in it is not one, and is refused later.
  bool is_heading(const Row& row) {
    if (row.empty()) return true;
    const Fields& fields = split(row.line);
    if (separator_ != by_digit && (fields[row.first_filled] == "#" || fields[row.first_filled].starts_with("# ")))
      return true;
    const Index filled = std::ranges::count_if(fields, is_filled);
    const bool starts_with_text = is_text(fields[row.first_filled]);
    if (filled == 1)
      return starts_with_text && row.line.text.find_first_not_of("0123456789.,;\t ") != std::string_view::npos;
    if (std::ranges::count(fields, fields[row.first_filled]) == filled) return false;  // placeholders, not names
    const bool other_width = row.end_filled != rows_.back().end_filled;
    return 2 * row.texts >= filled || (starts_with_text && other_width && (row.texts > 0 || filled == 2));
  }

  void drop_titles() {
    const auto data = std::ranges::find_if_not(rows_, [&](const Row& row) { return is_heading(row); });
    if (data == rows_.end()) input_.fail("no row of numbers was found; give a grid of numbers, or a drawn text map");
    if (data != rows_.begin() && !data[-1].empty()) header_ = data[-1];
    for (const Row& row : std::span(rows_.begin(), data)) {
      if (separator_ == by_digit && trim(row.line.text).find(' ') != std::string_view::npos) continue;  // "Level 1"
      const Fields fields = filled_part(row);
      if (!could_be_a_row_of_cells(fields, rows_.back().end_filled - rows_.back().first_filled,
                                   separator_ == by_spaces))
        continue;
      input_.warn(cat("line ", row.line.number,
                      " was passed over as a title or header, but could be a row of the map; ",
                      "if it is, leave only numbers in it, and NA for a cell that has no data"));
    }
    rows_.erase(rows_.begin(), data);
    first_ = INT64_MAX;
    for (const Row& row : rows_) {
      if (!row.empty()) first_ = std::min(first_, row.first_filled);
      end_ = std::max(end_, row.end_filled);
    }
    // A column that has a name is part of the table even if it is empty.
    if (header_ && header_->texts > 0 && header_->fields == rows_[0].fields) {
      first_ = std::min(first_, header_->first_filled);
      end_ = std::max(end_, header_->end_filled);
    }
  }

  void drop_row_names() {
    if (separator_ == by_digit) return;
    const Index rows = std::ssize(rows_);
    const Index cols = end_ - first_;
    const auto column_counts_from = [&](Index row) {
      return counts_up(rows - row, [&](Index i) { return cell(rows_[row + i], first_); });
    };
    const auto column_rises_from = [&](Index row) {
      return rises(rows - row, [&](Index i) { return cell(rows_[row + i], first_); });
    };
    const Fields top = split(rows_[0].line);
    const auto top_counts_from = [&](Index col) {
      return std::ssize(top) >= end_ && counts_up(end_ - col, [&](Index i) { return top[col + i]; });
    };
    const std::string_view corner = cell(rows_[0], first_);
    const bool is_corner = corner.empty() || (rows > 2 && cols > 2 && is_text(corner));
    const bool named_rows =
        rows > 1 && cell(rows_[0], first_) != cell(rows_[1], first_) && !cell(rows_[1], first_).starts_with('#') &&
        std::all_of(rows_.begin() + 1, rows_.end(), [&](const Row& row) { return is_text(cell(row, first_)); });
    if (cols > 1 && rows > 1 && is_corner && top_counts_from(first_ + 1) && (named_rows || column_counts_from(1))) {
      if (cols == 2)
        input_.warn("the first row and column were taken as numbering; if they are cells, write NA in the empty one");
      rows_.erase(rows_.begin());  // numbered both ways round an empty corner, as pandas saves it
      drop_first_column();
    } else if (cols > 1 &&
               ((named_rows && is_text(top[first_])) || (header_names_an_index() && column_rises_from(0)))) {
      drop_first_column();
      if (!header_ && counts_years(top)) warn_of_numbering(cat("line ", rows_[0].line.number));
    } else if (corner.empty() && rows > 2 && cols > 2 && std::ssize(top) >= end_ &&
               rises(cols - 1, [&](Index i) { return top[first_ + 1 + i]; }) && column_rises_from(1)) {
      warn_of_numbering("the first row, and the first column too,");
    } else if (separator_ != by_spaces && rows > 1 && cols > 1) {
      if (!header_ && cols > 2 && (top_counts_from(first_) || counts_years(top)))
        warn_of_numbering(cat("line ", rows_[0].line.number));
      const bool has_no_name = header_ && header_->first_filled == first_ + 1 && header_->end_filled == end_;
      if (has_no_name || (rows > 2 && column_counts_from(0))) warn_of_numbering("the first column");
    }
  }

  // Words that are one fewer than the columns may be a header as R saves it, and a # may name an index. Or they are a
  // title and a comment, above cells that happen to rise.
  bool header_could_be_a_title() {
    if (!header_ || (rows_.size() > 2 && counts_up(std::ssize(rows_), [&](Index i) { return cell(rows_[i], first_); })))
      return false;
    const char first = header_->line.text[0];
    return header_->fields < rows_[0].fields ? first != '"' && !is_blank(first) : header_->line.text.starts_with("# ");
  }

  void drop_first_column() {
    if (is_text(cell(rows_[0], first_)) ? could_be_a_column_of_cells(column(first_)) : header_could_be_a_title()) {
      input_.warn(cat("the first column, from line ", rows_[0].line.number,
                      ", was passed over as the names of the rows, but could be cells of the map; ",
                      "if it is, leave only numbers and NA in it, and no title above"));
    }
    ++first_;
    skipped_.emplace_back("the first column");
  }

  // As "site,2019,2020" does.
  bool counts_years(const Fields& top) {
    const Index first = std::ssize(top) >= end_ && end_ - first_ > 1 ? to_integer(top[first_]).value_or(0) : 0;
    if (first < 1800 || first >= 2200) return false;
    for (Index col = first_; col < end_; ++col) {
      if (to_integer(top[col]) != first + col - first_) return false;
    }
    return std::abs(field_value(cell(rows_.back(), first_)).value_or(0) - static_cast<double>(first)) >
           500;  // not heights
  }

  void warn_of_summaries() {
    const auto warn = [&](const Line& line, std::string_view name, const char* part) {
      input_.warn(cat("line ", line.number, ": the ", part, ' ', in_quotes(name),
                      " was read as cells of the map; delete it if it sums up the others"));
    };
    for (const Row* row : {&rows_.front(), &rows_.back()}) {
      if (first_ > 0 && names_a_summary(cell(*row, first_ - 1))) return warn(row->line, cell(*row, first_ - 1), "row");
    }
    const std::string_view last_name = header_ ? cell(*header_, header_->end_filled - 1) : "";
    if (end_ - first_ > 1 && header_ && header_->fields >= end_ - 1 && names_a_summary(last_name))
      warn(header_->line, last_name, "column");
  }

  bool header_names_an_index() {
    if (!header_ || header_->end_filled - header_->first_filled < end_ - first_ - 1) return false;
    // As R saves it, with no name over the index. One bare field is more likely a title.
    if (header_->fields == rows_[0].fields - 1) return header_->fields > 1 || header_->line.text.starts_with('"');
    const std::string name = lower_case(cell(*header_, first_));
    const auto names = {"", "#", "id", "index", "row", "rows", "no", "no.", "nr", "y", "unnamed: 0"};
    return std::ranges::find(names, name) != names.end();
  }

  void warn_of_numbering(const std::string& where) const {
    input_.warn(where +
                " counts up like a header or an index, but was read as cells of the map; delete it if it is one");
  }

  void check_widths() {
    const Row& model = *std::ranges::max_element(rows_, {}, &Row::end_filled);
    for (const Row& row : rows_) {
      if (row.fields >= end_ || row.empty()) continue;
      input_.fail(cat("line ", row.line.number, " has ", counted(row.fields, "cell"), " and line ", model.line.number,
                      " has ", end_, "; every row needs the same number",
                      rows_[0].fields == 1 && separator_ != ',' ? " (for a judge's file use 'gridreach judge')" : ""));
    }
  }

  const Input& input_;
  char separator_ = by_digit;
  std::vector<Row> rows_;
  std::optional<Row> header_;
  bool has_empty_last_row_ = false;
  Index first_ = 0, end_ = 0;  // the columns of the map
  Index row_ = 0;
  Fields fields_;
  std::vector<double> values_;
  ThousandsWatch thousands_;
  std::vector<std::string> skipped_;
};

}  // namespace

std::unique_ptr<Raster> read_table(const Source& source, Shade /*shade*/) {
  const bool open_given =
      !source.options.open.empty() || !source.options.legend.empty() || source.options.values != Values::open;
  return std::make_unique<Table>(source.input, source.lines, open_given);
}

}  // namespace gridreach::detail
