// The result of regions: its fields, summary, table and picture.
#include "base/grid.hpp"
#include "label/any_labelling.hpp"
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
    return AnswerAccess::labelling(found()).table();
  }

  void draw(Picture& picture) const override {
    take_values(picture, Picture::Values::regions, cells());
    const auto is_a_label = [&](std::int32_t value) { return value >= 0 && value <= found().count(); };
    // The user may have edited the labels, and the slices of a volume show few of them.
    if (origin().volume || !std::ranges::all_of(picture.values, is_a_label)) renumber_regions(picture);
    if (figures().min_cells > 1) picture.no_value_is = "too small";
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
    return figures_.get([&] {
      const AnyLabelling& labelling = AnswerAccess::labelling(found());
      RegionFigures all = tally(found().sizes(), options().top, labelling.areas());
      all.spanning = labelling.spanning();
      all.min_cells = labelling.min_cells();
      return all;
    });
  }

  void add_fields(Field& fields) const override {
    const RegionFigures& regions = figures();
    fields.add("count", regions.count)
        .add("open_cells", regions.open_cells)
        .add("largest_sizes", regions.largest_sizes)
        .add("sum_squares", regions.sum_squares)
        .add("mesh_size", mesh(regions.sum_squares, regions.squared_areas.value()))
        .add("spanning", by_axis(regions.spanning, origin()));
    if (!has_units()) return;
    std::vector<double> areas(regions.largest_sizes.size());
    for (std::size_t i = 0; i < areas.size(); ++i)
      areas[i] = area(regions.largest_sizes[i], i < regions.largest_areas.size() ? regions.largest_areas[i] : 0);
    fields.add("open_" + size_word(), area(regions.open_cells, regions.open_area))
        .add("largest_" + size_word() + 's', areas);
  }

  void add_summary(SummaryText& text) const override {
    const RegionFigures& regions = figures();
    write_wrap(text, wrap_);
    if (regions.min_cells > 1) text.line("Regions of under ", regions.min_cells, " cells are left out.");
    text.line(counted(regions.count, "region"), ", ", cells_text(regions.open_cells, regions.open_area, "open cell"));
    if (!regions.largest_sizes.empty())
      text.line("Largest: ", list(regions.largest_sizes), is_georeferenced() || origin().spacing ? " cells" : "");
    if (origin().volume && regions.count > 0) write_spanning(text, regions);
    if (is_georeferenced())
      text.line("Effective mesh size: ", area_text(mesh(regions.sum_squares, regions.squared_areas.value())));
  }

  void write_spanning(SummaryText& text, const RegionFigures& regions) const {
    const std::vector<Index> spanning = by_axis(regions.spanning, origin());
    for (int axis = 0; axis < 3; ++axis) {
      const char* name = std::array{"plane", "row", "column"}[axis];
      const double share = static_cast<double>(spanning[axis]) / static_cast<double>(regions.open_cells);
      const double percent = spanning[axis] < regions.open_cells ? std::min(rounded(100 * share, 4), 99.99) : 100;
      text.line("From the first ", name, " to the last: ",
                spanning[axis] == 0 ? "no region spans" : cat(percent, "% of the open cells are in regions that span"));
    }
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
