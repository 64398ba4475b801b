#include "report/result.hpp"

#include <cmath>

#include "base/spelling.hpp"
#include "map/answer_access.hpp"
#include "map/ground_area.hpp"
#include "map/mesh_size.hpp"

namespace gridreach::detail {
namespace {

std::string list_kinds(const std::vector<LeftOut>& left_out) {
  std::vector<std::string> kinds;
  kinds.reserve(left_out.size());
  for (const LeftOut& kind : left_out)
    kinds.push_back(cat(kind.is_layer ? "layer " : "class ", in_quotes(kind.what), " (", kind.count, ')'));
  return list(kinds, 30);
}

std::string list_maps(const std::vector<MapPart>& maps) {
  std::vector<std::string> names(maps.size());
  std::ranges::transform(maps, names.begin(), &MapPart::name);
  return cat(maps.size(), " maps: ", list(names, 8));
}

std::string describe_unit(const Georeference& georeference) {
  if (georeference.unit == "degree") return "degrees, so its true area varies with latitude";
  const std::string unit = georeference.unit.empty() ? "map units" : georeference.unit;
  if (georeference.is_web_mercator())
    return unit + " of Web Mercator, so its true area varies with latitude, and is smaller";
  return unit + (stretches_toward_poles(georeference) ? " on the map, and its true area varies with latitude" : "");
}

}  // namespace

Result::Result(const ReportOptions& options, std::optional<MapOutline> outline)
    : options_(options), outline_(outline ? std::make_unique<MapOutline>(std::move(*outline)) : nullptr) {
  checked_top(options.top);
}

Field Result::fields() const {
  Field all = Field::Record();
  all.add("rows", rows()).add("cols", cols()).add("connectivity", connectivity());
  add_fields(all);
  if (!origin().maps.empty()) {
    all.add("maps", records(origin().maps, [](Field& record, const MapPart& part) {
              record.add("name", part.name).add("at", part.at).add("rows", part.rows).add("cols", part.cols);
            }));
  }
  if (origin().left_out) {
    all.add("left_out", records(origin().left_out, [](Field& record, const LeftOut& kind) {
              record.add("what", kind.what).add("count", kind.count);
            }));
  }
  if (const std::optional<Georeference>& georeference = origin().georeference) {
    all.add("world",
            Field(Field::Record())
                .add("unit", null_if_empty(georeference->unit))
                .add("cell_area", area(1))
                .add("transform", std::vector(georeference->transform.begin(), georeference->transform.end())));
  }
  all.add("warnings", warnings());
  return all;
}

std::string Result::summary() const {
  SummaryText text;
  const Origin& from = origin();
  text.line(about(from), rows(), " x ", cols(), ", connectivity ", connectivity(),
            from.open_rule.empty() ? "" : ", open: " + from.open_rule);
  if (from.maps.size() > 1) text.line(list_maps(from.maps));
  if (const std::optional<Georeference>& georeference = from.georeference) {
    text.line("A cell is ", rounded(georeference->cell_width(), 7), " x ", rounded(georeference->cell_height(), 7), ' ',
              describe_unit(*georeference));
  }
  if (from.left_out && !from.left_out->empty()) text.line("Ignored by the last rule: ", list_kinds(*from.left_out));
  if (from.radius) text.line("Cells within ", *from.radius, " of a wall count as walls.");
  if (from.for_robots && !from.radius && takes_a_radius())
    text.line("This is for a robot of no size; give its size with ", option("radius"), '.');
  add_summary(text);
  return std::move(text).take();
}

Table Result::table() const { throw UsageError("the answer to this question has no table"); }

Field Result::member(std::string_view name, const std::vector<Pos>& /*cells*/) const {
  throw UsageError(cat("this result has no ", in_quotes(name)));
}

std::shared_ptr<Result> Result::with(const ReportOptions& /*options*/) const {
  throw UsageError("this map is not in memory, so give the options in the call that reads the file");
}

const Map& Result::map() const {
  if (!has_map())
    throw UsageError("this map was streamed and is not in memory; name the outputs in the call that reads the file");
  return answer()->map();
}

std::vector<std::string> Result::warnings() const {
  std::vector<std::string> all;
  if (has_map()) {
    all = origin().warnings;
    std::ranges::copy(AnswerAccess::warnings(*answer()), std::back_inserter(all));
  }
  std::ranges::copy(later_warnings, std::back_inserter(all));
  return all;
}

Index Result::data_cells() const {
  return has_map() ? data_cells_.get([&] { return count_data_cells(map()); }) : outline_->data_cells;
}

double Result::area(Index cells) const { return area_of(static_cast<double>(cells), origin()); }

double Result::mesh(UInt128 squares) const { return mesh_size(squares, data_cells(), origin()); }

Point Result::xy(Pos at) const {
  const Point centre = origin().georeference->centre(at);
  return {rounded(centre.x), rounded(centre.y)};
}

std::vector<Point> Result::xy(const std::vector<Pos>& cells) const {
  std::vector<Point> points(cells.size());
  std::ranges::transform(cells, points.begin(), [&](Pos at) { return xy(at); });
  return points;
}

double Result::length(const std::vector<Pos>& path) const {
  const Georeference& georeference = *origin().georeference;
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Point from = georeference.centre(path[i - 1]), to = georeference.centre(path[i]);
    total += std::hypot(to.x - from.x, to.y - from.y);
  }
  return rounded(total, 10);
}

std::string Result::xy_text(Pos at) const {
  const Point centre = origin().georeference->centre(at);
  return cat(rounded(centre.x, 9), ',', rounded(centre.y, 9));
}

std::string Result::area_text(double area) const {
  const std::string& unit = origin().georeference->unit;
  return cat(rounded(area, 7), ' ',
             unit == "degree" ? "square degrees" : (unit.empty() ? "square map units" : unit + "²"));
}

std::string Result::cells_text(Index count, std::string_view noun) const {
  return counted(count, noun) + (is_georeferenced() ? cat(" (", area_text(area(count)), ')') : "");
}

}  // namespace gridreach::detail
