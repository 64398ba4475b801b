#include "formats/legend/map_maker.hpp"

#include <algorithm>
#include <set>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/legend/cell_claims.hpp"
#include "formats/legend/scene_grid.hpp"
#include "formats/legend/survey.hpp"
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
  return thing.rule() != nullptr && thing.rule()->is >= Meaning::start && thing.rule()->is <= Meaning::deadly;
}

// A mark keeps a list of its cells, and every search looks them up. Ground is only a few bits of each cell.
double weight_of_a_cell(const ReadThing& thing) { return is_mark(thing) ? 16 : 1; }

Link link_of(const ReadThing& thing, Pos from, Pos to) { return thing.completed(Link{from, to}); }

// The class "WoodenCrate" gives "wooden crate".
std::string noun_for(const Thing& thing) {
  return thing.classes.empty() || thing.classes[0] == thing.node_type
             ? ""
             : list(words_in_name(thing.classes[0]), SIZE_MAX, " ");
}

class MapMaker {
 public:
  MapMaker(const Interpreter& read, std::span<const Index> levels)
      : read_(read),
        input_(read.input()),
        sheet_{{read, levels}, {}},
        grid_(sheet_.grid),
        map_(sheet_.map = Map(grid_.all().end.row, grid_.all().end.col)),
        claims_(read, grid_, levels) {}

