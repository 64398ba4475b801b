#include "formats/text/table.hpp"

#include <algorithm>
#include <cmath>

#include <functional>
#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/text/table_fields.hpp"
#include "formats/text/table_labels.hpp"
#include "formats/text/thousands.hpp"

namespace gridreach::detail {
namespace {

using Fields = std::vector<std::string_view>;

bool is_filled(std::string_view field) { return !field.empty(); }

// Finds the block of numbers among titles, headers, row names and empty margins, and then reads it row by row.
class Table : public Raster {
 public:
  explicit Table(const Source& source) : input_(source.input) {
    const Input& input = source.input;
    const LoadOptions& options = source.options;
    const std::span lines(source.lines);
    for (const Line& line : join_quoted_lines(lines)) {
      if (!line.text.empty() || line.untrimmed.find('\t') != std::string_view::npos) rows_.push_back({line});
    }
    const Index first_line = lines[0].number;
    const std::optional<Line> size_line = take_size_line();
    measure_rows();
    if (size_line && options.open.empty() && options.legend.empty() && !options.values) {
      input.fail(cat(
          "line ", size_line->number, " is the size of the grid below it, so this is probably a judge's file, ",
          "and problems differ on what is open; use 'gridreach judge', or name the open values with ", option("open")));
    }
    drop_titles(options);
    if (first_ > 0 || has_empty_last_row_) skipped_.emplace_back("the empty margins");
    drop_labels(source, !size_line && separator_ != by_digit);
    check_widths();
    info_ = {std::ssize(rows_), end_ - first_, Sample::f64};
    for (std::size_t i = 1; info_.cols == 1 && i < rows_.size(); ++i) {
      if (const Index next = rows_[i - 1].line.number + 1; rows_[i].line.number > next && rows_[i].fields == 1)
        input.fail(cat("line ", next, " is blank, in a table of one column; delete it, or write NA if it is a cell"));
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
      if (col >= std::ssize(fields)) continue;
      require_exact(input_, line, fields[col], *value);
      thousands_.see(line, fields[col], separator_ == ',' && col > first_);
    }
    if (row_ == info_.rows) thousands_.review(input_, separator_ == ';');
    return {values_.data()};
  }

 private:
  struct Row {
    Line line;
    Index fields = 0, first_filled = 0, end_filled = 0;

    [[nodiscard]] bool empty() const { return end_filled == 0; }
  };

  const Fields& split(const Line& line) {
    split_fields(line.untrimmed, separator_, fields_);
    return fields_;
  }
  std::string_view cell(const Row& row, Index col) { return col < row.fields ? split(row.line)[col] : ""; }

  void choose_separator(std::size_t first_row) {
    std::vector<Line> lines;
    for (std::size_t i = first_row; i < rows_.size(); ++i) lines.push_back(rows_[i].line);
    separator_ = find_separator(lines);
    // In a .csv file, short numbers with one on each line are a single column, not rows of digits.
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
    }
    std::erase_if(rows_, [](const Row& row) { return row.line.text.empty() && row.fields <= 1; });  // blank lines
    has_empty_last_row_ = !rows_.empty() && rows_.back().empty();
    while (!rows_.empty() && rows_.back().empty()) rows_.pop_back();
  }

  enum class Heading : std::uint8_t { none, title, header };

  // A header is as wide as the table and has no numbers. A title has a different width, and is mostly words.
  Heading heading_in(const Row& row) {
    if (row.empty()) return Heading::title;
    const Fields& fields = split(row.line);
    const std::string_view first = fields[row.first_filled];
    const Index filled = std::ranges::count_if(fields, is_filled), texts = std::ranges::count_if(fields, is_text);
    const Row& last = rows_.back();
    const bool is_as_wide = row.end_filled == last.end_filled || (row.fields == last.fields && !is_text(first));
    if (separator_ == by_digit)
      return 2 * texts >= filled || (texts > 1 && is_text(first)) ? Heading::title : Heading::none;
    if (first.starts_with("# ") || (first == "#" && separator_ == by_spaces)) return Heading::title;
    if (filled == 1) {
      const bool is_words = texts == 1 && row.line.text.find_first_not_of("0123456789.,;\t ") != std::string::npos;
      return !is_words ? Heading::none : (is_as_wide && row.fields > 1 ? Heading::header : Heading::title);
    }
    Fields names;
    std::ranges::copy_if(fields, std::back_inserter(names), is_filled);
    if (texts == filled && row.fields == last.fields)
      return is_all_text(names) && is_all_text(std::span(names).subspan(header_ ? 1 : 0)) ? Heading::header
                                                                                          : Heading::none;
    // A full row of numbers is data, even if text follows it on the line.
    if (last.fields > 1 && std::ranges::find_if(fields, is_text) - fields.begin() >= last.fields) return Heading::none;
    return !is_as_wide && (2 * texts >= filled || (texts > 1 && is_text(first))) ? Heading::title : Heading::none;
  }

  // R and pandas write no header field above the row labels.
  bool has_no_corner_field(const Row& row) {
    const char first = row.line.untrimmed.empty() ? '\0' : row.line.untrimmed[0];
    return separator_ != by_digit && !row.empty() && row.fields == rows_.back().fields - 1 &&
           (first == '"' || (separator_ == by_spaces && is_blank(first)));
  }

