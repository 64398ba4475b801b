#include "jobs/question.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/spelling.hpp"
#include "formats/raster/value_set.hpp"
#include "formats/text/numerals.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

Index parse_bytes(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of(" .0123456789"), text.size());
  const double number = to_number(trim(text.substr(0, end))).value_or(0);
  const std::string unit = lower_case(trim(text.substr(end)));
  // A small number with no unit is rejected, because the user almost certainly meant a larger unit.
  double bytes = unit == "b" || (unit.empty() && number >= 1 << 14) ? number : 0;
  int power = 1;
  for (const char letter : {'k', 'm', 'g', 't'}) {
    if (unit == cat(letter) || unit == cat(letter, "i") || unit == cat(letter, "ib"))
      bytes = number * std::pow(1024, power);
    if (unit == cat(letter, 'b')) bytes = number * std::pow(1000, power);
    ++power;
  }
  if (bytes < 1 || bytes > 0x1p60)
    throw UsageError(cat(option("memory"), " takes a size with its unit, such as 500M or 8G, not ", in_quotes(text)));
  return static_cast<Index>(bytes);
}

constexpr WordTable<bool, 2> yes_or_no{{{"yes", true}, {"no", false}}};
constexpr WordTable<Values, 3> values_words{
    {{"open", Values::open}, {"costs", Values::costs}, {"classes", Values::classes}}};

void add_open_values(Settings& job, const std::string& values) {
  ValueSet::parse(values);
  job.load.open += (job.load.open.empty() ? "" : ",") + values;
}

void set_spacing_option(Settings& job, const std::string& sizes) {
  for (const std::string_view size : split_at(sizes, ',')) {
    const std::optional<double> number = to_number(size);
    if (!number)
      throw UsageError(
          cat(option("spacing"), " takes a size for each axis, such as 2,0.5,0.5, not ", in_quotes(sizes)));
    job.load.spacing.push_back(*number);
  }
}

void set_memory(Settings& job, const std::string& size) { job.memory = parse_bytes(size); }

// `texts` owns the help strings that are built here.
Question with_common_options(Question asked, std::deque<std::string>& texts) {
  using enum OptionGroup;
  const OptionRow<Settings> row;
  std::vector<Option>& all = asked.options;
  texts.push_back(cat("Write ", asked.writes, " to a .npy, .csv, .tif or .asc file, or a picture to .png or .html"));
  all.push_back(row({.name = "outputs", .group = output, .flag = "output", .placeholder = "FILE", .help = texts.back()},
                    &Settings::outputs));
  if (!asked.table_has.empty()) {
    texts.push_back(cat("Write a row for ", asked.table_has, " to a .csv, .geojson or .gpkg file"));
    all.push_back(
        row({.name = "table", .group = output, .placeholder = "FILE", .help = texts.back()}, &Settings::table));
  }
  all.push_back(row({.name = "files"}, &Settings::files));
  std::ranges::copy(reading_options(), std::back_inserter(all));
  all.push_back(row(
      {.name = "memory",
       .group = limits,
       .placeholder = "SIZE",
       .help = "The memory allowed, as 500M or 8G",
       .default_text = asked.make_job()->can_stream() ? "256M, and a larger map is streamed" : "what the machine has"},
      Option::Kind::text, set_memory));
  std::ranges::stable_sort(all, {}, &Option::group);
  return asked;
}

}  // namespace

const std::vector<Question>& questions() {
  static std::deque<std::string> texts;
  static const std::vector<Question> all = [] {
    std::vector<Question> made;
    for (const auto make_one : {regions_question, breach_question, choke_question, join_question, spread_question,
                                cost_question, network_question, keys_question, route_question, check_question})
      made.push_back(with_common_options(make_one(), texts));
    return made;
  }();
  return all;
}

const Question& question_named(std::string_view name) {
  const auto found = std::ranges::find(questions(), name, &Question::name);
  if (found == questions().end()) throw UsageError(cat("there is no question ", in_quotes(name)));
  return *found;
}