  Sheet make() && {
    for (const ReadLayer& layer : read_.layers()) {
      if (grid_.has_level(layer.layer->level)) place_layer(layer);
    }
    for (const ReadThing& object : read_.objects()) {
      if (grid_.has_level(object.level) && object.has_effect()) place_object(object);
    }
    claims_.decide_shared_cells();
    sheet_.thin_walls = claims_.edges_of_thin_walls();
    for (auto& [thing, footprint] : marks_) mark(*thing, footprint);
    for (DoorPiece& piece : doors_) std::erase_if(piece.door.cells, [&](Pos at) { return claims_.is_walled(at); });
    std::erase_if(doors_, [](const DoorPiece& piece) { return piece.door.cells.empty(); });
    for (Door& door : join_whole_doors(std::move(doors_))) map_.add_door(std::move(door));
    join_links();
    sheet_.empty = claims_.settle(map_);
    if (read_.scene().review) read_.scene().review(map_);
    note_marks_on_closed_cells();
    return std::move(sheet_);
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
          cat("with ", thing.label(),
              ", the objects cover too many cells in all; make this one smaller, or draw large areas with tiles"));
    }
  }

  // The window is one cell larger than the map on each side, because a thin wall on the border closes steps into the
  // map.
  Footprint footprint_of(const ReadThing& thing, ShapeUse use) {
    const Pos end = grid_.all().end;
    return within_limits(thing, [&] {
      const auto [shapes, to_cells] = grid_.shapes_of(thing);
      return finder_.find(shapes, to_cells, use, {{-1, -1}, {end.row + 1, end.col + 1}}, weight_of_a_cell(thing));
    });
  }

  void place_object(const ReadThing& object) {
    if (object.is_a_place() && !grid_.cell_in_level(object.level, object.object->cell)) {
      const Pos origin = grid_.origin_of_level(object.level);
      const auto [first, end] = grid_.cells_within(object.level);
      return sheet_.faults.push_back(cat(object.label(), " is off the map, which the editor counts from ",
                                         Pos{first.row - origin.row, first.col - origin.col}, " to ",
                                         Pos{end.row - 1 - origin.row, end.col - 1 - origin.col}));
    }
    place(object, footprint_of(object, use_of(object, claims_.claim_of(object))));
  }

  void place_layer(const ReadLayer& read) {
    const GridLayer& layer = *read.layer;
    if (std::ranges::all_of(read.things, [](const ReadThing& tile) { return tile.fits.empty(); })) return;
    const Transform to_cells = grid_.to_cells(layer.level, layer.corner);
    std::vector<Claim> claims(read.things.size());
    std::ranges::transform(read.things, claims.begin(), [&](const ReadThing& tile) { return claims_.claim_of(tile); });
    std::map<std::size_t, Footprint> stamps;  // by kind, for a tile in the cell 0,0

    layer.for_each_tile([&](const GridLayer::Patch& patch, Pos at, std::size_t kind) {
      const ReadThing& tile = read.things[kind];
      if (at.col == 0 && at.row % 64 == 63) progress("placing", 0, 0);
      if (tile.fits.empty()) return;
      const TileOutline& outline = layer.outline_of(kind);

      if (outline.shapes.empty()) {
        const Box box = SceneGrid::box_of_tile(to_cells, layer, patch.corner + outline.offset, at);
        place_tile(tile, claims[kind], grid_.all().held_by(box));
      } else {
        const Box box = SceneGrid::box_of_tile(to_cells, layer, patch.corner, at);
        place(tile, within_limits(
                        tile, [&] { return stamp(stamps, kind, outline, use_of(tile, claims[kind]), to_cells, box); }));
      }
    });
  }

  // Tiles with shapes are a whole number of cells apart. So the footprint is computed once for each kind, and moved to
  // each tile.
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

  void place_tile(const ReadThing& tile, Claim claim, const CellRange& cells) {
    if (!is_mark(tile)) return cells.for_each([&](Pos at) { claims_.cover(at, tile, claim); });
    Footprint footprint{{}, {}, centre_of(cells.first)};
    cells.for_each([&](Pos at) { footprint.cells.push_back(at); });
    place(tile, std::move(footprint));
  }

  // Marks are added later, when all the thin walls are known.
  void place(const ReadThing& thing, Footprint footprint) {
    claims_.cover(footprint, thing);
    if (!is_mark(thing)) return;
    std::erase_if(footprint.cells, [&](Pos at) { return !grid_.all().contains(at); });
    marks_.emplace_back(&thing, std::move(footprint));
  }

  void mark_off_map(const ReadThing& thing) {
    using enum MarkOffMap::Kind;
    for (const auto& [meaning, kind] :
         {std::pair(Meaning::start, start), std::pair(Meaning::goal, goal), std::pair(Meaning::item, item),
          std::pair(Meaning::key, key), std::pair(Meaning::target, target)}) {
      if (thing.means(meaning)) MapAccess::edit_marks(map_).off_map.push_back({kind, thing.label()});
    }
    if (thing.means(Meaning::link) && !thing.rule()->has_flag("one_way")) add_links(thing, {});
  }

  void mark(const ReadThing& thing, Footprint& footprint) {
    using enum Meaning;
    if (footprint.cells.empty()) return mark_off_map(thing);
    if (!thing.means(door) && !sheet_.keep_to_own_side(footprint) && !thing.rule()->has_flag("touch"))
      sheet_.faults.push_back(thing.label() + " has a thin wall between it and every cell; move it clear of the wall");
    const Rule& rule = *thing.rule();
    const std::vector<Pos>& cells = footprint.cells;
    const std::string label = thing.object != nullptr ? thing.object->label : "";
    if (rule.is == start) map_.add_start(footprint.anchor());
    if (rule.is == item) map_.add_item(thing.completed(Item{.cells = cells, .label = label}));
    if (is_locked_door(thing))
      doors_.push_back(
          {thing.completed(Door{.keys = thing.names, .cells = cells, .label = label, .spends = thing.spends}), &rule});
    for (std::size_t i = 0; rule.is == goal && i < cells.size(); ++i)
      MarkKind<Goal>::add(map_, thing.completed(Goal{cells[i]}));
    if (rule.is == key) add_keys(thing, cells, label);
    if (rule.is == switch_ && (!thing.names.empty() || !thing.condition("takes").empty())) {
      map_.add_switch(thing.completed(Switch{.toggles = thing.names, .cells = cells, .label = label}));
    }
    if (rule.is == link && rule.to.empty() && rule.at.empty()) ends_[&rule].emplace_back(footprint.anchor(), &thing);
    if (rule.is == link) add_links(thing, cells);
    if (rule.is >= block) add_moving_mark(thing, cells, label);
    if (rule.is == door || rule.is == hole || rule.is == deadly) return;
    standing_.push_back(
        {cells, rule.has_flag("touch"), label, rule.is == item || rule.is == key || rule.is == switch_});
  }

  void add_moving_mark(const ReadThing& thing, const std::vector<Pos>& cells, const std::string& label) {
    using enum Meaning;
    if (thing.means(plate) && !thing.names.empty())
      map_.add_plate(thing.completed(Plate{.gives = thing.names, .cells = cells, .label = label}));
    if (thing.means(block) && cells.size() > 1) {
      sheet_.faults.push_back(cat(thing.label(), " covers ", cells.size(), " cells, and a block is one cell. ",
                                  R"(If only its shape is too large, give its rule size = "1,1". )",
                                  "If it really fills several tiles, this level cannot be checked"));
    } else if (thing.means(block)) {
      map_.add_block(thing.completed(Block{.at = cells[0], .label = noun_for(*thing.thing)}));
    }
    for (const Pos at : cells) {
      if (thing.means(target)) map_.add_target({at});
      if (claims_.is_bridged(at)) continue;
      if (thing.means(hole)) map_.add_hole({at});
      if (thing.means(deadly)) map_.add_deadly(thing.completed(Deadly{at}));
    }
  }

  void add_keys(const ReadThing& thing, const std::vector<Pos>& cells, const std::string& label) {
    const Texts by_place{own_key_name(*thing.thing, cat(read_.scope(), cells[0].row, '_', cells[0].col))};
    const Texts& names = thing.names.empty() ? by_place : thing.names;
    const Rule& rule = *thing.rule();
    // A thing with several names becomes one key for each name. The player gets them all together, so no key may take
    // away another.
    Key key = thing.completed(Key{.cells = cells, .label = label});
    for (const std::string& name : names) {
      key.name = name;
      map_.add_key(key);
      if (rule.spent) map_.set_spent(name);
      std::erase(key.takes, name);
    }
    const auto is_own = [&](const std::string& entry) {
      return std::ranges::count(names, parse_amount(entry).name) > 0;
    };
    const auto is_taken = [&](const std::string& entry) {
      return std::ranges::count(thing.condition("takes"), parse_amount(entry).name) > 0;
    };
    if (names.size() > 1 && (std::ranges::any_of(key.unless, is_own) || std::ranges::any_of(key.needs, is_taken))) {
      sheet_.faults.push_back(
          thing.label() + " gives several names one by one, and the first ends its own condition; make it one name");
    }
  }

  void add_links(const ReadThing& link, const std::vector<Pos>& cells) {
    const auto add = [&]() -> LinkOut& {
      return sheet_.links.emplace_back(LinkOut{&link, cells, link_of(link, {}, {})});
    };
    for (const Index other : link.targets) add().target = &read_.objects()[other];
    for (const Destination& end : link.destinations) add().destination = &end;
    for (const std::string& text : link.missing_ends) add().missing_end = text;
    for (const Point point : link.points) {
      const Pos at = cell_under(grid_.to_cells(link.level, link.object->layer_corner)(point));
      if (grid_.all().contains(at)) add().end = at;
      if (!grid_.all().contains(at)) add().missing_end = "a point, which is off the map";
    }
  }

  // Adds a link that has no partner on this sheet. The partner may be in another level.
  void add_lone_link(const Rule* rule, const LinkEnd& lone) {
    LinkOut& link = sheet_.links.emplace_back(LinkOut{lone.second, {lone.first}, link_of(*lone.second, {}, {})});
    const auto partner = std::ranges::find_if(
        read_.objects(), [&](const ReadThing& one) { return one.rule() == rule && !grid_.has_level(one.level); });
    link.is_cut = partner != read_.objects().end();
    link.missing_end = "the others that its rule matches, and there is none on this map";
  }

  // A link rule with no `to` connects all the things that it matched to each other.
  void join_links() {
    for (const auto& [rule, ends] : ends_) {
      if (ends.size() > 1000) {
        input_.fail(cat("the legend's rule at line ", rule->line,
                        " links more than 1000 places to each other; give it a 'to'"));
      }
      if (ends.size() == 1) add_lone_link(rule, ends[0]);
      for (std::size_t i = 0; i < ends.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) join(ends[j], ends[i]);
      }
    }
  }

  // Each end has its own condition, which applies when leaving from that end.
  void join(const LinkEnd& first, const LinkEnd& second) {
    Link there = link_of(*first.second, first.first, second.first);
    Link back = link_of(*second.second, second.first, first.first);
    const bool is_one_link = there.one_way || (there.needs == back.needs && there.unless == back.unless);
    there.one_way = back.one_way = there.one_way || !is_one_link;
    sheet_.links.push_back({.thing = first.second, .cells = {first.first}, .link = there, .end = second.first});
    if (!is_one_link)
      sheet_.links.push_back({.thing = second.second, .cells = {second.first}, .link = back, .end = first.first});
  }

  void note_marks_on_closed_cells() {
    const Terrain& terrain = terrain_of(map_);
    for (const StandingMark& thing : standing_) {
      bool reachable = false;
      for_each_pickup_cell(map_, thing, [&](Pos at) { reachable = reachable || terrain.is_open(at); });
      if (reachable) continue;
      sheet_.unreachable.push_back(
          cat(thing.label.empty() ? "the mark" : thing.label, " at ", thing.cells[0],
              thing.can_have_touch && !thing.touch ? " (its rule may need touch = true)" : ""));
    }
  }

  const Interpreter& read_;
  const Input& input_;
  Sheet sheet_;
  const SceneGrid& grid_;
  Map& map_;
  CellClaims claims_;
  FootprintFinder finder_;
  std::vector<DoorPiece> doors_;
  std::vector<StandingMark> standing_;  // every mark that a player must be able to reach
  std::vector<std::pair<const ReadThing*, Footprint>> marks_;
  std::map<const Rule*, std::vector<LinkEnd>> ends_;
};

}  // namespace

