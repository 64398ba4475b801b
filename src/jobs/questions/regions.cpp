// The job and the options of regions.
#include "base/spelling.hpp"
#include "jobs/label_file.hpp"
#include "jobs/question.hpp"

namespace gridreach::detail {
namespace {

struct RegionsJob : JobWith<RegionsOptions> {
  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return result_of(regions(map, options), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    const LabelQuestion question{false, options.connectivity, options.threads, options.have, options.wrap,
                                 {},    options.min_cells};
    return label_file(*this, question, front, [&](const Map& map) {
      options.labels = wants_cells(front, {map.rows(), map.cols()});
      return ask(map);
    });
  }

  [[nodiscard]] bool can_stream() const override { return true; }
};

}  // namespace

Question regions_question() {
  const OptionRow<RegionsJob> row;
  return {.name = "regions",
          .purpose = "Label the connected components (regions) of the open cells",
          .example = "gridreach regions habitat.npy --connectivity 8 -o labels.npy",
          .writes = "each cell's label",
          .table_has = "each region",
          .make_job = make<RegionsJob>,
          .options = {
              row(shared::volume_connectivity, &RegionsOptions::connectivity),
              row(shared::wrap, &RegionsOptions::wrap, wrap_words),
              row({.name = "min_cells",
                   .placeholder = "N",
                   .help = "Leave out the regions that have fewer cells",
                   .label = "Smallest region, in cells"},
                  &RegionsOptions::min_cells),
              row({.name = "labels"}, &RegionsOptions::labels),
              row(shared::top, &ReportOptions::top),
              row(shared::have, &RegionsOptions::have),
              row(shared::threads, &RegionsOptions::threads),
          }};
}

}  // namespace gridreach::detail

gridreach::Report gridreach::regions_of_file(const std::filesystem::path& file, const FileOptions& options) {
  if (!options.allowed.empty()) throw UsageError(detail::option("allowed") + " is for breach, and not for regions");
  detail::RegionsJob job;
  job.options.min_cells = options.min_cells;
  return run_on_file(job, file, options);
}
