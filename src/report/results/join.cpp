// The result of join: its fields, summary, table and picture.
#include <ranges>

#include "base/spelling.hpp"
#include "label/labelling.hpp"
#include "report/results/cell_table.hpp"
#include "report/results/result_of.hpp"

namespace gridreach::detail {
namespace {

// Adds one pin for each connected group of broken walls, the highest price first.
void pin_sites(Picture& picture, const Join& join, Index most) {
  struct Site {
    Pos at;
    Index walls = 0;
    double price = 0;
  };
  Terrain broken{BitGrid(picture.rows, picture.cols, false), {}, {}, {}};
  for (const Pos at : join.broken()) broken.open.set(at);
  const Labelling labelling(ground_with(MapAccess::from(std::move(broken)), Neighbourhood(8), {}), 1);
  std::vector<Site> sites(labelling.count());
  for (std::size_t i = 0; i < join.broken().size(); ++i) {
    const Region region = labelling.region_at(join.broken()[i]);
    Site& site = sites[region.label - 1];
    if (site.walls++ == region.size / 2) site.at = join.broken()[i];
    site.price += join.prices()[i];
  }
  std::ranges::stable_sort(sites, std::greater(), &Site::price);
  picture.pins_are = "places to break, the highest price first";
  for (const Site& site : sites | std::views::take(most))
    picture.pins.push_back(
        {site.at, cat(picture.pins.size() + 1), cat(counted(site.walls, "wall"), ", price ", rounded(site.price, 8))});
}

}  // namespace

template <>
class ResultOf<Join> : public ResultWithAnswer<Join> {
 public:
  using ResultWithAnswer::ResultWithAnswer;

  [[nodiscard]] Table table() const override {
    struct PricedCell {
      Pos at;
      double price;
    };
    std::vector<PricedCell> cells(found().broken().size());
    std::ranges::transform(found().broken(), found().prices(), cells.begin(),
                           [](Pos at, double price) { return PricedCell{at, price}; });
    CellTable table(*this, cells);
    table.add_cells();
    table.add<double>("price", &PricedCell::price);
    return table.finish();
  }

  // It shows the regions after the walls are broken.
  void draw(Picture& picture) const override {
    const JoinOptions& asked = AnswerAccess::options(found());
    if (asked.allowed) mark_allowed(picture, terrain_of(*asked.allowed).open.row(0));
    const Labelling after(ground_with(found().after(), Neighbourhood(asked.connectivity), asked.have), asked.threads);
    take_values(picture, Picture::Values::regions, with_cell_type(rows() * cols(), [&]<class T>(T) {
                  return to_grid(after.paint<T>(std::identity()), rows(), cols());
                }));
    choose_tints(picture);
    for (const Pos at : found().broken()) picture.ground[picture.sample_at(at)] = Surface::broken;
    pin_sites(picture, found(), options().top);
  }

 private:
  void add_fields(Field& fields) const override {
    const Join& join = found();
    fields.add("broken", join.broken())
        .add("price", join.price())
        .add("gain", join.gain())
        .add("optimal", join.optimal())
        .add("count", join.count())
        .add("sum_squares", join.sum_squares())
        .add("mesh_size", join.mesh_size());
    if (is_georeferenced()) fields.add("mesh_gain", AnswerAccess::mesh_gain(join)).add("xy", xy(join.broken()));
  }

  void add_summary(SummaryText& text) const override {
    const Join& join = found();
    const JoinOptions& asked = AnswerAccess::options(join);
    if (asked.allowed || asked.prices) text.line(counted(AnswerAccess::breakable_walls(join), "wall"), " may break");
    if (asked.within)
      text.line("Broken walls must lie in one circle of diameter ", *asked.within, ' ', ground().unit());
    if (join.broken().empty()) {
      text.line(asked.max_price ? "No wall can be broken for that price." : "No more regions can be joined.");
    } else {
      text.line("Break ", counted(std::ssize(join.broken()), "wall"), " for a price of ", cost_text(join.price()), ": ",
                place_names(map(), join.broken(), options().top, " "));
    }
    if (const Index free = std::ranges::count(join.prices(), 0.0); free > 0 && !asked.allowed)
      text.line(free, " of them cost nothing. If the price 0 means not for sale, give ", option("allowed"), " too.");
    text.line("That leaves ", counted(join.count(), "region"), ", and gains ", to_string(join.gain()),
              " in the sum of their squared sizes");
    if (is_georeferenced()) {
      text.line("Effective mesh size: ", area_text(join.mesh_size()), ", from ",
                area_text(join.mesh_size() - AnswerAccess::mesh_gain(join)));
    }
    if (!join.optimal())
      return text.line("This is the best plan found, and is not proved the best; a larger ", option("budget"),
                       " searches longer.");
    text.line(asked.max_price ? "No plan gains more for that price." : "No cheaper plan joins as much.");
  }

  // 1 at each broken wall, and 0 elsewhere.
  [[nodiscard]] Grid grid() const override {
    Buffer<std::int32_t> ones = make_buffer<std::int32_t>(rows() * cols());
    std::fill_n(ones.get(), rows() * cols(), 0);
    for (const Pos at : found().broken()) ones[at.row * cols() + at.col] = 1;
    return to_grid(std::move(ones), rows(), cols());
  }

  [[nodiscard]] bool takes_a_radius() const override { return false; }
};

template std::shared_ptr<Result> result_of(Join, const ReportOptions&);

}  // namespace gridreach::detail
