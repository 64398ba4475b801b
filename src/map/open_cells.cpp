#include "map/open_cells.hpp"
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include "base/groups.hpp"
#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "base/union_find.hpp"
#include "base/words.hpp"
#include "map/origin.hpp"
#include "map/sources.hpp"
#include "map/volume_rules.hpp"

namespace gridreach::detail {
namespace {

// The first set bit of the row from `col` on, going by `step`, which is 1 or -1. Returns -1 if there is none.
Index next_set_bit(const Word* row, Index cols, Index col, Index step) {
  while (col >= 0 && col < cols && !test_bit(row, col))
    col = row[col >> 6] != 0 ? col + step : (step > 0 ? col | 63 : col & ~63) + step;
  return col < cols ? col : -1;
}

// Groups the runs, which must be in scan order and have one number each, into patches that touch by a side or a corner.
Groups<SourceRun> patches_of(const std::vector<SourceRun>& runs) {
  std::vector<Index> root(runs.size());
  std::iota(root.begin(), root.end(), 0);
  const auto end_of = [](const SourceRun& run) { return run.cell(run.length); };
  for (Index i = 0; i < std::ssize(runs); ++i) {
    const SourceRun& run = runs[i];
    const auto join = [&](Index other) {
      if (runs[other].number == run.number) unite(root.data(), i, other);
    };
    if (i > 0 && end_of(runs[i - 1]) == run.first) join(i - 1);
    const Pos last_above{run.first.row - 1, end_of(run).col};
    Index above = std::ranges::lower_bound(runs, Pos{last_above.row, run.first.col}, {}, end_of) - runs.begin();
    for (; above < i && runs[above].first <= last_above; ++above) join(above);
  }
  Groups<SourceRun>::Pairs by_root;
  for (Index i = 0; i < std::ssize(runs); ++i) by_root.emplace_back(find_root(root.data(), i), runs[i]);
  return {std::ssize(runs), by_root};
}

}  // namespace

OpenCells::OpenCells(const Map& map, const char* role, std::optional<double> snap)
    : map_(map), role_(role), snap_(snap), ground_(measured_grid(origin_of(map))) {
  if (snap && !(*snap >= 0)) throw UsageError(cat(option("snap"), " is a distance from 0 up, not ", *snap));
}

bool OpenCells::is_all_open(const SourceRun& run) const {
  note_work(run.length);
  for (int i = 0; i < run.length; ++i) {
    if (!terrain_of(map_).is_open(run.cell(i))) return false;
  }
  return true;
}

void OpenCells::add(const Coverage& coverage, std::int32_t number) {
  bool has_any = false;
  const auto add_if_open = [&](Pos at) {
    if (!terrain_of(map_).is_open(at)) return;
    open_.add(at, number);
    has_any = true;
  };
  for (const SourceRun& run : coverage.cells) {
    note_work(run.length);
    for (int i = 0; i < run.length; ++i) add_if_open(run.cell(i));
  }
  const std::optional<Georeference>& world = origin_of(map_).georeference;
  for (const Point point : coverage.points) {
    if (world) add_if_open(world->cell_at(world->in_grid(point, map_.cols())));
  }
  if (has_any) return;
  const std::optional<Pos> near = nearest(coverage);
  near ? open_.add(*near, number) : unusable_.push_back(coverage);
}

void OpenCells::add_patches(const SourceRuns& cells) {
  if (std::ranges::all_of(cells.runs, [&](const SourceRun& run) { return is_all_open(run); }))
    return (void)open_.runs.insert(open_.runs.end(), cells.runs.begin(), cells.runs.end());
  std::vector<SourceRun> runs;
  for (const SourceRun& run : cells.runs) {
    if (run.rise == 0) runs.push_back(run);
    for (int i = 0; run.rise != 0 && i < run.length; ++i) runs.push_back({run.cell(i), run.number + i});
  }
  if (origin_of(map_).volume) {
    std::map<std::int32_t, Coverage> by_number;
    for (const SourceRun& run : runs) by_number[run.number].cells.push_back(run);
    for (const auto& [number, coverage] : by_number) add(coverage, number);
    return;
  }
  const Groups<SourceRun> patches = patches_of(runs);
  for (Index i = 0; i < patches.size(); ++i) {
    if (!patches[i].empty()) add({"", {patches[i].begin(), patches[i].end()}}, patches[i][0].number);
  }
}

// Goes outward row by row. In each row only the open cells on either side can be the nearest, or on a globe those at
// its ends.
void OpenCells::look_round(GridPoint from, Nearest& best) const {
  if (!std::isfinite(from.row + from.col) || map_.rows() * map_.cols() == 0) return;
  const Index cols = map_.cols();
  const auto clamped = [](double index, Index count) {
    return std::lround(std::clamp(index, 0.0, static_cast<double>(count - 1)));
  };
  const Pos start{clamped(from.row, map_.rows()), clamped(from.col, cols)};
  for (const Index step : {-1, 1}) {
    for (Index row = start.row + (step > 0 ? 1 : 0); row >= 0 && row < map_.rows(); row += step) {
      note_work(64 + cols / 64);
      if (ground_.between(from, {static_cast<double>(row), from.col}) > best.distance) break;
      const Word* open = terrain_of(map_).open.row(row);
      for (const Index col : {next_set_bit(open, cols, start.col, -1), next_set_bit(open, cols, start.col, 1),
                              next_set_bit(open, cols, 0, 1), next_set_bit(open, cols, cols - 1, -1)}) {
        if (col >= 0) best.keep_if_nearer(rounded(ground_.between(from, grid_point({row, col})), 10), {row, col});
      }
    }
  }
}

// The same, plane by plane.
void OpenCells::look_round_in_volume(Pos from, Nearest& best) const {
  const auto [planes, rows, cols] = volume_of(map_).packed();
  const auto distance_to = [&](Pos at) { return rounded(distance_in_volume(origin_of(map_), from, at), 10); };
  const auto go_outward = [&](Index start, Index count, const auto& is_near) {
    for (Index i = start; i >= 0 && is_near(i);) --i;
    for (Index i = start + 1; i < count && is_near(i);) ++i;
  };
  const auto look_in_row = [&, cols = cols](Index row) {
    note_work(64 + cols / 64);
    for (const Index step : {-1, 1}) {
      const Pos at{row, next_set_bit(terrain_of(map_).open.row(row), cols, from.col, step)};
      if (at.col >= 0) best.keep_if_nearer(distance_to(at), at);
    }
    return distance_to({row, from.col}) <= best.distance;
  };
  go_outward(from.row / rows, planes, [&, rows = rows](Index plane) {
    go_outward(from.row % rows, rows, [&](Index row) { return look_in_row(plane * rows + row); });
    return distance_to({plane * rows + from.row % rows, from.col}) <= best.distance;
  });
}

std::optional<Pos> OpenCells::nearest(const Coverage& coverage) const {
  if (!snap_) return std::nullopt;
  Nearest best{*snap_};
  for (const SourceRun& run : coverage.cells) {
    for (int i = 0; i < run.length; ++i)
      origin_of(map_).volume ? look_round_in_volume(run.cell(i), best) : look_round(grid_point(run.cell(i)), best);
  }
  const std::optional<Georeference>& world = origin_of(map_).georeference;
  for (const Point point : coverage.points) {
    if (world) look_round(world->in_grid(point, map_.cols()), best);
  }
  return best.at;
}

Pos OpenCells::first_cell(const Coverage& coverage) const {
  if (!coverage.cells.empty()) return coverage.cells[0].first;
  const std::optional<Georeference>& world = origin_of(map_).georeference;
  return world ? world->cell_at(world->in_grid(coverage.points.at(0), map_.cols()))
               : map_.position(coverage.points.at(0));
}

std::optional<Pos> OpenCells::open_or_nearest(const Coverage& coverage) const {
  return terrain_of(map_).is_open(first_cell(coverage)) ? first_cell(coverage) : nearest(coverage);
}

// The message for one source. The functions that it calls throw it.
std::string OpenCells::why_unusable(const Coverage& coverage) const {
  try {
    require_open_cell(map_, coverage.cells.empty() ? map_.position(coverage.points.at(0)) : coverage.cells[0].first, {},
                      role_);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

SourceRuns OpenCells::finish(const std::string& about) && {
  if (unusable_.empty()) return std::move(open_);
  const std::string within = snap_ ? cat(" within ", *snap_, ' ', ground_.unit()) : "";
  const std::string remedy =
      snap_ ? "raise " + option("snap") : cat("give ", option("snap"), " a distance, to move to the nearest open cell");
  if (const Coverage& only = unusable_[0]; unusable_.size() == 1) {
    throw InputError(
        cat(about, only.name, only.name.empty() ? "" : ": ", why_unusable(only),
            snap_ ? cat("; no cell", within, " is open") : (origin_of(map_).georeference ? "; or " + remedy : "")));
  }
  std::vector<std::string> names;
  for (const Coverage& one : unusable_) {
    const Pos at = first_cell(one);
    const bool is_point = one.cells.empty();
    const std::string where =
        is_point ? cat("x,y ", rounded(one.points[0].x, 9), ',', rounded(one.points[0].y, 9)) : place_name(map_, at);
    const char* what = !map_.contains(at) ? "off the map" : (map_.cell(at) == Cell::wall ? "a wall" : "void");
    names.push_back(one.name.empty() ? cat(where, " (", what, ')') : cat(one.name, " (", where, ", ", what, ')'));
  }
  const auto is_on_map = [&](const Coverage& one) { return map_.contains(first_cell(one)); };
  if (origin_of(map_).georeference && open_.runs.empty() && std::ranges::none_of(unusable_, is_on_map)) {
    throw InputError(cat(about.empty() ? detail::about(map_) : about, "all ", unusable_.size(), ' ', role_,
                         "s are off the map, such as ", names[0], "; check their coordinate system, and that x comes ",
                         "before y. If they are only just outside, ", remedy));
  }
  constexpr std::size_t most_listed = 1000;
  throw InputError(cat(about.empty() ? detail::about(map_) : about, unusable_.size(), ' ', role_, "s have no open cell",
                       within, ": ", list(names, most_listed), "; correct them, or ", remedy));
}

}  // namespace gridreach::detail
