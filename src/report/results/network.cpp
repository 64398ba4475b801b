// The result of network: its fields, summary, table and picture.
#include "base/fill.hpp"
#include "report/results/cell_table.hpp"
#include "report/results/result_of.hpp"
#include "report/results/walks.hpp"
#include "search/network/patch_network.hpp"

namespace gridreach::detail {

template <>
class ResultOf<Network> : public ResultWithAnswer<Network> {
 public:
  using ResultWithAnswer::ResultWithAnswer;

  [[nodiscard]] Table table() const override { return table_of(found().links()); }

  void give_table(const TakeTable& take) const override {
    constexpr std::size_t rows_at_once = 1024;
    std::span<const PatchLink> left = found().links();
    do {
      take(table_of(left.first(std::min(rows_at_once, left.size()))));
      left = left.subspan(std::min(rows_at_once, left.size()));
    } while (!left.empty());
  }

  void draw(Picture& picture) const override {
    const Grid extra = cells();
    take_costs(picture, "extra cost", AnswerAccess::max_extra(found()) ? 1 : share_below_usual_link(extra),
               [&](Pos at) { return extra.values<double>()[at.row * cols() + at.col]; });
    picture.no_value_is = "in no corridor";
    draw_patches(picture);
    std::array<BitGrid, 2> drawn{BitGrid(rows(), cols(), false), BitGrid(rows(), cols(), false)};
    for (Index i = 0; i < std::ssize(found().links()); ++i) {
      const bool in_tree = found().links()[i].in_tree;
      add_line(picture, found().path(i), in_tree, drawn[in_tree ? 1 : 0]);
    }
    std::ranges::stable_sort(picture.lines, {}, &LinkLine::in_tree);
  }

  [[nodiscard]] Field member(std::string_view name, const std::vector<Pos>& cells) const override {
    if (name == "corridors") return copy_of(grid());
    if (name == "matrix") return found().matrix();
    if (name == "numbers") return found().numbers();
    if (name == "path") return found().path(cells.at(0).row);
    return Result::member(name, cells);
  }

  [[nodiscard]] std::optional<double> unreached() const override { return HUGE_VAL; }

 private:
  [[nodiscard]] Table table_of(std::span<const PatchLink> links) const {
    CellTable<PatchLink> table(*this, links);
    table.add<std::int64_t>("from", &PatchLink::from);
    table.add<std::int64_t>("to", &PatchLink::to);
    table.add<double>("cost", &PatchLink::cost);
    table.add<double>("length", &PatchLink::length);
    table.add<std::int32_t>("in_tree", &PatchLink::in_tree);
    table.add_texts(
        "wkt", [&](const PatchLink& link) { return line_text(*this, found().path(&link - found().links().data())); });
    return table.take();
  }

  // Cells that add more than a typical link costs are in no real corridor, so the colours do not tell them apart.
  [[nodiscard]] double share_below_usual_link(const Grid& extra) const {
    std::vector<double> costs{0};
    for (const PatchLink& link : found().links()) costs.push_back(link.cost);
    std::ranges::sort(costs);
    double below = 1, all = 1;
    for (const double more : extra.values<double>()) {
      below += more > 0 && more <= costs[costs.size() / 2] ? 1 : 0;
      all += more > 0 && more < HUGE_VAL ? 1 : 0;
    }
    return std::clamp(below / all, 0.02, 0.5);
  }

  // Each patch gets its number at its middle cell, unless there are too many to read.
  void draw_patches(Picture& picture) const {
    constexpr Index most_numbers = 60;
    const Index count = std::ssize(found().numbers());
    picture.pins_are = "sources, by number";
    for (Index i = 0; i < count; ++i) {
      const SourceRuns& patch = AnswerAccess::patches(found()).patch(i);
      patch.for_each([&](Pos at, std::int32_t /*number*/) { picture.ground[picture.sample_at(at)] = Surface::patch; });
      const SourceRun& middle = patch.runs[patch.runs.size() / 2];
      if (count <= most_numbers)
        picture.pins.push_back(
            {middle.cell(middle.length / 2), cat(middle.number), cat("source ", middle.number), ink_colour});
    }
  }

  // Many links share their cells, so only the parts that are new are added.
  static void add_line(Picture& picture, const std::vector<Pos>& path, bool in_tree, BitGrid& drawn) {
    note_work(std::ssize(path));
    bool goes_on = false;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const bool is_new =
          Neighbourhood(8).direction_between(path[i - 1], path[i]) && !(drawn.test(path[i - 1]) && drawn.test(path[i]));
      if (is_new && !goes_on) picture.lines.push_back({{path[i - 1]}, in_tree});
      if (is_new) picture.lines.back().path.push_back(path[i]);
      goes_on = is_new;
    }
    for (const Pos at : path) drawn.set(at);
  }

  void add_fields(Field& fields) const override {
    fields.add("sources", std::ssize(found().numbers()));
    add_per(fields, *this);
    fields.add("links", records(found().links(), [](Field& record, const PatchLink& link) {
                 record.add("from", link.from)
                     .add("to", link.to)
                     .add("cost", link.cost)
                     .add("length", link.length)
                     .add("in_tree", link.in_tree);
               }));
  }

  void add_summary(SummaryText& text) const override {
    write_rules_of_costs(text, *this);
    if (!map().has_costs()) write_plain_costs(text, *this);
    const std::vector<PatchLink>& links = found().links();
    const Index sources = std::ssize(found().numbers()), in_tree = std::ranges::count(links, true, &PatchLink::in_tree);
    text.line(counted(sources, "source"), " and ", counted(std::ssize(links), "link"), ", ", in_tree,
              " of them in the minimum spanning tree");
    if (sources == 1)
      text.line("All cells of the sources have one number; ", call("regions"), " gives each patch its own.");
    if (sources - in_tree > 1)
      text.line("The sources fall into ", sources - in_tree, " groups with no route between them.");
    std::vector<SummaryText::Row> table{{"from", "to", "cost", cat("length (", ground().unit(), ')'), ""}};
    for (const PatchLink& link : std::span(links).first(std::min<Index>(std::ssize(links), options().top)))
      table.push_back({cat(link.from), cat(link.to), cost_text(link.cost), cat(rounded(link.length, 6)),
                       link.in_tree ? "in the tree" : ""});
    if (table.size() > 1) text.table(table);
    if (std::ssize(links) > options().top)
      text.line("  and ", counted(std::ssize(links) - options().top, "more link"), " (see ", option("top"), ')');
  }

  [[nodiscard]] Grid grid() const override { return found().corridors(); }
};

template std::shared_ptr<Result> result_of(Network, const ReportOptions&);

}  // namespace gridreach::detail
