// The job and the options of choke.
#include "jobs/limits.hpp"
#include "jobs/question.hpp"

namespace gridreach::detail {
namespace {

struct ChokeJob : JobWith<ChokeOptions> {
  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return result_of(choke(map, options), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    constexpr double bytes_per_cell = 14;
    const MemoryEstimate estimate = cannot_stream(*this, "choke", bytes_per_cell, [](Pos) { return false; });
    return deliver(front, ask(read_maps_within(Input::of_data_set(files.at(0)), load, estimate)[0]));
  }
};

}  // namespace

Question choke_question() {
  const OptionRow<ChokeJob> row;
  return {.name = "choke",
          .purpose = "Find the chokepoints: cells whose loss would split a region",
          .example = "gridreach choke forest.tif --open 1 --table protect.geojson",
          .writes = "each cell's loss",
          .table_has = "each listed cell",
          .make_job = make<ChokeJob>,
          .options = {
              row(shared::connectivity, &ChokeOptions::connectivity),
              row(shared::no_wrap, &ChokeOptions::wrap, no_wrap_word),

              row(shared::top, &ReportOptions::top),
              row(shared::have, &ChokeOptions::have),
              row(shared::threads, &ChokeOptions::threads),
          }};
}

}  // namespace gridreach::detail
