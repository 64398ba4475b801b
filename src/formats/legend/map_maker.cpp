#include "formats/legend/map_maker.hpp"

#include <algorithm>
#include <set>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/legend/cell_claims.hpp"
#include "formats/legend/scene_grid.hpp"
#include "formats/legend/whole_doors.hpp"
#include "map/condition.hpp"
#include "map/terrain.hpp"

namespace gridreach::detail {
namespace {

bool is_locked_door(const ReadThing& thing) {
  return thing.means(Meaning::door) && (!thing.names.empty() || thing.has_condition() || !thing.rule()->unlocked);
}

ShapeUse use_of(const ReadThing& thing, Claim claim) {
  if (claim == Claim::wall || claim == Claim::void_) return ShapeUse::wall;
  return is_locked_door(thing) ? ShapeUse::door : ShapeUse::other;
}

bool is_mark(const ReadThing& thing) {
  return thing.rule() != nullptr && thing.rule()->is >= Meaning::start && thing.rule()->is <= Meaning::link;
}

Link link_of(const ReadThing& thing, Pos from, Pos to) {
  return {from, to, thing.rule()->one_way, thing.needs, thing.unless, thing.rule()->forced};
}

class MapMaker {
 public:
  MapMaker(const Interpreter& read, std::span<const Index> levels)
      : read_(read),
        input_(read.input()),
        grid_(read, levels),
        map_(grid_.all().end.row, grid_.all().end.col),
        claims_(read, grid_, levels) {}

  Sheet make() && {
    for (const ReadLayer& layer : read_.layers()) {
      if (grid_.has_level(layer.layer->level)) place_layer(layer);
    }
    for (const ReadThing& object : read_.objects()) {
      if (grid_.has_level(object.level) && object.has_effect()) place_object(object);
    }
    claims_.decide_shared_cells();
    for (DoorPiece& piece : doors_) std::erase_if(piece.door.cells, [&](Pos at) { return claims_.is_walled(at); });
    std::erase_if(doors_, [](const DoorPiece& piece) { return piece.door.cells.empty(); });
    for (Door& door : join_whole_doors(std::move(doors_))) map_.add_door(std::move(door));
    join_links();
    claims_.settle(map_);
    note_slips();
    return {grid_, std::move(map_), std::move(links_out_), std::move(slips_)};
  }

 private:
  using LinkEnd = std::pair<Pos, const ReadThing*>;
  struct StandingMark {
    std::vector<Pos> cells;
    bool touch;
    std::string label;
    bool can_have_touch;
  };

  template <class Work>
  auto within_limits(const ReadThing& thing, const Work& work) {
    try {
      return work();
    } catch (const FootprintFinder::TooLarge&) {
      input_.fail(
          cat("with ", thing.label(), ", the objects cover too many cells in all; draw large areas with tiles"));
    }
  }

  // The window has a ring of cells round the map, since a thin wall on its border closes the way in.
  Footprint footprint_of(const ReadThing& thing, ShapeUse use) {
    const Pos end = grid_.all().end;
    const Transform to_cells = grid_.to_cells(thing.level, thing.object->layer_corner);
    return within_limits(thing, [&] {
      return finder_.find(thing.object->shapes, to_cells, use, {{-1, -1}, {end.row + 1, end.col + 1}});
    });
  }

  void place_object(const ReadThing& object) {
    const Footprint footprint = footprint_of(object, use_of(object, claims_.claim_of(object)));
    const bool is_thin_wall =
        !footprint.steps.empty() || (footprint.cells.empty() && grid_.all().contains(cell_under(footprint.middle)));
    if (!place(object, footprint) && !is_thin_wall && !object.means(Meaning::relay)) {
      slips_.push_back(object.label() + " lies outside the map, and was left out");
    }
  }

