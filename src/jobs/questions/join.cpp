// The job and the options of join.
#include "jobs/limits.hpp"
#include "jobs/question.hpp"
#include "jobs/second_rasters.hpp"
#include "search/join/planning.hpp"

namespace gridreach::detail {
namespace {

struct JoinJob : JobWith<JoinOptions> {
  std::filesystem::path allowed_file, prices_file;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return result_of(gridreach::join(map, options), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    const auto has_grid = [&](Pos shape) { return wants_cells(front, shape); };
    const Input input = Input::of_data_set(files.at(0));
    Map map = read_maps_within(input, load, cannot_stream(*this, "join", 1, has_grid))[0];
    options.allowed = read_allowed_for(map, allowed_file);
    options.prices = read_prices_for(map, prices_file);
    const double cells = std::max(static_cast<double>(map.rows() * map.cols()), 1.0);
    cannot_stream(*this, "join", bytes_to_join(map, options) / cells, has_grid).require(input, place_of(map));
    return deliver(front, ask(map));
  }
};

}  // namespace

Question join_question() {
  const OptionRow<JoinJob> row;
  return {.name = "join",
          .purpose = "Plan which walls to break, to connect the regions",
          .example = "gridreach join habitat.tif --max-price 200 --prices price.tif --allowed land.tif -o plan.tif",
          .writes = "1 for each broken wall",
          .table_has = "each broken wall",
          .make_job = make<JoinJob>,
          .options = {
              row({.name = "max_price",
                   .placeholder = "P",
                   .help = "Maximise the gain within this total price",
                   .default_text = "join all, at the least price",
                   .label = "Greatest price"},
                  &JoinOptions::max_price),
              row({.name = "within",
                   .placeholder = "D",
                   .help = "Keep the walls in one circle of this diameter: in map units (metres for degrees and "
                           "Mercator), or in cells",
                   .label = "Within a circle of diameter"},
                  &JoinOptions::within),
              row(shared::allowed, &JoinOptions::allowed),
              row(shared::allowed_file, &JoinJob::allowed_file),
              row({.name = "prices"}, &JoinOptions::prices),
              row({.name = "prices_file",
                   .flag = "prices",
                   .placeholder = "FILE",
                   .help = "A raster of each wall's price",
                   .default_text = "1 each",
                   .label = "Prices of walls"},
                  &JoinJob::prices_file),
              row(shared::connectivity, &JoinOptions::connectivity),
              row(shared::no_wrap, &JoinOptions::wrap, no_wrap_word),

              row(shared::top, &ReportOptions::top),
              row(shared::have, &JoinOptions::have),
              row({.name = "budget",
                   .group = OptionGroup::limits,
                   .placeholder = "N",
                   .help = "Steps to spend on improving and proving the plan",
                   .label = "Budget of the search"},
                  &JoinOptions::budget),
              row(shared::threads, &JoinOptions::threads),
          }};
}

}  // namespace gridreach::detail
