// The job and the options of breach.
#include "base/spelling.hpp"
#include "jobs/label_file.hpp"
#include "jobs/question.hpp"
#include "jobs/second_rasters.hpp"
#include "map/classes.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {
namespace {

constexpr WordTable<Score, 2> score_words{{{"joined", Score::joined}, {"gain", Score::gain}}};

struct BreachJob : JobWith<BreachOptions> {
  std::filesystem::path allowed_file;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    return result_of(breach(map, options), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    if (load.values == Values::classes) refuse_classes("breach");
    const LabelQuestion question{true, options.connectivity, options.threads, options.have, options.wrap, allowed_file};
    return label_file(*this, question, front, [&](Map& map) {
      options.allowed = read_allowed_for(map, allowed_file);
      options.joined = !outputs.empty() && report.score == Score::joined;
      return ask(map);
    });
  }

  [[nodiscard]] bool can_stream() const override { return true; }
};

}  // namespace

Question breach_question() {
  const OptionRow<BreachJob> row;
  return {.name = "breach",
          .purpose = "Score each wall by the area that breaking it would join",
          .example = "gridreach breach cave.txt --top 3",
          .writes = "each wall's score",
          .table_has = "each listed wall",
          .make_job = make<BreachJob>,
          .options = {
              row(shared::connectivity, &BreachOptions::connectivity),
              row(shared::no_wrap, &BreachOptions::wrap, no_wrap_word),

              row(shared::allowed, &BreachOptions::allowed),
              row(shared::allowed_file, &BreachJob::allowed_file),
              row({.name = "joined"}, &BreachOptions::joined),
              row({.name = "score",
                   .group = OptionGroup::output,
                   .help = "Rank walls by the joined size, or by the rise in the sum of squared sizes",
                   .label = "Rank walls by"},
                  &ReportOptions::score, score_words),
              row(shared::top, &ReportOptions::top),
              row(shared::have, &BreachOptions::have),
              row(shared::threads, &BreachOptions::threads),
          }};
}

}  // namespace gridreach::detail

gridreach::Report gridreach::breach_of_file(const std::filesystem::path& file, const FileOptions& options) {
  if (options.min_cells != 0) throw UsageError(detail::option("min_cells") + " is for regions, and not for breach");
  detail::BreachJob job;
  job.allowed_file = options.allowed;
  return run_on_file(job, file, options);
}
