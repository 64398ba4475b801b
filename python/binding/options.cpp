// Reads a dict of options through a question's table.
#include "base/words.hpp"
#include "binding.hpp"
#include "formats/legend/legend_fields.hpp"
#include "map/source_runs.hpp"

namespace gridreach::python {
namespace {

using namespace gridreach::detail;

// Type errors come from the converters in the Python package, which have the messages.
nb::object converter(const char* name) { return nb::module_::import_("gridreach._convert").attr(name); }

Index read_count(const Option& row, nb::handle given) {
  Index count = 0;
  if (!PyLong_CheckExact(given.ptr()) || !nb::try_cast(given, count) || count > INT32_MAX || count < -INT32_MAX)
    count = nb::cast<Index>(converter("whole")(row.name, given, row.most > INT32_MAX ? 63 : 31));
  if (row.least > 0 && count < row.least)
    throw UsageError(cat(row.name, " counts from ", row.least, ", so it cannot be ", count));
  return count;
}

std::string read_word(const Option& row, nb::handle given) {
  if (nb::isinstance<nb::str>(given)) return nb::cast<std::string>(given);
  const bool is_bool = PyBool_Check(given.ptr()) || nb::isinstance(given, nb::module_::import_("numpy").attr("bool_"));
  if (is_bool && row.words[0] == "yes") return PyObject_IsTrue(given.ptr()) != 0 ? "yes" : "no";
  refuse_word(row.name, row.words, nb::repr(given).c_str());
}

// Accepts a position, a string, or a pair (array of positions, whether the edge is a source too).
Option::Value read_place(nb::handle given) {
  if (nb::isinstance<nb::str>(given)) return nb::cast<std::string>(given);
  if (Pos at; nb::try_cast(given, at, false) && PyLong_Check(nb::object(given[0]).ptr())) return at;
  if (std::pair<Voxels, bool> in_volume; nb::try_cast(given, in_volume, false))
    return VolumeSources{to_voxels(in_volume.first), in_volume.second};
  const auto [cells, edge] = nb::cast<std::pair<Positions, bool>>(given);
  return Sources{to_cells(cells), edge};
}

// Five numbers for each run, as sources_in() gives them.
Sources read_runs(nb::handle given) {
  const auto table = nb::cast<nb::ndarray<const std::int64_t, nb::shape<-1, 5>, nb::device::cpu>>(given);
  const auto sources = std::make_shared<SourceRuns>();
  sources->runs.reserve(table.shape(0));
  for (std::size_t i = 0; i < table.shape(0); ++i) {
    if (table(i, 3) < 1 || table(i, 3) > INT16_MAX || table(i, 2) < 1) throw InputError("these sources are damaged");
    sources->runs.push_back({{table(i, 0), table(i, 1)},
                             static_cast<std::int32_t>(table(i, 2)),
                             static_cast<std::int16_t>(table(i, 3)),
                             static_cast<std::int16_t>(table(i, 4))});
  }
  return {.runs = sources};
}

Option::Value read_value(const Option& row, nb::handle given) {
  using enum Option::Kind;
  switch (row.kind) {
    case boolean:
      return static_cast<bool>(nb::bool_(given));
    case count:
      return read_count(row, given);
    case amount:
    case seconds:
      return nb::cast<double>(
          converter("number")(row.name, given, row.kind == seconds ? "a number of seconds" : "a number"));
    case word:
      return read_word(row, given);
    case text:
      return nb::cast<std::string>(given);
    case names:  // a list, or "all"
      return nb::isinstance<nb::str>(given) ? KeyNames{.all = true}
                                            : KeyNames{nb::cast<std::vector<std::string>>(given)};
    case file:
      return nb::cast<std::filesystem::path>(given);
    case map:
      return nb::cast<Map>(given.attr("_native"));
    case place:
      return read_place(given);
    case point:
      return Point{nb::cast<double>(given[0]), nb::cast<double>(given[1])};
    case runs:
      return read_runs(given);
    case pairs:
      break;
  }
  const auto [starts, goals] = nb::cast<std::pair<Positions, Positions>>(given);
  return PairCells(to_cells(starts), to_cells(goals));
}

// None keeps the default value, unless the default is an integer or a bool.
void read_options(const std::vector<Option>& table, const nb::dict& options, Settings& settings) {
  for (const auto& [key, value] : options) {
    const auto name = nb::cast<std::string_view>(key);
    const auto row = std::ranges::find(table, name, &Option::name);
    if (row == table.end()) throw UsageError(cat(name, " is an option of a later release of gridreach"));
    const bool has_a_value = row->kind == Option::Kind::boolean ||
                             (std::holds_alternative<Index>(row->initial.value) && row->default_text.empty());
    if (value.is_none() && !has_a_value) continue;
    try {
      if (row->kind == Option::Kind::file && nb::isinstance<nb::list>(value)) {
        for (const nb::handle file : value) row->set(settings, read_value(*row, file));
      } else {
        row->set(settings, read_value(*row, value));
      }
    } catch (const nb::cast_error&) {
      throw nb::type_error(cat(name, " cannot be ", nb::repr(value).c_str()).c_str());
    }
  }
}

// For the manual's reference.
Field describe_legend() {
  constexpr std::array roles{"top", "matcher", "effect"};
  Field meanings = Field::Record();
  for (const auto& [word, meaning] : meaning_words) meanings.add(word, help_for(meaning));
  Field all = Field::Record();
  all.add("meanings", meanings).add("fields", records(legend_fields(), [&](Field& record, const LegendField& field) {
                                      record.add("name", field.name)
                                          .add("role", roles.at(static_cast<std::size_t>(field.role)))
                                          .add("meanings", field.meanings)
                                          .add("help", field.help);
                                    }));
  return all;
}

}  // namespace

std::unique_ptr<Job> job_of(const Question& question, const nb::dict& options) {
  std::unique_ptr<Job> job = question.make_job();
  read_options(question.options, options, *job);
  return job;
}

void bind_options(nb::module_& module) {
  nb::class_<LoadOptions>(module, "LoadOptions").def("__init__", [](LoadOptions* self, const nb::dict& options) {
    Settings settings;
    read_options(reading_options(), options, settings);
    new (self) LoadOptions(settings.load);
  });
  module.def("questions", [] { return to_python(describe_questions()); });
  module.def("legend_words", [] { return to_python(describe_legend()); });
  module.attr("default_budget") = default_budget;
}

}  // namespace gridreach::python