  void place_layer(const ReadLayer& read) {
    const GridLayer& layer = *read.layer;
    if (std::ranges::all_of(read.things, [](const ReadThing& tile) { return tile.fits.empty(); })) return;
    const Transform to_cells = grid_.to_cells(layer.level, layer.corner);
    std::vector<Claim> claims(read.things.size());
    std::ranges::transform(read.things, claims.begin(), [&](const ReadThing& tile) { return claims_.claim_of(tile); });
    std::map<std::size_t, Footprint> stamps;  // by kind, for a tile in the cell 0,0
    std::set<std::size_t> strays;
    layer.for_each_tile([&](const GridLayer::Patch& patch, Pos at, std::size_t kind) {
      const ReadThing& tile = read.things[kind];
      if (at.col == 0 && at.row % 64 == 63) progress("placing", 0, 0);
      if (tile.fits.empty()) return;
      const TileOutline& outline = layer.outline_of(kind);
      bool is_on_map = true;
      if (outline.shapes.empty()) {
        const Box box = SceneGrid::box_of_tile(to_cells, layer, patch.corner + outline.offset, at);
        is_on_map = place_tile(tile, claims[kind], grid_.all().held_by(box));
      } else {
        const Box box = SceneGrid::box_of_tile(to_cells, layer, patch.corner, at);
        is_on_map = place(tile, within_limits(tile, [&] {
                            return stamp(stamps, kind, outline, use_of(tile, claims[kind]), to_cells, box);
                          }));
      }
      if (!is_on_map && is_mark(tile) && strays.insert(kind).second) {
        slips_.push_back(tile.label() + " is moved off the map by an offset, and was left out");
      }
    });
  }

  // Tiles with shapes are a cell apart, so each kind has one footprint, which is moved to each of its places.
  Footprint stamp(std::map<std::size_t, Footprint>& stamps, std::size_t kind, const TileOutline& outline, ShapeUse use,
                  const Transform& to_cells, const Box& tile) {
    const Pos cell{std::llround(std::floor(tile.y + 1e-6)), std::llround(std::floor(tile.x + 1e-6))};
    if (!stamps.contains(kind)) {
      constexpr Index far = Index{1} << 29;
      const Point rest{tile.x - static_cast<double>(cell.col), tile.y - static_cast<double>(cell.row)};
      stamps[kind] =
          finder_.find(outline.shapes, {rest, to_cells.x_axis, to_cells.y_axis}, use, {{-far, -far}, {far, far}});
    }
    finder_.count_work(static_cast<double>(stamps[kind].cells.size() + stamps[kind].steps.size()) / 16);
    return stamps[kind].moved(cell);
  }

  // These two return false if no cell of it is on the map.
  bool place_tile(const ReadThing& tile, Claim claim, const CellRange& cells) {
    if (!is_mark(tile)) {
      cells.for_each([&](Pos at) { claims_.cover(at, tile, claim); });
      return cells.size() > 0;
    }
    Footprint footprint{{}, {}, centre_of(cells.first)};
    cells.for_each([&](Pos at) { footprint.cells.push_back(at); });
    return place(tile, footprint);
  }

  bool place(const ReadThing& thing, Footprint footprint) {
    claims_.cover(footprint, thing);
    std::erase_if(footprint.cells, [&](Pos at) { return !grid_.all().contains(at); });
    if (!footprint.cells.empty() && is_mark(thing)) mark(thing, footprint);
    return !footprint.cells.empty();
  }

