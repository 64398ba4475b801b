#include "report/picture/picture.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/text/characters.hpp"
#include "label/wall_scores.hpp"
#include "map/answer_access.hpp"
#include "map/marks.hpp"
#include "play/locked_doors.hpp"
#include "report/picture/samples.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_pins = 2000;

void add_thin_walls(Picture& picture, const Map& map) {
  const Terrain& terrain = terrain_of(map);
  for (const auto& [first, second] : closed_steps(map)) {
    if (!terrain.is_open(first) && !terrain.is_open(second)) continue;
    const Pos corner{second.row, std::max(first.col, second.col)};
    picture.thin_walls.push_back(
        {corner, {corner.row + (first.row == second.row ? 1 : 0), corner.col + (first.col == second.col ? 1 : 0)}});
  }
}

void add_pins(Picture& picture, const std::vector<Pos>& cells, const std::string& label, const std::string& words,
              Colour colour = alarm_colour) {
  for (std::size_t i = 0; i < cells.size() && picture.pins.size() < most_pins; ++i)
    picture.pins.push_back({cells[i], label, words, colour});
}

void mark_if_bare(Picture& picture, Glyph::Kind kind, Pos at, const char* words) {
  if (std::ranges::none_of(picture.glyphs,
                           [&](const Glyph& glyph) { return glyph.at == at && glyph.kind != Glyph::Kind::sides; }))
    picture.glyphs.push_back({kind, at, "", ink_colour, words});
}

// They need not be the map's own start and goal.
void mark_ends_of_plays(Picture& picture) {
  for (const Play& play : picture.plays) {
    mark_if_bare(picture, Glyph::Kind::start, play.path.front(), "start");
    if (!play.loses) mark_if_bare(picture, Glyph::Kind::goal, play.path.back(), "goal");
  }
}

// `allowed` is a plane of the map's shape.
void mark_allowed(Picture& picture, const Word* allowed) {
  auto surface = picture.ground.begin();
  for_each_sample(picture, [&](Pos at) {
    const bool is_wall = *surface == Surface::wall || *surface == Surface::margin;
    if (is_wall && test_bit(allowed + at.row * words_for(picture.cols), at.col)) *surface = Surface::allowed;
    ++surface;
  });
}

// One pin for each place where broken walls touch, the dearest first.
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
  picture.pins_are = "places to break, the dearest first";
  for (const Site& site : sites | std::views::take(most))
    picture.pins.push_back(
        {site.at, cat(picture.pins.size() + 1), cat(counted(site.walls, "wall"), ", price ", rounded(site.price, 8))});
}

void add_answer(Picture& picture, const Findings& findings, const RegionFigures& /*regions*/) {
  take_values(picture, Picture::Values::regions, findings.grid());
  choose_tints(picture);
}

void add_answer(Picture& picture, const Findings& findings, const BreachFigures& breach) {
  const WallSets sets = wall_sets(*findings.breach);
  if (const Word* allowed = AnswerAccess::labelling(*findings.breach).ground().planes().allowed)
    mark_allowed(picture, allowed);
  take_values(picture, Picture::Values::regions, sets.grid);
  choose_tints(picture);
  for (const RegionSet& set : sets.sets) {
    Picture::Join& join = picture.joins.emplace_back(Picture::Join{joined_size(set), gain(set), {}});
    for (const Region& region : set) join.regions.push_back(region.label);
  }
  picture.pins_are = "best walls, by rank";
  for (const Wall& wall : breach.top) {
    picture.pins.push_back(
        {wall.at, cat(picture.pins.size() + 1), cat("joins ", wall.joined, " cells, gain ", to_string(wall.gain))});
    const Index sample = picture.sample_at(wall.at);
    picture.ground[sample] = breach.allowed_walls ? Surface::allowed : Surface::wall;
    picture.values[sample] = static_cast<std::int32_t>(sets.grid.at(wall.at));
  }
}

void add_answer(Picture& picture, const Findings& /*findings*/, const ChokeFigures& found) {
  take_counts(picture, "cells cut off", found.choke.cut_off());
  picture.no_value_is = "cuts nothing off";
  picture.pins_are = "chokepoints, by rank";
  for (const Chokepoint& point : found.top)
    picture.pins.push_back({point.at, cat(picture.pins.size() + 1),
                            cat("cuts off ", counted(point.cut_off, "cell"), ", loss ", to_string(point.loss))});
}