  void drop_titles(const LoadOptions& options) {
    auto data = rows_.begin();
    for (; data != rows_.end() && (options.header != false || !data->empty()); ++data) {
      const Heading heading = heading_in(*data);
      const bool is_short_header =
          heading == Heading::none && !header_ && data + 1 != rows_.end() && has_no_corner_field(*data);
      // Below a header, a single word is the label of an empty row.
      const bool is_row = header_ && !data->empty() && data->end_filled == 1 && data->fields == header_->fields;
      if ((heading == Heading::none && !is_short_header) || is_row) break;
      if (!data->empty())
        header_ = heading == Heading::header || has_no_corner_field(*data) ? std::optional(*data) : std::nullopt;
    }
    if (data == rows_.end()) input_.fail("no row of numbers was found; give a grid of numbers, or a drawn text map");
    const bool has_empty_top = data != rows_.begin() && std::all_of(rows_.begin(), data, std::mem_fn(&Row::empty));
    const bool has_heading = data != rows_.begin() && !has_empty_top;
    rows_.erase(rows_.begin(), data);
    first_ = options.index == false ? 0 : INT64_MAX;
    for (const Row& row : rows_) {
      if (!row.empty()) first_ = std::min(first_, row.first_filled);
      end_ = std::max(end_, row.end_filled);
    }
    if (!has_heading) refuse_margins_of_no_data(has_empty_top && !options.header, first_ > 0 && !options.index);
    // A column that has a name is part of the table even if it is empty.
    if (header_ && header_->fields == rows_[0].fields) {
      first_ = std::min(first_, header_->first_filled);
      end_ = std::max(end_, header_->end_filled);
    }
  }

  // In a table that has empty cells among its numbers, an empty first row or column may be cells with no data.
  void refuse_margins_of_no_data(bool at_top, bool at_left) {
    const auto has_a_gap = [&](const Row& row) {
      const Fields& fields = split(row.line);
      return std::ranges::count_if(fields, is_filled) < end_ - first_;
    };
    if ((!at_top && !at_left) || std::ranges::none_of(rows_, has_a_gap)) return;
    input_.fail(cat("its first ", at_top ? "row" : "column", " is empty, and may be a margin or cells with no data; ",
                    "delete it, or keep it with ", option(at_top ? "header" : "index", "no")));
  }

  // The fields of the top row, from the top left corner to the last column.
  Fields top_fields() {
    const Row& top = header_ ? *header_ : rows_[0];
    Fields fields = split(top.line);
    if (header_ && has_no_corner_field(top)) fields.insert(fields.begin(), "");
    fields.resize(end_);
    return {fields.begin() + first_, fields.end()};
  }

  void drop_labels(const Source& source, bool may_have_labels) {
    const Fields top = top_fields();
    Fields side;
    for (const Row& row : std::span(rows_).subspan(header_ ? 0 : 1)) {
      if (may_have_labels && !row.empty()) side.push_back(cell(row, first_));
    }
    TableEdge header{std::span(top).subspan(1), header_ ? true : source.options.header};
    TableEdge index{side, source.options.index};
    if (!header.is_labels && (!may_have_labels || rows_.size() == 1)) header.is_labels = false;
    if (!index.is_labels && (!may_have_labels || top.size() == 1)) index.is_labels = false;
    const bool lacks_corner = header_ && has_no_corner_field(*header_);
    if (lacks_corner && header.fields.size() == 1 && !is_text(side[0]) && side[0] != "0" && side[0] != "1")
      index.is_labels = index.is_labels.value_or(false);  // it was a title in quotes
    detect_label_edges(top[0], header, index);
    if (source.shape && !header.is_labels) header.is_labels = std::ssize(rows_) == source.shape->row + 1;
    if (source.shape && !index.is_labels) index.is_labels = std::ssize(top) == source.shape->col + 1;
    if (!header.is_labels || !index.is_labels) refuse_edges(header, index);
    if (*header.is_labels && !header_) rows_.erase(rows_.begin());
    if (rows_.empty() || (*index.is_labels && top.size() == 1)) input_.fail("it has labels and no cells");
    if (*index.is_labels && names_a_total(cell(rows_.back(), first_))) refuse_total(cell(rows_.back(), first_), "row");
    if (*header.is_labels && top.size() > 1 && names_a_total(top.back())) refuse_total(top.back(), "column");
    if (!*index.is_labels) return;
    ++first_;
    skipped_.emplace_back("the first column");
  }

  [[noreturn]] void refuse_edges(const TableEdge& header, const TableEdge& index) {
    std::vector<std::string> ambiguities, questions;
    const auto ask = [&](const TableEdge& edge, const std::string& name, const char* flag) {
      if (edge.is_labels) return;
      ambiguities.push_back(cat(name, ' ', edge.ambiguity));
      questions.push_back(cat(option(flag, "yes"), " or ", option(flag, "no")));
    };
    ask(header, cat("line ", rows_[0].line.number), "header");
    const auto text =
        std::find_if(rows_.begin(), rows_.end(), [&](const Row& row) { return is_text(cell(row, first_)); });
    ask(index, text == rows_.end() ? "the first column" : cat("the first column, in line ", text->line.number, ','),
        "index");
    input_.fail(
        cat(list(ambiguities, 2, ", and "), "; say whether it is labels with ", list(questions, 2, ", and with ")));
  }

  [[noreturn]] void refuse_total(std::string_view label, const char* part) const {
    input_.fail(cat("its last ", part, " is labelled ", in_quotes(label),
                    ", so it may sum up the others; delete it, or if it is cells of the map, rename it"));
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
  ThousandsSeparatorCheck thousands_;
  std::vector<std::string> skipped_;
};

}  // namespace

std::unique_ptr<Raster> read_table(const Source& source, Shade /*shade*/) { return std::make_unique<Table>(source); }

}  // namespace gridreach::detail
