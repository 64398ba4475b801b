// The questions, each of a map and a dict of options.
#include "binding.hpp"
#include "jobs/asking.hpp"
#include "jobs/check_files.hpp"
#include "jobs/label_file.hpp"

namespace gridreach::python {
namespace {

template <auto question>
auto ask(nb::handle map, const nb::dict& options) {
  const detail::Job job = job_of(options);
  const MapArgument argument(map);
  return released([&] { return question(job, argument.get(job.threads)); });
}

template <detail::Question question>
Report ask_of_file(const nb::dict& options) {
  detail::Job job = job_of(options);
  job.question = question;
  return released([&] { return detail::label_file(job, {}); });
}

nb::list check_files(const nb::dict& options) {
  const detail::Job job = job_of(options);
  nb::list maps;
  for (const CheckedMap& one : released([&] { return detail::check_each_map(job); }))
    maps.append(nb::make_tuple(to_str(one.file), to_str(one.level), one.check, to_str(one.error)));
  return maps;
}

}  // namespace

void bind_questions(nb::module_& module) {
  module.def("regions", ask<detail::ask_regions>);
  module.def("breach", ask<detail::ask_breach>);
  module.def("choke", ask<detail::ask_choke>);
  module.def("join", ask<detail::ask_join>);
  module.def("spread", ask<detail::ask_spread>);
  module.def("cost", ask<detail::ask_cost>);
  module.def("keys", ask<detail::ask_keys>);
  module.def("route", ask<detail::ask_route>);
  module.def("routes", ask<detail::ask_routes>);
  module.def("check", ask<detail::ask_check>);
  module.def("regions_of_file", ask_of_file<detail::Question::regions>);
  module.def("breach_of_file", ask_of_file<detail::Question::breach>);
  module.def("check_files", check_files);
  module.attr("default_budget") = default_budget;
}

}  // namespace gridreach::python
