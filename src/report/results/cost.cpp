// The result of cost: its fields, summary and picture.

#include "base/grid.hpp"
#include "map/sources.hpp"
#include "report/results/result_of.hpp"
#include "report/results/results.hpp"
#include "report/results/walks.hpp"

namespace gridreach::detail {
namespace {

void take_nearest(Picture& picture, const Grid& nearest) {
  take_values(picture, Picture::Values::regions, nearest);
  picture.values_are = "nearest source";
  renumber_regions(picture);
  choose_tints(picture);
}

}  // namespace

template <>
class ResultOf<Cost> : public ResultWithAnswer<Cost> {
 public:
  ResultOf(Cost cost, const ReportOptions& options) : ResultWithAnswer(std::move(cost), options) {
    require_end_of_corridor(options.write, options.to.has_value());
    if (options.to) require_open_cell(map(), *options.to, {}, "goal");
  }

  void draw(Picture& picture) const override {
    const Grid numbers = cells();
    const auto cost_at = [&](Pos at) { return numbers.values<double>()[at.row * cols() + at.col]; };
    if (options().write == Write::cost) take_costs(picture, "cost", 0.98, cost_at);
    if (options().write == Write::corridor) take_costs(picture, "extra cost", 0.4, cost_at);
    if (options().write == Write::nearest) take_nearest(picture, numbers);
    if (!path().empty()) picture.plays.push_back({"route", path(), false, {}, {}});
  }

  [[nodiscard]] Conclusion conclusion() const override {
    return options().to && path().empty() ? Conclusion::no : Conclusion::yes;
  }

  // "cost" and "nearest" are copies, because the caller may change them and paths are traced in the answer's own grids.
  [[nodiscard]] Field member(std::string_view name, const std::vector<Pos>& cells) const override {
    if (name == "cost") return copy_of(found().cost());
    if (name == "nearest") return copy_of(found().nearest());
    if (name == "path") return null_if_empty(found().path(cells.at(0)));
    if (name == "corridor") return found().corridor(cells);
    return Result::member(name, cells);
  }

 private:
  // Empty unless `to` is given and was reached.
  [[nodiscard]] const std::vector<Pos>& path() const {
    return path_.get([&] { return options().to ? found().path(*options().to) : std::vector<Pos>(); });
  }
  [[nodiscard]] double cost_of_path() const {
    return found().cost().values<double>()[path().back().row * cols() + path().back().col];
  }

  void add_fields(Field& fields) const override {
    fields.add("reached", found().reached()).add("greatest", found().greatest());
    if (is_georeferenced()) fields.add("reached_area", area(found().reached()));
    if (!options().to) return;
    fields.add("to", options().to)
        .add("cost", path().empty() ? Field() : cost_of_path())
        .add("path", null_if_empty(path()));
    add_path_in_map_units(fields, *this, path());
  }

  void add_summary(SummaryText& text) const override {
    write_if_costs_were_inferred(text, *this);
    const std::optional<double> greatest = found().greatest();
    text.line(cells_text(found().reached(), "cell"), " reached",
              greatest ? "; the highest cost is " + cost_text(*greatest) : "");
    if (!map().has_costs()) text.line("The map has no costs, so each open cell costs 1.");
    if (!options().to) return;
    if (path().empty())
      return text.line("There is no route to ", place_name(origin(), *options().to), " among the cells reached.");
    write_cheapest(text, *this, cost_of_path(), path());
  }

  [[nodiscard]] Grid grid() const override {
    if (options().write == Write::corridor) return corridor_.get([&] { return found().corridor({*options().to}); });
    return options().write == Write::nearest ? found().nearest() : found().cost();
  }

  Lazy<std::vector<Pos>> path_;
  Lazy<Grid> corridor_;
};

template std::shared_ptr<Result> result_of(Cost, const ReportOptions&);

void require_end_of_corridor(Write write, bool has_end) {
  if (write == Write::corridor && !has_end)
    throw UsageError(cat("a corridor leads from the sources to a cell; name it with ", option("to")));
}

}  // namespace gridreach::detail
