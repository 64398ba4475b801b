#include "binding.hpp"
#include "formats/byte_count.hpp"

#include "report/findings.hpp"

namespace gridreach::python {
namespace {

// None stands for every name.
using SomeNames = std::optional<std::vector<std::string>>;
using Starts = std::optional<std::pair<Positions, bool>>;

KeyNames key_names(const SomeNames& names) { return {names.value_or(std::vector<std::string>()), !names}; }

std::optional<Sources> sources(const Starts& starts) {
  return starts ? std::optional(Sources{to_cells(starts->first), starts->second}) : std::nullopt;
}

using Aim = std::tuple<std::optional<Pos>, std::optional<Pos>, std::optional<int>>;

Objective objective(const Aim& aim) {
  const auto& [start, to, collect] = aim;
  return {start, to, collect ? std::optional(static_cast<Collect>(*collect)) : std::nullopt};
}

template <class Result, class Options>
Result ask(Result (*question)(const Map&, const Options&), nb::handle map, const Options& options) {
  const MapArgument argument(map);
  int threads = 1;
  if constexpr (requires { options.threads; }) threads = options.threads;
  return released([&] { return question(argument.get(threads), options); });
}

template <class Result>
nb::class_<Result> bind_answer(nb::module_& module, const char* name) {
  return nb::class_<Result>(module, name)
      .def_prop_ro("map", [](const Result& self) { return self.map(); })
      .def("report", [](const Result& self, Index top, bool by_gain) {
        return released([&] { return Report(self, {top, by_gain ? Score::gain : Score::joined}); });
      });
}

Report of_file(bool is_breach, const std::filesystem::path& file, const std::vector<std::filesystem::path>& outputs,
               const LoadOptions& load, Index top, bool by_gain, int connectivity, int threads, const SomeNames& have,
               const std::optional<std::string>& memory, nb::handle on_progress) {
  FileOptions options{load,   {top, by_gain ? Score::gain : Score::joined}, connectivity, threads, key_names(have),
                      outputs};
  if (memory) options.memory = detail::parse_bytes("memory", *memory);
  return released([&] { return (is_breach ? breach_of_file : regions_of_file)(file, options); }, on_progress);
}

nb::object sizes_of(const nb::handle& self) {
  const std::vector<Index>& sizes = nb::cast<const Regions&>(self).sizes();
  return nb::ndarray<nb::numpy, Index>(const_cast<Index*>(sizes.data()), {sizes.size()}, self).cast();
}

}  // namespace

void bind_questions(nb::module_& module) {
  nb::class_<Report>(module, "Report")
      .def("json", [](const Report& self) { return to_str(released([&] { return self.json(); })); })
      .def("png",
           [](const Report& self) {
             const std::string bytes = released([&] { return self.png(); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("summary", [](const Report& self) { return to_str(self.summary()); })
      .def("save", [](const Report& self, const std::vector<std::filesystem::path>& files) {
        run_released([&] { self.save(files); });
      });

  bind_answer<Regions>(module, "Regions")
      .def("grid", [](const Regions& self) { return to_numpy(self.labels()); })
      .def("count", &Regions::count)
      .def("sizes", sizes_of);
  bind_answer<Breach>(module, "Breach")
      .def("grid", [](const Breach& self) { return to_numpy(self.joined()); })
      .def("walls", &Breach::walls)
      .def("gain", [](const Breach& self) { return to_numpy(released([&] { return self.gain(); })); });
  bind_answer<Spread>(module, "Spread").def("grid", [](const Spread& self) { return to_numpy(self.distance()); });
  bind_answer<Keys>(module, "Keys").def("grid", [](const Keys& self) { return to_numpy(self.sphere()); });

  bind_answer<Route>(module, "Route")
      .def("status", [](const Route& self) { return detail::name_of(self.status()); })
      .def("steps", &Route::steps);
  bind_answer<Check>(module, "Check").def("path", &Check::path).def("verdict", [](const Check& self) {
    return detail::name_of(self.verdict());
  });

  const nb::arg plain;
  const auto maybe = nb::arg().none();
  module.def(
      "regions",
      [](nb::handle map, nb::handle connectivity, nb::handle threads, const SomeNames& have, bool labels) {
        return ask(regions, map,
                   {whole<int>("connectivity", connectivity), whole<int>("threads", threads), key_names(have), labels});
      },
      plain, plain, plain, maybe, plain);
  module.def(
      "breach",
      [](nb::handle map, int connectivity, int threads, const SomeNames& have, bool joined) {
        return ask(breach, map, {connectivity, threads, key_names(have), joined});
      },
      plain, plain, plain, maybe, plain);
  module.def(
      "spread",
      [](nb::handle map, const Starts& starts, std::optional<Index> steps, int connectivity, const SomeNames& have,
         bool distance) { return ask(spread, map, {sources(starts), steps, connectivity, key_names(have), distance}); },
      plain, maybe, maybe, plain, maybe, plain);
  module.def(
      "keys",
      [](nb::handle map, const Starts& starts, int connectivity, int threads, const SomeNames& have,
         const SomeNames& spend, bool sphere) {
        return ask(keys, map, {sources(starts), connectivity, threads, key_names(have), key_names(spend), sphere});
      },
      plain, maybe, plain, plain, maybe, maybe, plain);
  module.def(
      "route",
      [](nb::handle map, const Aim& aim, Index breaks, int connectivity, const SomeNames& have, const SomeNames& spend,
         Index budget) {
        return ask(route, map, {objective(aim), breaks, connectivity, key_names(have), key_names(spend), budget});
      },
      plain, plain, plain, plain, maybe, maybe, plain);
  module.def(
      "check",
      [](nb::handle map, const Aim& aim, int connectivity, int threads, const SomeNames& have, const SomeNames& spend,
         Index budget, bool explain) {
        return ask(check, map,
                   {objective(aim), connectivity, threads, key_names(have), key_names(spend), budget, explain});
      },
      plain, plain, plain, plain, maybe, maybe, plain, plain);
  module.def("of_file", of_file, plain, plain, plain, plain, plain, plain, plain, plain, maybe, maybe, maybe);
  module.attr("default_budget") = default_budget;
}

}  // namespace gridreach::python
