// The job and the options of keys.
#include "jobs/limits.hpp"
#include "jobs/question.hpp"

namespace gridreach::detail {
namespace {

struct KeysJob : JobWith<KeysOptions> {
  GivenPlaces sources;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    KeysOptions asked = options;
    asked.sources = sources.all_on(map);
    return result_of(keys(map, asked), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    const auto has_grid = [&](Pos shape) { return wants_cells(front, shape); };
    const Map map = read_maps_within(Input::of_data_set(files.at(0)), load,
                                     cannot_stream(*this, "keys", least_labelling_bytes, has_grid))[0];
    options.sphere = has_grid({map.rows(), map.cols()});
    return deliver(front, ask(map));
  }
};

}  // namespace

Question keys_question() {
  const OptionRow<KeysJob> row;
  return {.name = "keys",
          .purpose = "Find what a player can reach by collecting keys and opening doors",
          .example = "gridreach keys vault.txt --have a",
          .writes = "each cell's sphere",
          .make_job = make<KeysJob>,
          .options = with_sources<KeysJob>(false, {
                                                      row(shared::connectivity, &KeysOptions::connectivity),
                                                      row(shared::no_wrap, &KeysOptions::wrap, no_wrap_word),

                                                      row({.name = "sphere"}, &KeysOptions::sphere),
                                                      row(shared::top, &ReportOptions::top),
                                                      row(shared::have, &KeysOptions::have),
                                                      row(shared::spend, &KeysOptions::spend),
                                                      row(shared::threads, &KeysOptions::threads),
                                                  })};
}

}  // namespace gridreach::detail
