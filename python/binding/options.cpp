// A job from a dict of options. Pickled results hold these names, so one is never changed, and each may be left out.
#include "binding.hpp"
#include "jobs/byte_count.hpp"

namespace gridreach::python {
namespace {

using detail::Job;
using Text = std::string;

template <class Value>
void read_into(Value& value, nb::handle given) {
  value = nb::cast<Value>(given);
}

// A list of names, or "all".
void read_into(KeyNames& keys, nb::handle given) {
  keys.all = nb::isinstance<nb::str>(given);
  if (!keys.all) read_into(keys.names, given);
}

void read_into(std::optional<Map>& map, nb::handle given) { map = nb::cast<Map>(given.attr("_native")); }

template <auto member>
void set(Job& job, nb::handle given) {
  read_into(job.*member, given);
}

void set_sources(Job& job, nb::handle given) {
  const auto [cells, edge] = nb::cast<std::pair<Positions, bool>>(given);
  job.sources = Sources{to_cells(cells), edge};
}

void set_source_runs(Job& job, nb::handle given) {
  const auto table = nb::cast<nb::ndarray<const std::int64_t, nb::shape<-1, 5>, nb::device::cpu>>(given);
  std::vector<detail::SourceRun>& runs = job.source_runs.emplace().runs;
  runs.reserve(table.shape(0));
  for (std::size_t i = 0; i < table.shape(0); ++i) {
    runs.push_back({{table(i, 0), table(i, 1)},
                    static_cast<std::int32_t>(table(i, 2)),
                    static_cast<std::int16_t>(table(i, 3)),
                    static_cast<std::int16_t>(table(i, 4))});
  }
}

void set_pairs(Job& job, nb::handle given) {
  const auto [starts, goals] = nb::cast<std::pair<Positions, Positions>>(given);
  job.starts = to_cells(starts);
  job.goals = to_cells(goals);
}

// These two take a position, or a text such as "shop:3,5".
void set_start(Job& job, nb::handle given) {
  if (nb::isinstance<nb::str>(given)) return job.named_sources.push_back(nb::cast<Text>(given));
  job.sources = Sources{{nb::cast<Pos>(given)}};
}

void set_to(Job& job, nb::handle given) {
  nb::isinstance<nb::str>(given) ? read_into(job.named_to, given) : read_into(job.to, given);
}

// The place of a word among those that the Python side has let through.
template <class Enum>
Enum one_of(std::initializer_list<std::string_view> words, nb::handle given) {
  return static_cast<Enum>(std::ranges::find(words, nb::cast<Text>(given)) - words.begin());
}

struct Option {
  std::string_view name;
  void (*set)(Job&, nb::handle);
  bool may_be_none = true;  // which leaves the default
};

// Those of regions come first, and are checked here: on a small map, a check in Python takes as long as the labelling.
constexpr auto known_options = std::to_array<Option>({
    {"connectivity", [](Job& job, nb::handle given) { job.connectivity = whole<int>("connectivity", given); }, false},
    {"threads", [](Job& job, nb::handle given) { job.threads = whole<int>("threads", given); }, false},
    {"have", set<&Job::have>},
    {"labels", set<&Job::wants_cells>},
    {"wrap", [](Job& job, nb::handle given) { job.wrap = wrap_of(nb::cast<Text>(given)); }},
    {"joined", set<&Job::wants_cells>},
    {"distance", set<&Job::wants_cells>},
    {"sphere", set<&Job::wants_cells>},
    {"spend", set<&Job::spend>},
    {"sources", set_sources},
    {"source_runs", set_source_runs},
    {"pairs", set_pairs},
    {"start", set_start},
    {"to", set_to},
    {"collect", [](Job& job, nb::handle given) { job.collect = one_of<Collect>({"keys", "items"}, given); }},
    {"corners", [](Job& job, nb::handle given) { job.corners = one_of<Corners>({"any", "one", "none"}, given); }},
    {"by", [](Job& job, nb::handle given) { job.by = one_of<By>({"steps", "cost"}, given); }},
    {"steps", set<&Job::steps>},
    {"max_cost", set<&Job::max_cost>},
    {"breaks", set<&Job::breaks>},
    {"budget", set<&Job::budget>},
    {"time_limit", set<&Job::time_limit>},
    {"explain", set<&Job::explain>},
    {"can_return", set<&Job::can_return>},
    {"allowed", set<&Job::allowed_map>},
    {"prices", set<&Job::prices_map>},
    {"max_price", set<&Job::max_price>},
    {"within", set<&Job::within>},
    {"files", set<&Job::files>},
    {"load", set<&Job::load>},
    {"each_level", set<&Job::each_level>},
    {"outputs", set<&Job::outputs>},
    {"table", set<&Job::table>},
    {"allowed_file", set<&Job::allowed>},
    {"memory", [](Job& job, nb::handle given) { job.memory = detail::parse_bytes("memory", nb::cast<Text>(given)); }},
    {"top", [](Job& job, nb::handle given) { read_into(job.report.top, given); }},
    {"by_gain", [](Job& job, nb::handle given) { job.report.score = score_of(nb::cast<bool>(given)); }},
});

}  // namespace

Wrap wrap_of(const std::optional<std::string>& word) {
  if (!word) return Wrap::none;
  if (word == "rows" || word == "cols") return word == "rows" ? Wrap::rows : Wrap::cols;
  if (word != "both") throw UsageError("wrap is 'rows', 'cols', 'both' or None, not '" + *word + "'");
  return Wrap::both;
}

Job job_of(const nb::dict& options) {
  Job job;
  for (const auto& [key, value] : options) {
    const std::string_view name = nb::borrow<nb::str>(key).c_str();
    const auto option = std::ranges::find(known_options, name, &Option::name);  // NOLINT(readability-qualified-auto)
    if (option == known_options.end()) throw UsageError(Text(name) + " is an option of a later release of gridreach");
    try {
      if (!value.is_none() || !option->may_be_none) option->set(job, value);
    } catch (const nb::cast_error&) {
      throw nb::type_error((Text(name) + " cannot be " + nb::repr(value).c_str()).c_str());
    }
  }
  return job;
}

}  // namespace gridreach::python
