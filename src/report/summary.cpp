// Each question's answer in a few lines of plain words.
#include "base/spelling.hpp"
#include "map/answer_access.hpp"
#include "map/ground_area.hpp"
#include "report/play_summary.hpp"

namespace gridreach::detail {
namespace {

std::string area_text(const Findings& findings, double area) {
  const std::string unit = findings.origin.georeference->unit;
  return cat(rounded(area, 7), ' ',
             unit == "degree" ? "square degrees" : (unit.empty() ? "square map units" : unit + "²"));
}

// " (12.5 m²)", or nothing for a map with no units.
std::string with_area(const Findings& findings, Index cells) {
  return findings.origin.georeference ? cat(" (", area_text(findings, findings.area(cells)), ')') : "";
}

std::string xy_text(const Findings& findings, Pos at) {
  const Point centre = findings.origin.georeference->centre(at);
  return cat(rounded(centre.x, 9), ',', rounded(centre.y, 9));
}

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

void write(SummaryText& text, const Findings& findings, const RegionFigures& regions) {
  if (findings.wrap == Wrap::rows || findings.wrap == Wrap::both) text.line("The last row touches the first.");
  if (findings.wrap == Wrap::cols || findings.wrap == Wrap::both) text.line("The last column touches the first.");
  text.line(counted(regions.count, "region"), ", ", counted(regions.open_cells, "open cell"),
            with_area(findings, regions.open_cells));
  if (!regions.largest_sizes.empty()) text.line("Largest: ", list(regions.largest_sizes));
  if (findings.origin.georeference)
    text.line("Effective mesh size: ", area_text(findings, findings.mesh(regions.sum_squares)));
}

void write(SummaryText& text, const Findings& findings, const BreachFigures& breach) {
  text.line(counted(breach.walls, "wall"),
            breach.allowed_walls ? cat(", of which ", *breach.allowed_walls, " may break") : "");
  if (breach.walls == 0 && findings.data_cells < findings.rows * findings.cols)
    text.line("Cells with no data are never walls; ", option("unknown", "wall"), " makes them so.");
  if (breach.top.empty()) return;
  text.line("Best to break, by ", findings.options.score == Score::gain ? "gain" : "joined size", ":");
  std::vector<SummaryText::Row> rows{{"wall", "joined", "gain", "joins regions of"}};
  const std::optional<Georeference>& georeference = findings.origin.georeference;
  if (georeference) rows[0].insert(rows[0].end() - 1, {"mesh gain", "x,y"});
  for (const Wall& wall : breach.top) {
    rows.push_back({place_name(findings.origin, wall.at), cat(wall.joined), to_string(wall.gain),
                    wall.region_sizes.empty() ? "none" : list(wall.region_sizes, 8, " + ")});
    if (georeference) {
      rows.back().insert(rows.back().end() - 1,
                         {cat(rounded(findings.mesh(wall.gain), 6)), xy_text(findings, wall.at)});
    }
    if (wall.alternatives > 0) rows.back().back() += cat(" (or ", counted(wall.alternatives, "other wall"), ")");
  }
  text.table(rows);
  text.line("Each wall is judged on its own, so gains do not add up; join plans for several.");
  if (findings.options.score == Score::joined && breach.top[0].region_sizes.size() == 1)
    text.line("The first only adds a cell to one region; ", option("score", "gain"),
              " puts the walls between regions first.");
}

void write(SummaryText& text, const Findings& findings, const ChokeFigures& found) {
  if (found.cut_cells == 0) return text.line("No single cell cuts anything off.");
  text.line(counted(found.cut_cells, "cell"), " would cut something off");
  if (found.top.empty()) return;
  text.line("Worst to lose:");
  std::vector<SummaryText::Row> rows{{"cell", "loss", "cuts off", ""}};
  if (findings.origin.georeference) rows[0].insert(rows[0].end() - 1, {"mesh loss", "x,y"});
  for (const Chokepoint& point : found.top) {
    rows.push_back({place_name(findings.origin, point.at), to_string(point.loss), cat(point.cut_off)});
    if (findings.origin.georeference)
      rows.back().insert(rows.back().end(), {cat(rounded(findings.mesh(point.loss), 6)), xy_text(findings, point.at)});
    rows.back().push_back(
        point.alternatives > 0 ? cat("(and ", counted(point.alternatives, "other"), " in the same narrows)") : "");
  }
  text.table(rows);
  text.line("Each cell is judged on its own, so a corridor that is two cells wide is not found.");
}

void write(SummaryText& text, const Findings& findings, const Join& join) {
  const JoinOptions& options = AnswerAccess::options(join);
  if (options.allowed || options.prices) text.line(counted(AnswerAccess::breakable_walls(join), "wall"), " may break");
  if (options.within) {
    const std::string unit = findings.origin.georeference ? findings.origin.georeference->unit : "cells";
    text.line("Broken walls must lie in one circle of diameter ", *options.within, ' ',
              unit == "degree" ? "degrees" : (unit.empty() ? "map units" : unit));
  }
  if (join.broken().empty()) {
    text.line(options.max_price ? "No wall can be broken for that price."
                                : "Nothing can be joined that is not joined already.");
  } else {
    text.line("Break ", counted(std::ssize(join.broken()), "wall"), " for a price of ", cost_text(join.price()), ": ",
              place_names(findings.map, join.broken(), findings.options.top, " "));
  }
  text.line("That leaves ", counted(join.count(), "region"), ", and gains ", to_string(join.gain()),
            " in the sum of their squared sizes");
  if (findings.origin.georeference) {
    text.line("Effective mesh size: ", area_text(findings, findings.mesh(join.sum_squares())), ", from ",
              area_text(findings, findings.mesh(join.sum_squares() - join.gain())));
  }
  if (!join.optimal())
    return text.line("This is the best plan found, and is not proved the best; a larger ", option("budget"),
                     " looks further.");
  text.line(options.max_price ? "No plan gains more for that price." : "No cheaper plan joins as much.");
}

void write(SummaryText& text, const Findings& findings, const Spread& spread) {
  const auto farthest = spread.farthest();
  text.line(counted(spread.reached(), "cell"), with_area(findings, spread.reached()), " reached",
            farthest ? ", the farthest in " + counted(*farthest, "step") : "");
}

void write(SummaryText& text, const Findings& findings, const CostFigures& found) {
  const std::optional<double> greatest = found.cost.greatest();
  text.line(counted(found.cost.reached(), "cell"), with_area(findings, found.cost.reached()), " reached",
            greatest ? ", the dearest at a cost of " + cost_text(*greatest) : "");
  if (!findings.map.has_costs()) text.line("The map has no costs, so each open cell costs 1.");
  if (findings.options.to) write_route_to(text, findings, found);
}

std::string describe_unit(const Georeference& georeference) {
  if (georeference.unit == "degree") return "degrees, so its true area varies with latitude";
  const std::string unit = georeference.unit.empty() ? "map units" : georeference.unit;
  if (georeference.is_web_mercator())
    return unit + " of Web Mercator, so its true area varies with latitude, and is smaller";
  return unit + (stretches_toward_poles(georeference) ? " on the map, and its true area varies with latitude" : "");
}

}  // namespace

std::string to_summary(const Findings& findings) {
  SummaryText text;
  const Origin& origin = findings.origin;
  if (origin.is_unread) {
    text.line(about(origin), "it was not read to its end");
  } else {
    text.line(about(origin), findings.rows, " x ", findings.cols, ", connectivity ", findings.connectivity,
              origin.open_rule.empty() ? "" : ", open: " + origin.open_rule);
  }
  if (origin.maps.size() > 1) text.line(list_maps(origin.maps));
  if (const std::optional<Georeference>& georeference = origin.georeference) {
    text.line("A cell is ", rounded(georeference->cell_width(), 7), " x ", rounded(georeference->cell_height(), 7), ' ',
              describe_unit(*georeference));
  }
  if (origin.left_out && !origin.left_out->empty())
    text.line("Ignored by the last rule: ", list_kinds(*origin.left_out));
  const bool sums_costs =
      std::holds_alternative<CostFigures>(findings.answer) || std::holds_alternative<Route>(findings.answer);
  if (origin.has_inferred_costs && sums_costs)
    text.line("Its values were taken as costs; if they only mark the open cells, give ", option("values", "open"), '.');
  if (origin.radius) text.line("Cells within ", *origin.radius, " of a wall count as walls.");
  if (origin.for_robots && !origin.radius && !std::holds_alternative<Join>(findings.answer))
    text.line("This is for a robot of no size; give its size with ", option("radius"), '.');
  std::visit([&](const auto& answer) { write(text, findings, answer); }, findings.answer);
  return std::move(text).take();
}

}  // namespace gridreach::detail
