// The job and the options of network.
#include "jobs/limits.hpp"
#include "jobs/question.hpp"

namespace gridreach::detail {
namespace {

constexpr WordTable<Links, 3> links_words{
    {{"neighbours", Links::neighbours}, {"tree", Links::tree}, {"all", Links::all}}};

struct NetworkJob : JobWith<NetworkOptions> {
  GivenPlaces sources;

  [[nodiscard]] std::shared_ptr<Result> ask(const Map& map) const override {
    NetworkOptions asked = options;
    asked.sources = sources.open_on(map, placing.snap, "source");
    return result_of(network(map, asked), report);
  }

  Conclusion load_and_ask(const Front& front) override {
    const MemoryEstimate estimate =
        cannot_stream(*this, "network", outputs.empty() ? 21 : 36, [](Pos) { return false; });
    Map map = read_maps_within(Input::of_data_set(files.at(0)), load, estimate, Wanted::one_map, false)[0];
    sources.read_file(map, placing, "source");
    const MemoryAllowance allowance = remaining_memory_allowance(memory);
    return deliver(front, ask(map));
  }
};

}  // namespace

Question network_question() {
  using enum OptionGroup;
  const OptionRow<NetworkJob> row;
  const std::vector<Option> own{
      row(shared::id, &SourceOptions::id),
      row({.name = "links",
           .help = "Which pairs to link: those whose zones touch, a minimum spanning tree, or all",
           .label = "Links"},
          &NetworkOptions::links, links_words),
      row(shared::ground_connectivity, &NetworkOptions::connectivity),
      row(shared::ground_corners, &NetworkOptions::corners, corners_words),
      row(shared::wrap, &NetworkOptions::wrap, wrap_words),
      row({.name = "max_extra",
           .group = output,
           .placeholder = "C",
           .help = "End the corridors at this extra cost",
           .label = "Corridors up to this extra cost"},
          &NetworkOptions::max_extra),
      row(shared::top, &ReportOptions::top),
      row(shared::have, &NetworkOptions::have),
      row(shared::threads, &NetworkOptions::threads),
  };
  return {.name = "network",
          .purpose = "Link patches by least-cost paths and corridors",
          .example = "gridreach network resistance.tif --sources cores.shp --table links.gpkg -o corridors.tif",
          .writes = "each cell's extra cost in the best corridor",
          .table_has = "each link",
          .make_job = make<NetworkJob>,
          .options = with_sources<NetworkJob>(true, own)};
}

}  // namespace gridreach::detail