// The regions are those afterwards.
void add_answer(Picture& picture, const Findings& findings, const Join& join) {
  const JoinOptions& options = AnswerAccess::options(join);
  if (options.allowed) mark_allowed(picture, terrain_of(*options.allowed).open.row(0));
  const Labelling after(ground_with(join.after(), Neighbourhood(options.connectivity), options.have), options.threads);
  take_values(picture, Picture::Values::regions, with_cell_type(picture.rows * picture.cols, [&]<class T>(T) {
                return to_grid(after.paint<T>(std::identity()), picture.rows, picture.cols);
              }));
  choose_tints(picture);
  for (const Pos at : join.broken()) picture.ground[picture.sample_at(at)] = Surface::broken;
  pin_sites(picture, join, findings.options.top);
}

void add_answer(Picture& picture, const Findings& /*findings*/, const Spread& spread) {
  take_values(picture, Picture::Values::steps, spread.distance());
  picture.most = spread.farthest().value_or(0);
}

void take_nearest(Picture& picture, const Grid& nearest) {
  take_values(picture, Picture::Values::regions, nearest);
  picture.values_are = "nearest source";
  std::set<Index> numbers{0};
  for (const std::int32_t number : picture.values) numbers.insert(number), note_work(4);
  picture.numbers.assign(numbers.begin(), numbers.end());
  for (std::int32_t& value : picture.values)
    value = static_cast<std::int32_t>(std::ranges::lower_bound(picture.numbers, value) - picture.numbers.begin());
  picture.most = std::ssize(numbers) - 1;
  choose_tints(picture);
}

void add_answer(Picture& picture, const Findings& findings, const CostFigures& found) {
  const Grid grid = findings.grid();
  const auto cost_at = [&](Pos at) { return grid.values<double>()[at.row * grid.cols() + at.col]; };
  if (findings.options.write == Write::cost) take_costs(picture, "cost", 0.98, cost_at);
  if (findings.options.write == Write::corridor) take_costs(picture, "extra cost", 0.4, cost_at);
  if (findings.options.write == Write::nearest) take_nearest(picture, grid);
  if (!found.path.empty()) picture.plays.push_back({"route", found.path, false, {}, {}});
}

void add_answer(Picture& picture, const Findings& findings, const Keys& keys) {
  take_values(picture, Picture::Values::spheres, keys.sphere());
  picture.most = std::max<Index>(std::ssize(keys.spheres()) - 1, 0);
  picture.pins_are = "locked doors";
  for (std::size_t i = 0; i < std::min(keys.locked().size(), most_pins); ++i)
    add_pins(picture, {keys.locked()[i].at}, "", why_locked(findings.map, keys.locked()[i]));
}

Play play_of(const Answer& answer, std::string name, const std::vector<Pos>& path, const std::vector<Flip>& flips,
             bool loses) {
  return {std::move(name), path, loses, keys_in_hand_along(answer, path, flips), flips};
}

void add_stranded(Picture& picture, const Check& check) {
  constexpr std::size_t most_plays = 50;
  picture.pins_are = "places of no return";
  for (const auto& [at, path, flips] : *check.stranded()) {
    add_pins(picture, {at}, "!", "no way back to the start");
    if (picture.plays.size() == most_plays) continue;
    picture.plays.push_back(play_of(check, "to " + place_name(check.map(), at), path, flips, true));
  }
}

void add_answer(Picture& picture, const Findings& findings, const Route& route) {
  if (findings.map.has_costs())
    take_costs(picture, "cost of a cell", 0.9, [&](Pos at) { return findings.map.cost(at); });
  picture.verdict = name_of(route.status());
  if (route.steps()) picture.plays.push_back(play_of(route, "route", route.path(), route.flips(), false));
  picture.pins_are = "broken walls";
  add_pins(picture, route.broken(), "x", "broken");
}

// By the flood of keys(), which no play gets beyond.
void add_reach(Picture& picture, const Findings& findings, const Check& check) {
  const Pos start = AnswerAccess::start(check);
  const Listener quiet({});  // check has given these warnings
  const Keys flood = keys(check.map(), {.sources = Sources{{start}},
                                        .connectivity = findings.connectivity,
                                        .have = AnswerAccess::have(check),
                                        .spend = AnswerAccess::spend(check)});
  take_values(picture, Picture::Values::reached, flood.sphere());
  picture.values_are = flood.upper_bound() ? "the most that might be reached" : "reached";
  mark_if_bare(picture, Glyph::Kind::start, start, "start");
}

