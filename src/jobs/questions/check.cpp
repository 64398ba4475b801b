// The job and the options of check.
#include "jobs/check_files.hpp"
#include "jobs/limits.hpp"
#include "map/moves.hpp"
#include "report/results/results.hpp"

namespace gridreach::detail {

Question check_question() {
  const OptionRow<CheckJob> row;
  return {.name = "check",
          .purpose = "Check that a level can be finished and has no softlock",
          .example = "gridreach check levels/*.txt --spend all --strict",
          .writes = "the steps of the trap, or else of a win,",
          .takes_many_maps = true,
          .make_job = make<CheckJob>,
          .options = with_play_options<CheckJob>({
              row({.name = "can_return",
                   .help = "Ask instead whether the start can always be reached again",
                   .label = "Ask about the way back"},
                  &CheckOptions::can_return),
              row({.name = "winnable",
                   .help = "Ask only whether it can be won, as for a puzzle with undo",
                   .label = "Ask only whether it can be won"},
                  &CheckOptions::winnable),
              row({.name = "explain", .help = "Give the verdict alone"}, &CheckOptions::explain),
              row(shared::connectivity, &CheckOptions::connectivity),
              row(shared::no_wrap, &CheckOptions::wrap, no_wrap_word),

              row(shared::top, &ReportOptions::top),
              row({.name = "each_level",
                   .group = OptionGroup::reading,
                   .help = "Give each level of an LDtk project a verdict of its own"},
                  &CheckJob::each_level),
          })};
}

std::shared_ptr<Result> CheckJob::ask(const Map& map) const { return result_of(check_map(map), report); }

CheckOptions CheckJob::options_for(const Map& map) const {
  CheckOptions asked = options_now();
  if (!start.empty()) asked.objective.start = start.one_on(map, "start");
  if (!to.empty()) asked.objective.to = to.one_on(map, "to");
  return asked;
}

Check CheckJob::check_map(const Map& map) const {
  const MemoryAllowance allowance = remaining_memory_allowance(memory);
  return check(map, options_for(map));
}

std::optional<std::vector<Map>> CheckJob::load_maps(const std::filesystem::path& file) const {
  const MemoryEstimate estimate =
      cannot_stream(*this, "check", least_labelling_bytes, [&](Pos) { return !outputs.empty(); });
  const Wanted wanted = each_level ? Wanted::each_level : Wanted::all_maps;
  return load_in_time(time_left(), [&] { return read_maps_within(Input::of_data_set(file), load, estimate, wanted); });
}

Conclusion CheckJob::load_and_ask(const Front& front) {
  if (files.empty()) throw UsageError("there is no file to check");
  require_connectivity(options.connectivity);
  if (files.size() > 1 || front.wants_a_list)
    return check_several(*this, front, [&](const std::filesystem::path& file) { return load_maps(file); });
  std::optional<std::vector<Map>> maps = load_maps(files[0]);
  if (!maps) return deliver(front, unread_check_result(files[0].string(), options.connectivity));
  if (maps->size() == 1) return deliver(front, ask(maps->at(0)));
  return check_several(*this, front, [&](const std::filesystem::path&) { return std::move(maps); });
}

}  // namespace gridreach::detail