  void mark(const ReadThing& thing, const Footprint& footprint) {
    using enum Meaning;
    const Rule& rule = *thing.rule();
    const std::vector<Pos>& cells = footprint.cells;
    const std::string label = thing.object != nullptr ? thing.object->label : "";
    if (rule.is == start) map_.add_start(footprint.anchor());
    if (rule.is == item) map_.add_item({cells, rule.touch, label, thing.needs, thing.unless});
    if (is_locked_door(thing)) doors_.push_back({{thing.names, cells, label, thing.needs, thing.unless}, &rule});
    for (std::size_t i = 0; rule.is == goal && i < cells.size(); ++i)
      map_.add_goal(cells[i], thing.needs, thing.unless);
    if (rule.is == key) add_keys(thing, cells, label);
    if (rule.is == switch_ && (!thing.names.empty() || !thing.takes.empty())) {
      map_.add_switch({thing.names, cells, rule.touch, label, thing.needs, thing.unless, thing.takes, rule.forced});
    }
    if (rule.is == link && rule.to.empty() && rule.at.empty()) ends_[&rule].emplace_back(footprint.anchor(), &thing);
    if (rule.is == link) add_links(thing, cells);
    if (rule.is == door) return;
    standing_.push_back({cells, rule.touch, label, rule.is == item || rule.is == key || rule.is == switch_});
    for (const auto& [at, lies_at] : footprint.off_centre) {
      if (rule.is != start || at == footprint.anchor()) off_centre_.push_back({&thing, at, lies_at});
    }
  }

  void add_keys(const ReadThing& thing, const std::vector<Pos>& cells, const std::string& label) {
    const Texts by_place{own_key_name(*thing.thing, cat(read_.scope(), cells[0].row, '_', cells[0].col))};
    const Texts& names = thing.names.empty() ? by_place : thing.names;
    const Rule& rule = *thing.rule();
    // One thing with several names is a key for each. All are to be had at once, so none may undo another.
    Texts takes = thing.takes;
    for (const std::string& name : names) {
      map_.add_key({name, cells, rule.touch, label, thing.needs, thing.unless, takes, rule.again});
      if (rule.spent) map_.set_spent(name);
      std::erase(takes, name);
    }
    const auto is_own = [&](const std::string& entry) {
      return std::ranges::count(names, parse_amount(entry).name) > 0;
    };
    const auto is_taken = [&](const std::string& entry) {
      return std::ranges::count(thing.takes, parse_amount(entry).name) > 0;
    };
    if (names.size() > 1 && (std::ranges::any_of(thing.unless, is_own) || std::ranges::any_of(thing.needs, is_taken))) {
      slips_.push_back(thing.label() +
                       " gives several names one by one, and the first ends its own condition; make it one name");
    }
  }

  void add_links(const ReadThing& link, const std::vector<Pos>& cells) {
    const auto lead_to = [&](const std::string& target, Footprint end) {
      std::erase_if(end.cells, [&](Pos at) { return !grid_.all().contains(at); });
      const std::string start = cat("the link at ", cells[0], " leads to ", target);
      if (end.cells.empty()) return slips_.push_back(start + ", which is not on this map");
      for (const Pos at : cells) map_.add_link(link_of(link, at, end.anchor()));
      landings_.emplace_back(start, end.anchor());
    };
    for (const Index other : link.targets) {
      const ReadThing& target = read_.objects()[other];
      if (grid_.has_level(target.level)) {
        lead_to(target.label(), footprint_of(target, ShapeUse::other));
      } else {
        links_out_.push_back({&link, cells, link_of(link, {}, {}), nullptr, &target});
      }
    }
    for (const Destination& end : link.destinations) links_out_.push_back({&link, cells, link_of(link, {}, {}), &end});
    for (const Point point : link.points) {
      const Shape spot{.placement = {point}};
      const Transform to_cells = grid_.to_cells(link.level, link.object->layer_corner);
      lead_to("a point", finder_.find({&spot, 1}, to_cells, ShapeUse::other, grid_.all()));
    }
  }

  // A link with no `to` joins all that its rule matched.
  void join_links() {
    for (const auto& [rule, ends] : ends_) {
      if (ends.size() > 1000) {
        input_.fail(cat("the legend's rule at line ", rule->line,
                        " links more than 1000 places to each other; give it a 'to'"));
      }
      for (std::size_t i = 0; i < ends.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) join(ends[j], ends[i]);
      }
    }
  }

