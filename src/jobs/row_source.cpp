#include "jobs/row_source.hpp"

#include "formats/raster/raster_rows.hpp"
#include "map/second_map.hpp"

namespace gridreach::detail {

Index bytes_of_planes(Pos shape) { return 2 * shape.row * words_for(shape.col) * Index{sizeof(Word)}; }

RowSource rows_of_file(const Input& input, const LoadOptions& options) {
  const auto rows = std::make_shared<RasterRows>(input, options);
  return {.shape = {rows->info().rows, rows->info().cols},
          .bytes_held = rows->bytes_held(),
          .next = [rows](const RowBuffers& room) { rows->next(room); },
          .rewind = [rows] { return rows->rewind(); },
          .origin = [rows] { return rows->origin(); },
          .classes = rows->classes()};
}

RowSource rows_of_map(const Map& map) {
  const auto row = std::make_shared<Index>(0);
  const auto rewind = [row] {
    *row = 0;
    return false;
  };
  const ClassGrid* classes = terrain_of(map).classes.get();
  const Pos shape{map.rows(), map.cols()};
  return {.shape = shape,
          .bytes_held = bytes_of_planes(shape) + (classes != nullptr ? shape.row * classes->row_bytes() : 0),
          .next = [map, row](const RowBuffers& room) { copy_row(terrain_of(map), (*row)++, room); },
          .rewind = rewind,
          .origin = [map] { return origin_of(map); },
          .classes = classes != nullptr ? std::optional(classes->type()) : std::nullopt};
}

RowSource with_allowed(const RowSource& map, const RowSource& allowed) {
  require_same_grid(about(allowed.origin()), {allowed.shape, allowed.origin().georeference},
                    {map.shape, map.origin().georeference});
  RowSource both = map;
  both.has_allowed = true;
  both.bytes_held += allowed.bytes_held;
  both.next = [=, unused = std::vector<Word>(words_for(map.shape.col))](const RowBuffers& room) mutable {
    map.next(room);
    allowed.next({.open = room.allowed, .voids = unused.data()});
  };
  both.rewind = [=] {
    const bool will_differ = allowed.rewind();
    return map.rewind() || will_differ;
  };
  both.origin = [=] {
    Origin origin = map.origin();
    std::ranges::copy(allowed.origin().inputs, std::back_inserter(origin.inputs));
    return origin;
  };
  return both;
}

}  // namespace gridreach::detail