std::optional<Pos> Sheet::cell_of(const ReadThing& object) const {
  const auto [shapes, to_cells] = grid.shapes_of(object);
  try {
    Footprint footprint = FootprintFinder().find(shapes, to_cells, ShapeUse::other, grid.all());
    keep_to_own_side(footprint);
    return footprint.cells.empty() ? std::nullopt : std::optional(footprint.anchor());
  } catch (const FootprintFinder::TooLarge&) {
    return std::nullopt;
  }
}

bool Sheet::keep_to_own_side(Footprint& footprint) const {
  bool all_have_a_cell = true;
  for (const auto& entry : footprint.off_centre) {
    const Point lies_at = entry.second;
    const auto is_in_sight = [&](Pos at) {
      note_work(std::ssize(thin_walls));
      return std::ranges::none_of(thin_walls,
                                  [&](const Segment& edge) { return cross({lies_at, centre_of(at)}, edge); });
    };
    const auto own = std::ranges::find(footprint.cells, entry.first);
    if (own == footprint.cells.end() || is_in_sight(*own)) continue;
    std::vector<Pos> others;
    for (int direction = 0; direction < 8; ++direction) {
      if (const Pos at = beside(*own, direction); grid.all().contains(at) && is_in_sight(at)) others.push_back(at);
    }
    const auto distance = [&](Pos at) { return std::hypot(centre_of(at).x - lies_at.x, centre_of(at).y - lies_at.y); };
    all_have_a_cell &= !others.empty();
    if (!others.empty()) *own = std::ranges::min(others, {}, distance);
  }
  std::ranges::sort(footprint.cells);
  footprint.cells.erase(std::ranges::unique(footprint.cells).begin(), footprint.cells.end());
  return all_have_a_cell;
}

Sheet make_sheet(const Interpreter& read, std::span<const Index> levels) { return MapMaker(read, levels).make(); }

}  // namespace gridreach::detail