  // Each end has its own condition, for the way out of it.
  void join(const LinkEnd& first, const LinkEnd& second) {
    Link there = link_of(*first.second, first.first, second.first);
    Link back = link_of(*second.second, second.first, first.first);
    if (there.one_way || (there.needs == back.needs && there.unless == back.unless)) return map_.add_link(there);
    there.one_way = back.one_way = true;
    map_.add_link(there);
    map_.add_link(back);
  }

  void note_marks_on_closed_cells() {
    const Terrain& terrain = terrain_of(map_);
    for (const StandingMark& thing : standing_) {
      bool reachable = false;
      for_each_pickup_cell(thing, [&](Pos at) { reachable = reachable || terrain.is_open(at); });
      if (reachable) continue;
      slips_.push_back(cat(thing.label.empty() ? "the mark" : thing.label, " at ", thing.cells[0],
                           " is on a closed cell, and cannot be reached; move it",
                           thing.can_have_touch && !thing.touch ? ", or give its rule touch = true" : ""));
    }
    for (const auto& [start, at] : landings_) {
      if (!terrain.is_open(at))
        slips_.push_back(cat(start, " at ", at, ", which is a closed cell, so it cannot be taken"));
    }
  }

  void note_marks_beside_thin_walls() {
    const auto is_fenced = [&](Pos at, int side) {
      return terrain_of(map_).is_open(at) && terrain_of(map_).is_open(beside(at, side)) &&
             is_closed(map_, at, beside(at, side));
    };
    const auto has_fence = [&](Pos at) {
      return is_fenced(at, 0) || is_fenced(at, 1) || is_fenced(at, 2) || is_fenced(at, 3);
    };
    for (const auto& [thing, at, lies_at] : off_centre_) {
      if (!has_fence(at) || !claims_.crosses_a_thin_wall({lies_at, centre_of(at)})) continue;
      slips_.push_back(cat(thing->label(), " counts as being at ", at,
                           ", whose centre is on the other side of a thin wall; move it clear of that cell"));
    }
    for (const StandingMark& thing : standing_) {
      if (!thing.touch || std::ranges::none_of(thing.cells, has_fence)) continue;
      slips_.push_back(cat(thing.label.empty() ? "the mark" : thing.label, " at ", thing.cells[0],
                           " can be touched through a thin wall; move it, or take touch from its rule"));
    }
  }

  void note_slips() {
    for (const ReadThing* thing : read_.all()) {
      if (grid_.has_level(thing->level)) slips_.insert(slips_.end(), thing->faults.begin(), thing->faults.end());
    }
    note_marks_on_closed_cells();
    note_marks_beside_thin_walls();
  }

  const Interpreter& read_;
  const Input& input_;
  SceneGrid grid_;
  Map map_;
  CellClaims claims_;
  FootprintFinder finder_;
  std::vector<DoorPiece> doors_;
  std::vector<StandingMark> standing_;                 // every mark that a player must get to
  std::vector<std::pair<std::string, Pos>> landings_;  // each link's far end, after the start of a sentence about it
  std::vector<std::tuple<const ReadThing*, Pos, Point>> off_centre_;  // a mark, a cell of it, and where in that it lies
  std::map<const Rule*, std::vector<LinkEnd>> ends_;
  std::vector<LinkOut> links_out_;
  Texts slips_;
};

}  // namespace

std::optional<Pos> Sheet::cell_of(const ReadThing& object) const {
  const Transform to_cells = grid.to_cells(object.level, object.object->layer_corner);
  try {
    const Footprint footprint = FootprintFinder().find(object.object->shapes, to_cells, ShapeUse::other, grid.all());
    return footprint.cells.empty() ? std::nullopt : std::optional(footprint.anchor());
  } catch (const FootprintFinder::TooLarge&) {
    return std::nullopt;
  }
}

Sheet make_sheet(const Interpreter& read, std::span<const Index> levels) { return MapMaker(read, levels).make(); }

}  // namespace gridreach::detail
