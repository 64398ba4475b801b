// The tasks of gridreach.dask.
#include "formats/adjust.hpp"
#include "jobs/label_file.hpp"
#include "label/chunk.hpp"
#include "label/region_table.hpp"
#include "map/ground_area.hpp"
#include "report/results/results.hpp"
#include "wire.hpp"

namespace gridreach::python {
namespace {

using namespace gridreach::detail;
using namespace nb::literals;
using Messages = std::vector<nb::bytes>;

Score score_of(bool by_gain) { return by_gain ? Score::gain : Score::joined; }

// The option table of regions has already validated the word.
Wrap wrap_of(const std::optional<std::string>& word) {
  return word ? value_for(wrap_words, *word).value() : Wrap::none;
}

// What one chunk adds to each question's report.
struct RegionShare {
  Index data_cells = 0;
  RegionFigures figures;
};
struct RankedSet {
  RegionSet regions;
  WallRanking::Group group;
};
struct BreachShare {
  Index data_cells = 0, walls = 0, allowed_walls = 0;
  std::vector<RankedSet> best;
};

template <class Wire>
void transfer(Wire& wire, RegionShare& share) {
  wire(share.data_cells, share.figures);
}
template <class Wire>
void transfer(Wire& wire, RankedSet& set) {
  wire(set.regions, set.group);
}
template <class Wire>
void transfer(Wire& wire, BreachShare& share) {
  wire(share.data_cells, share.walls, share.allowed_walls, share.best);
}

std::pair<Index, Messages> merge(const Messages& sent, Index across, int connectivity, bool halos,
                                 const std::optional<std::string>& wrap) {
  std::vector<BorderSummary> summaries(sent.size());
  std::ranges::transform(sent, summaries.begin(), receive<BorderSummary>);
  const Merge merged =
      released([&] { return Merge(std::move(summaries), across, Neighbourhood(connectivity), {}, wrap_of(wrap)); });
  Messages outcomes;
  outcomes.reserve(sent.size());
  for (Index piece = 0; piece < std::ssize(sent); ++piece)
    outcomes.push_back(send(released([&] { return merged.outcome(piece, halos); })));
  return {merged.count(), std::move(outcomes)};
}

// A row for each region: its label and its size.
Grid size_table(const Chunk& chunk) {
  const std::vector<Region> regions = chunk.own_regions();
  const Grid table = uninitialised_grid(std::ssize(regions), 2, Grid::Type::int64);
  std::ranges::copy(regions, static_cast<Region*>(row_of(table, 0)));
  return table;
}

RegionShare region_share(const Chunk& chunk, Index top) {
  SizeTally tally(top);
  for (const Region& region : chunk.own_regions()) tally.add(region.size);
  return {chunk.data_cells(), tally.figures()};
}

BreachShare breach_share(const Chunk& chunk, Index top, Score score) {
  BreachShare share{chunk.data_cells(), chunk.walls(), chunk.allowed_walls(), {}};
  const WallRanking best = chunk.rank(top, score);
  for (const auto& [rank, group] : best.groups()) share.best.push_back({rank.regions, group});
  return share;
}

Origin origin_at(const Placement& placement) {
  Origin origin;
  origin.georeference = python::georeference_of(placement);
  return origin;
}

ResultHandle regions_report(const Messages& shares, Pos shape, int connectivity, Index top,
                            const Placement& placement) {
  SizeTally tally(top);
  Index data_cells = 0;
  for (const nb::bytes& sent : shares) {
    const auto share = receive<RegionShare>(sent);
    tally.add(share.figures);
    data_cells += share.data_cells;
  }
  return {regions_result({shape, connectivity, origin_at(placement), data_cells}, tally.figures(), Wrap::none,
                         {.top = top})};
}

ResultHandle breach_report(const Messages& shares, Pos shape, int connectivity, Index top, bool by_gain,
                           const Placement& placement, bool has_allowed) {
  WallRanking best(top, score_of(by_gain));
  Index data_cells = 0, walls = 0, allowed_walls = 0;
  for (const nb::bytes& sent : shares) {
    const auto share = receive<BreachShare>(sent);
    for (const RankedSet& set : share.best) best.add(set.regions, set.group);
    data_cells += share.data_cells;
    walls += share.walls;
    allowed_walls += share.allowed_walls;
  }
  const BreachFigures figures{walls, best.walls(), has_allowed ? std::optional(allowed_walls) : std::nullopt};
  return {breach_result({shape, connectivity, origin_at(placement), data_cells}, figures,
                        {.top = top, .score = score_of(by_gain)})};
}

}  // namespace

void bind_chunks(nb::module_& module) {
  nb::class_<Chunk>(module, "Chunk")
      .def(
          "__init__",
          [](Chunk* self, const Map& map, int connectivity, const std::optional<Map>& allowed) {
            new (self) Chunk(released([&] { return Chunk(map, Neighbourhood(connectivity), allowed); }));
          },
          "map"_a, "connectivity"_a, "allowed"_a.none())
      .def("summarise",
           [](const Chunk& self, Sides seams) { return send(released([&] { return self.summarise(seams); })); })
      .def("measure",
           [](const Chunk& self, Sides seams, Pos corner, Index cells) {
             return send(released([&] { return self.summarise(seams, corner, table_shape(self.map(), cells)); }));
           })
      .def("own_rows",
           [](const Chunk& self, Index cells) {
             return to_dict(released([&] { return self.own_rows(table_shape(self.map(), cells)); }));
           })
      .def("finish",
           [](Chunk& self, Pos corner, const nb::bytes& sent) {
             auto outcome = receive<MergeOutcome>(sent);
             run_released([&] { self.finish(corner, std::move(outcome)); });
           })
      .def("labels",
           [](const Chunk& self, Index cells) { return to_numpy(released([&] { return self.labels(cells); })); })
      .def("scores",
           [](const Chunk& self, bool by_gain, Index cells) {
             return to_numpy(released([&] { return self.scores(score_of(by_gain), cells); }));
           })
      .def("size_table", [](const Chunk& self) { return to_numpy(released([&] { return size_table(self); })); })
      .def(
          "regions_share",
          [](const Chunk& self, Index top) { return send(released([&] { return region_share(self, top); })); }, "top"_a)
      .def(
          "breach_share",
          [](const Chunk& self, Index top, bool by_gain) {
            return send(released([&] { return breach_share(self, top, score_of(by_gain)); }));
          },
          "top"_a, "by_gain"_a);
  module.def("merge", merge, "summaries"_a, "across"_a, "connectivity"_a, "halos"_a, "wrap"_a.none());
  module.def("regions_report", regions_report, "shares"_a, "shape"_a, "connectivity"_a, "top"_a, "placement"_a.none());
  module.def("empty_table", [](const Map& sample, Index cells) {
    if (const auto& georeference = origin_of(sample).georeference)
      run_released([&] { warn_of_ground_area(*georeference, ""); });
    return to_dict(RegionTable(table_shape(sample, cells), 0).columns());
  });
  module.def("breach_report", breach_report, "shares"_a, "shape"_a, "connectivity"_a, "top"_a, "by_gain"_a,
             "placement"_a.none(), "has_allowed"_a);
  module.def("reach_of", [](const Map& sample, double radius) {
    return reach_of(radius, origin_of(sample).georeference.value_or(Georeference()));
  });
  module.def("with_walls_grown", [](const Map& chunk, const std::vector<std::pair<Pos, Map>>& around, double radius) {
    return released([&] { return with_walls_grown(chunk, around, radius); });
  });
  module.def("number_type", [](bool by_gain, Index cells) {
    return std::array{"int32", "int64", "float64"}[static_cast<std::size_t>(score_type(score_of(by_gain), cells))];
  });
}

}  // namespace gridreach::python
