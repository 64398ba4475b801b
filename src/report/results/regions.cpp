// The result of regions: its fields, summary, table and picture.
#include "base/grid.hpp"
#include "label/labelling.hpp"
#include "label/region_table.hpp"
#include "map/ground_area.hpp"
#include "report/results/result_of.hpp"
#include "report/results/results.hpp"

namespace gridreach::detail {

template <>
class ResultOf<Regions> : public ResultWithAnswer<Regions> {
 public:
  ResultOf(Regions regions, const ReportOptions& options)
      : ResultWithAnswer(std::move(regions), options), wrap_(AnswerAccess::labelling(found()).wrap()) {}
  ResultOf(MapOutline outline, RegionFigures figures, Wrap wrap, const ReportOptions& options)
      : ResultWithAnswer(std::move(outline), options), wrap_(wrap) {
    figures_.get([&] { return std::move(figures); });
  }

  [[nodiscard]] Table table() const override {
    if (!has_map())
      throw UsageError(cat("this map was streamed and is not in memory; name the ", option("table"),
                           " in the call that reads the file"));
    if (is_georeferenced()) warn_of_ground_area(*origin().georeference, about(origin()));
    return region_table(AnswerAccess::labelling(found()));
  }

  void draw(Picture& picture) const override {
    take_values(picture, Picture::Values::regions, cells());
    const auto is_a_label = [&](std::int32_t value) { return value >= 0 && value <= found().count(); };
    if (!std::ranges::all_of(picture.values, is_a_label)) renumber_regions(picture);  // the user edited the labels
    choose_tints(picture);
  }

  [[nodiscard]] Field member(std::string_view name, const std::vector<Pos>& cells) const override {
    if (name == "labels") return grid();
    if (name == "count") return found().count();
    if (name != "sizes") return Result::member(name, cells);
    const Grid sizes = uninitialised_grid(1, std::ssize(found().sizes()), Grid::Type::int64);
    std::ranges::copy(found().sizes(), static_cast<Index*>(row_of(sizes, 0)));
    return sizes;
  }

 private:
  [[nodiscard]] const RegionFigures& figures() const {
    return figures_.get(
        [&] { return tally(found().sizes(), options().top, AnswerAccess::labelling(found()).areas()); });
  }

  void add_fields(Field& fields) const override {
    const RegionFigures& regions = figures();
    fields.add("count", regions.count)
        .add("open_cells", regions.open_cells)
        .add("largest_sizes", regions.largest_sizes)
        .add("sum_squares", regions.sum_squares)
        .add("mesh_size", mesh(regions.sum_squares, regions.squared_areas.value()));
    if (!is_georeferenced()) return;
    std::vector<double> areas(regions.largest_sizes.size());
    for (std::size_t i = 0; i < areas.size(); ++i)
      areas[i] = area(regions.largest_sizes[i], i < regions.largest_areas.size() ? regions.largest_areas[i] : 0);
    fields.add("open_area", area(regions.open_cells, regions.open_area)).add("largest_areas", areas);
  }

  void add_summary(SummaryText& text) const override {
    const RegionFigures& regions = figures();
    write_wrap(text, wrap_);
    text.line(counted(regions.count, "region"), ", ", cells_text(regions.open_cells, regions.open_area, "open cell"));
    if (!regions.largest_sizes.empty()) text.line("Largest: ", list(regions.largest_sizes));
    if (is_georeferenced())
      text.line("Effective mesh size: ", area_text(mesh(regions.sum_squares, regions.squared_areas.value())));
  }

  [[nodiscard]] Grid grid() const override { return found().labels(); }

  Wrap wrap_;
  Lazy<RegionFigures> figures_;
};

template std::shared_ptr<Result> result_of(Regions, const ReportOptions&);

std::shared_ptr<Result> regions_result(MapOutline outline, RegionFigures figures, Wrap wrap,
                                       const ReportOptions& options) {
  return std::make_shared<ResultOf<Regions>>(std::move(outline), std::move(figures), wrap, options);
}

}  // namespace gridreach::detail