Field describe_questions() {
  Field all = Field::Record();
  for (const Question& question : questions()) {
    all.add(question.name, records(question.options, [](Field& record, const Option& row) {
              record.add("name", row.name)
                  .add("flag", row.help.empty() ? Field() : row.flag_name())
                  .add("group", word_for(group_titles, row.group))
                  .add("reads", row.group == OptionGroup::reading)
                  .add("is_switch", row.kind == Option::Kind::boolean)
                  .add("is_file", row.kind == Option::Kind::file)
                  .add("placeholder", row.placeholder)
                  .add("words", row.words)
                  .add("default", row.initial)
                  .add("default_text", row.default_text)
                  .add("label", null_if_empty(row.label));
            }));
  }
  return all;
}

const std::vector<Option>& reading_options() {
  using enum OptionGroup;
  constexpr OptionRow<Settings> row;
  static constexpr WordTable<FileFormat, 1> format_words{{{"sokoban", FileFormat::sokoban}}};
  static const std::vector<Option> all{
      row({.name = "open",
           .group = reading,
           .placeholder = "VALUES",
           .help = "The open values of a raster: 0 or 41..43,90 or '>=0.5'",
           .label = "Open values, as 41..43"},
          Option::Kind::text, add_open_values)
          .repeatable(),
      row({.name = "values",
           .group = reading,
           .help = "Read a raster as a mask (non-zero is open), as costs, or as classes",
           .label = "Read the values as"},
          &LoadOptions::values, values_words),
      row({.name = "unknown",
           .group = reading,
           .help = "What NoData cells count as",
           .label = "Cells with no data are"},
          &LoadOptions::unknown, cell_words),
      row({.name = "radius",
           .group = reading,
           .placeholder = "R",
           .help = "Close the cells this near to a wall: in map units (metres for degrees and Mercator), or in cells; "
                   "not for join",
           .label = "Keep this far from walls"},
          &LoadOptions::radius),
      row({.name = "per",
           .group = reading,
           .help = "Costs are per metre, map unit or cell; cell also treats a georeferenced map as a flat grid",
           .default_text = "m, or unit if the map's unit is not known",
           .label = "Costs are per"},
          &LoadOptions::per, per_words),
      row({.name = "band",
           .group = reading,
           .placeholder = "N",
           .help = "The band of a raster, or the channel of a stack, from 1",
           .default_text = "the only one",
           .label = "Band of a TIFF",
           .least = 1,
           .most = 65535},
          &LoadOptions::band),
      row({.name = "page",
           .group = reading,
           .placeholder = "N",
           .help = "Read one page of a TIFF, from 1",
           .default_text = "several equal pages are a volume",
           .label = "Page of a TIFF",
           .least = 1},
          &LoadOptions::page),
      row({.name = "spacing",
           .group = reading,
           .placeholder = "Z,Y,X",
           .help = "A cell's size along each axis, for lengths, costs and sizes; Y,X for a flat image",
           .default_text = "an ImageJ or OME stack's own, and else 1"},
          Option::Kind::text, set_spacing_option),
      row({.name = "header",
           .group = reading,
           .help = "Is a table's first row labels?",
           .label = "A table's first row is labels"},
          &LoadOptions::header, yes_or_no),
      row({.name = "index",
           .group = reading,
           .help = "Is a table's first column labels?",
           .label = "Its first column is labels"},
          &LoadOptions::index, yes_or_no),
      row({.name = "legend",
           .group = reading,
           .placeholder = "FILE",
           .help = "A TOML file that says what the map's characters, values, colours, tiles and objects mean"},
          &LoadOptions::legend),
      row({.name = "level",
           .group = reading,
           .placeholder = "NAME",
           .help = "One level or world of an LDtk project, or one of a Sokoban pack by its position from 1",
           .label = "Level of a project or pack"},
          &LoadOptions::level),
      row({.name = "format",
           .group = reading,
           .help = "Read a file that does not end in .xsb or .sok as Sokoban levels",
           .label = "Format"},
          &LoadOptions::format, format_words),
  };
  return all;
}

std::string Option::flag_name() const {
  const bool* is_on = std::get_if<bool>(&initial.value);
  std::string text = cat(is_on != nullptr && *is_on ? "no-" : "", flag.empty() ? name : flag);
  std::ranges::replace(text, '_', '-');
  return text;
}

void refuse_word(std::string_view name, const std::vector<std::string_view>& words, std::string_view given) {
  throw UsageError(cat(option(name), " takes ",
                       words.size() == 1 ? "only " : list(std::span(words).first(words.size() - 1)) + " or ",
                       words.back(), ", not ", in_quotes(given)));
}

}  // namespace gridreach::detail