void add_answer(Picture& picture, const Findings& findings, const Check& check) {
  if (check.verdict() == Verdict::never) add_reach(picture, findings, check);
  picture.verdict = name_of(check.verdict());
  if (check.stranded()) return add_stranded(picture, check);
  if (const auto& trap = check.trap()) picture.plays.push_back(play_of(check, "trap", trap->path, trap->flips, true));
  if (!check.path().empty())
    picture.plays.push_back(play_of(check, "win", check.path(), AnswerAccess::flips(check), false));
  picture.pins_are = check.repairs() ? "repairs" : "skips";
  if (check.repairs()) add_pins(picture, *check.repairs(), "+", "as floor, this wall repairs the level", 0x007A5A);
  if (!check.skips()) return;
  for (const auto& [name, walls] : *check.skips())
    add_pins(picture, walls, "s", "as floor, this wall skips key " + name, 0x6F6A9E);
}

// Of 1, 2 and 5 times each power of ten, from a tenth of a cell to past the width of the map.
std::vector<ScaleBar> scale_bars(const Georeference& georeference, Index cols) {
  const double cell = georeference.cell_width();
  const std::string unit =
      georeference.unit == "degree" ? "degrees" : (georeference.unit.empty() ? "map units" : georeference.unit);
  std::vector<ScaleBar> bars;
  const auto first = static_cast<int>(std::floor(std::log10(cell))) - 1;
  for (int power = first; bars.empty() || bars.back().cells < static_cast<double>(cols); ++power) {
    for (const double digit : {1, 2, 5}) {
      const double length = digit * std::pow(10.0, power);
      const bool in_km = unit == "m" && power >= 3;
      bars.push_back({length / cell, cat(rounded(in_km ? length / 1000 : length, 1), ' ', in_km ? "km" : unit,
                                         georeference.is_web_mercator() ? " of Web Mercator" : "")});
    }
  }
  return bars;
}

}  // namespace

Colour scale_colour(double share) {
  constexpr std::array<Colour, 8> stops{0xFDE725, 0xB5DE2B, 0x6ECE58, 0x35B779, 0x1F9E89, 0x26828E, 0x31688E, 0x3E4989};
  const double at = std::clamp(share, 0.0, 1.0) * 6.5;
  const auto below = static_cast<std::size_t>(at);
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    const double level =
        std::lerp(stops[below] >> shift & 255, stops[below + 1] >> shift & 255, at - static_cast<double>(below));
    colour |= static_cast<Colour>(std::lround(level)) << shift;
  }
  return colour;
}

Colour Picture::colour(Index sample) const {
  if (ground[sample] != Surface::open) return look_of(ground[sample]).colour;
  if (kind == Values::none || values[sample] < 0) return floor_colour;
  if (kind == Values::reached) return reached_colour;
  if (kind == Values::regions) return values[sample] == 0 ? floor_colour : tints[tint_of[values[sample]]];
  return scale_colour(static_cast<double>(values[sample]) / static_cast<double>(std::max<Index>(most, 1)));
}

std::string Picture::scale_words() const {
  const std::string end = kind == Values::costs ? cat(rounded(static_cast<double>(most) * level, 4)) : cat(most);
  return cat(values_are, " 0 to ", end, passes_scale ? " or more" : "");
}

Picture describe(const Findings& findings, Index most_down, Index most_across, Index most_samples) {
  Picture picture;
  picture.title = findings.origin.file + (findings.origin.level.empty() ? "" : ": " + findings.origin.level);
  picture.summary = to_summary(findings);
  for (const std::string& warning : findings.warnings) picture.summary += cat("Warning: ", printable(warning), '\n');
  picture.rows = findings.rows;
  picture.cols = findings.cols;
  for (picture.step = std::max<Index>({1, (picture.rows - 1) / most_down + 1, (picture.cols - 1) / most_across + 1});;
       ++picture.step) {
    picture.height = (picture.rows + picture.step - 1) / picture.step;
    picture.width = (picture.cols + picture.step - 1) / picture.step;
    if (picture.height * picture.width <= most_samples) break;
  }
  const Terrain& terrain = terrain_of(findings.map);
  picture.ground.reserve(picture.height * picture.width);
  for_each_sample(picture, [&](Pos at) {
    const Surface wall = terrain.margin && terrain.margin.test(at) ? Surface::margin : Surface::wall;
    const Surface closed = terrain.is_void(at) ? Surface::void_ : wall;
    picture.ground.push_back(terrain.open.test(at) ? Surface::open : closed);
  });
  add_thin_walls(picture, findings.map);
  if (findings.origin.georeference) picture.scale_bars = scale_bars(*findings.origin.georeference, picture.cols);
  picture.glyphs = glyphs_of(findings.map, picture.step == 1);
  if (findings.origin.maps.size() > 1) picture.maps = findings.origin.maps;
  std::visit([&](const auto& answer) { add_answer(picture, findings, answer); }, findings.answer);
  for (Play& play : picture.plays) play.events = events_of(findings.map, picture.glyphs, play);
  mark_ends_of_plays(picture);
  return picture;
}

}  // namespace gridreach::detail
