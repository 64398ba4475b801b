#include "formats/legend/scene_grid.hpp"

#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/legend/outline.hpp"

namespace gridreach::detail {
namespace {

bool is_near_zero(Point point) { return std::abs(point.x) < geometry_epsilon && std::abs(point.y) < geometry_epsilon; }

}  // namespace

SceneGrid::SceneGrid(const Interpreter& read, std::span<const Index> levels)
    : read_(read), scene_(read.scene()), corner_{HUGE_VAL, HUGE_VAL}, cell_(scene_.cell) {
  for (const Index level : levels) {
    offsets_[level] = {};
    corner_ = {std::min(corner_.x, scene_.levels[level].box.x), std::min(corner_.y, scene_.levels[level].box.y)};
  }
  choose_cell();
  find_offsets();
  Box box;
  for (const Index level : levels) {
    const Box one = box_of_level(level);
    box = {0, 0, std::max(box.width, one.x + one.width), std::max(box.height, one.y + one.height)};
  }
  if (scene_.is_unbounded) {  // grow the box by whole cells to include everything that has an effect
    const auto [first, end] = bounding_box_of_things(false);
    const Point low{std::min(static_cast<double>(first.col), 0.0), std::min(static_cast<double>(first.row), 0.0)};
    box = {low.x, low.y, std::max(box.width, static_cast<double>(end.col)) - low.x,
           std::max(box.height, static_cast<double>(end.row)) - low.y};
  }
  corner_ = corner_ + Point{box.x * cell_.x, box.y * cell_.y};

  const double rows = std::ceil(box.height - geometry_epsilon);
  const double cols = std::ceil(box.width - geometry_epsilon);
  if (!(std::max(rows, 1.0) * std::max(cols, 1.0) <= most_scene_cells)) {
    read.input().fail(
        cat("the bounding box of its contents is ", rows, " x ", cols, " cells, and at most ", most_scene_cells,
            " are read through a legend; bring far chunks or levels nearer, or choose one with ", option("level")));
  }
  all_ = {{0, 0}, {static_cast<Index>(rows), static_cast<Index>(cols)}};
  refuse_closed_gaps();
}

void SceneGrid::choose_cell() {
  Point finest{HUGE_VAL, HUGE_VAL};
  for (const ReadLayer& one : read_.layers()) {
    if (!has_level(one.layer->level) || !one.has_effect) continue;
    finest = {std::min(finest.x, one.layer->cell.x), std::min(finest.y, one.layer->cell.y)};
  }
  if (finest.x < HUGE_VAL) cell_ = finest;
}

// In cells: the offset of a level from the grid, plus the offset of a point from the level's own grid. In each term,
// exactly half a cell is rounded toward 0.
Point SceneGrid::off_grid(Index level, Point point) const {
  const auto rest = [](double cells) {
    return cells - std::copysign(std::ceil(std::abs(cells) - 0.5 - geometry_epsilon), cells);
  };
  const Box& box = scene_.levels[level].box;
  return {rest((box.x - corner_.x) / cell_.x) + rest((point.x - box.x) / cell_.x),
          rest((box.y - corner_.y) / cell_.y) + rest((point.y - box.y) / cell_.y)};
}

// A level takes its offset from the first of its finest layers, but does not move if any of those layers is on the
// grid.
void SceneGrid::find_offsets() {
  std::map<Index, Point> by_layers;
  for (const ReadLayer& one : read_.layers()) {
    const GridLayer& layer = *one.layer;
    if (!has_level(layer.level) || !one.has_effect || !is_near_zero(layer.cell - cell_)) continue;
    const Point offset = off_grid(layer.level, layer.corner);
    if (!by_layers.contains(layer.level) || is_near_zero(offset)) by_layers[layer.level] = offset;
  }
  for (auto& [level, offset] : offsets_) {
    const Box& box = scene_.levels[level].box;
    offset = by_layers.contains(level) ? by_layers[level] : off_grid(level, {box.x, box.y});
  }
}

Transform SceneGrid::to_cells(Index level, Point layer_corner) const {
  // Another layer may be half a cell away from the layer that is snapped to the grid. It is moved slightly less, so
  // that it stays in the same cells.
  const Point offset = offsets_.at(level);
  const Point own = off_grid(level, layer_corner);
  const auto move = [](double of_level, double of_layer) {
    return std::abs(of_level - of_layer) < geometry_epsilon ? -of_level : -of_level * (1 - 1e-4);
  };
  const Transform moved{{move(offset.x, own.x), move(offset.y, own.y)}};
  return moved.after(Transform::stretch(1 / cell_.x, 1 / cell_.y)).after({corner_ * -1});
}

// The level's box in cells. If snapping moved its layers away from the right or bottom edge, the empty strip there is
// excluded.
Box SceneGrid::box_of_level(Index level) const {
  const Box& box = scene_.levels[level].box;
  const Point offset = offsets_.at(level);
  const Point of_corner = off_grid(level, {box.x, box.y});
  const Point strip{std::max(offset.x - of_corner.x, 0.0), std::max(offset.y - of_corner.y, 0.0)};
  return {(box.x - corner_.x) / cell_.x - of_corner.x, (box.y - corner_.y) / cell_.y - of_corner.y,
          box.width / cell_.x - strip.x, box.height / cell_.y - strip.y};
}

CellRange SceneGrid::cells_of_level(Index level) const {
  Box box = box_of_level(level);
  const Box& whole = scene_.levels[level].box;
  if (box.width < whole.width / cell_.x) box.width += 1e-6;  // a last cell that is half in the level is kept
  if (box.height < whole.height / cell_.y) box.height += 1e-6;
  return all_.held_by(box);
}

Pos SceneGrid::origin_of_level(Index level) const {
  if (!scene_.is_unbounded) return offsets_.size() == 1 ? Pos{} : cells_of_level(level).first;
  return {std::llround((scene_.origin.y - corner_.y) / cell_.y), std::llround((scene_.origin.x - corner_.x) / cell_.x)};
}

std::optional<Pos> SceneGrid::cell_in_level(Index level, Pos at) const {
  const Pos origin = origin_of_level(level);
  const Pos cell{origin.row + at.row, origin.col + at.col};
  return cells_within(level).contains(cell) ? std::optional(cell) : std::nullopt;
}

std::optional<Pos> SceneGrid::cell_at_pixel(Index level, Point pixel) const {
  const Point from_origin = pixel - scene_.origin;
  return cell_in_level(level, cell_under({from_origin.x / cell_.x, from_origin.y / cell_.y}));
}

// A size counts from the cell under a node's position, or else under the top left of the object's shapes.
std::pair<std::vector<Shape>, Transform> SceneGrid::shapes_of(const ReadThing& object) const {
  Pos first = object.object->cell;
  if (object.is_a_place()) {
    const Pos origin = origin_of_level(object.level);
    first = {origin.row + first.row, origin.col + first.col};
  } else {
    const Transform in_cells = to_cells(object.level, object.object->layer_corner);
    if (!object.size) return {object.object->shapes, in_cells};
    std::vector<Segment> edges;
    for (Shape shape : object.object->shapes) {
      shape.placement = in_cells.after(shape.placement);
      std::ranges::copy(edges_of(shape), std::back_inserter(edges));
    }
    const Box box = bounds_of(edges);
    first = cell_under({box.x + std::min(box.width, 1.0) / 2, box.y + std::min(box.height, 1.0) / 2});
    if (object.object->position) first = cell_under(in_cells(*object.object->position));
  }
  const Pos size = object.size.value_or(Pos{1, 1});
  return {{{.box = {static_cast<double>(first.col), static_cast<double>(first.row), static_cast<double>(size.col),
                    static_cast<double>(size.row)}}},
          {}};
}

Box SceneGrid::box_of_tile(const Transform& to_cells, const GridLayer& layer, Point corner, Pos in_patch) {
  const Point at = to_cells(corner + Point{static_cast<double>(in_patch.col) * layer.cell.x,
                                           static_cast<double>(in_patch.row) * layer.cell.y});
  return {at.x, at.y, layer.cell.x * to_cells.x_axis.x, layer.cell.y * to_cells.y_axis.y};
}

// The bounding box of the file's things that have an effect, or `with_all_tiles` of the ignored tiles and the legend's
// places too. If there are none, `first` is greater than `end`.
CellRange SceneGrid::bounding_box_of_things(bool with_all_tiles) const {
  constexpr Index far = Index{1} << 40;
  const CellRange plane{{-far, -far}, {far, far}};
  CellRange all{plane.end, plane.first};
  const auto take_in = [&](const Box& part) {
    CellRange cells = plane.held_by(part);
    if (const Pos at = cell_under({part.x + part.width / 2, part.y + part.height / 2});
        part.width < 1 && part.height < 1)
      cells = {at, {at.row + 1, at.col + 1}};
    all = {{std::min(all.first.row, cells.first.row), std::min(all.first.col, cells.first.col)},
           {std::max(all.end.row, cells.end.row), std::max(all.end.col, cells.end.col)}};
  };
  const auto take_in_shapes = [&](const std::vector<Shape>& shapes, const Transform& in_cells) {
    for (Shape shape : shapes) {
      shape.placement = in_cells.after(shape.placement);
      take_in(bounds_of(edges_of(shape)));
    }
  };
  for (const ReadLayer& one : read_.layers()) {
    const GridLayer& layer = *one.layer;
    const Transform in_cells = to_cells(layer.level, layer.corner);
    layer.for_each_tile([&](const GridLayer::Patch& patch, Pos at, std::size_t kind) {
      if (!with_all_tiles && !one.things[kind].has_effect()) return;
      const TileOutline& outline = layer.outline_of(kind);
      if (outline.shapes.empty()) return take_in(box_of_tile(in_cells, layer, patch.corner + outline.offset, at));
      const Box tile = box_of_tile(in_cells, layer, patch.corner, at);
      take_in_shapes(outline.shapes, {{tile.x, tile.y}, in_cells.x_axis, in_cells.y_axis});
    });
  }
  for (const ReadThing& one : read_.objects()) {
    if (!one.has_effect() || (one.is_a_place() && !with_all_tiles)) continue;
    const auto [shapes, in_cells] = shapes_of(one);
    take_in_shapes(shapes, in_cells);
  }
  return all;
}

CellRange SceneGrid::drawn_cells() const { return scene_.is_unbounded ? bounding_box_of_things(true) : all_; }

void SceneGrid::refuse_closed_gaps() const {
  std::vector<std::pair<const Scene::Level*, CellRange>> earlier;
  for (const auto& entry : offsets_) {
    const Scene::Level& level = scene_.levels[entry.first];
    const CellRange cells = cells_of_level(entry.first);
    for (const auto& [other, its_cells] : earlier) {
      if (!is_gap_closed(cells, its_cells, level.box, other->box)) continue;
      read_.input().fail(cat("its levels ", other->name, " and ", level.name,
                             " are less than a cell apart, so they may ",
                             "or may not be joined; move them onto one grid"));
    }
    earlier.emplace_back(&level, cells);
  }
}

bool is_gap_closed(const CellRange& one, const CellRange& other, const Box& one_in_editor, const Box& other_in_editor) {
  const Index rows = std::min(one.end.row, other.end.row) - std::max(one.first.row, other.first.row);
  const Index cols = std::min(one.end.col, other.end.col) - std::max(one.first.col, other.first.col);
  const Box &a = one_in_editor, &b = other_in_editor;
  const double gap = std::max({a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height});
  return rows >= 0 && cols >= 0 && rows + cols > 0 && gap > 1e-6;
}

}  // namespace gridreach::detail
