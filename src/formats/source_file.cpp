#include "formats/source_file.hpp"

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/formats.hpp"
#include "formats/raster/real_values.hpp"
#include "formats/text/position_table.hpp"
#include "map/second_map.hpp"
#include "map/sources.hpp"

namespace gridreach::detail {
namespace {

void require_open(const Input& input, const std::string& where, const Map& map, Pos at) {
  try {
    require_open_cell(map, at, {}, "source");
  } catch (const InputError& error) {
    input.fail(where + error.what());
  }
}

// A table with two columns and no header is a list of points, unless it has the same shape as the map.
bool is_of_points(const Input& input, const PositionTable& table, const Map& map) {
  if (table.has_header()) return true;
  if (table.width() != 2) return false;
  if (map.cols() == 2 && std::ssize(table.records()) == map.rows())
    input.fail("it could be a raster or a table of points; for points begin it with row,col, and else save it as .npy");
  return true;
}

SourceRuns read_points(const Input& input, const PositionTable& table, const Map& map) {
  SourceRuns sources;
  std::int32_t number = 0;
  for (const Line& record : table.records()) {
    const Pos at = table.positions(record, map)[0];
    require_open(input, cat("line ", record.number, ": "), map, at);
    sources.add(at, ++number);
    note_work(64);
  }
  return sources;
}

SourceRuns read_raster_of_sources(const Input& input, Raster& raster, const Map& map) {
  const RasterInfo& info = raster.info();
  require_same_grid(input.name() + ": ", {{info.rows, info.cols}, info.georeference}, place_of(map));
  SourceRuns sources;
  try {
    sources = sources_in(raster);
  } catch (const NoSourceNumber& error) {
    input.fail(error.what());
  }

  sources.for_each([&](Pos at, std::int32_t /*number*/) { require_open(input, "", map, at); });
  return sources;
}

SourceRuns read_either(const Input& input, const Map& map) {
  const LoadOptions options{.values = Values::costs};  // every number is a valid value here
  Source source(input, options);
  source.wants_stored_numbers = true;
  source.shape = {map.rows(), map.cols()};
  const Format& format = find_format(source);
  if (format.by_guess != nullptr) {
    const PositionTable table(input, source.lines, {""});
    if (is_of_points(input, table, map)) return read_points(input, table, map);
  }
  if (format.open_raster == nullptr)
    input.fail("sources are a raster of numbers, or a table whose header names the columns row and col, or x and y");
  const std::unique_ptr<Raster> raster = format.open(source);
  if (const RasterInfo& info = raster->info(); format.by_guess != nullptr && info.cols != map.cols()) {
    input.fail(
        cat("it is ", info.rows, " x ", info.cols, " and the map ", map.rows(), " x ", map.cols(),
            "; a raster must have the map's shape, and a table of points a header that names row and col, or x and y"));
  }
  return read_raster_of_sources(input, *raster, map);
}

}  // namespace

SourceRuns sources_in(Raster& raster, Numbering numbering) {
  SourceRuns sources;
  Index count = 0;
  for_each_row_of(raster, [&](Index row, std::span<const double> values) {
    for (Index col = 0; col < std::ssize(values); ++col) {
      const double value = values[col];
      if (value == 0 || std::isnan(value)) continue;
      if (value < 1 || value > INT32_MAX || value != std::floor(value)) {
        throw NoSourceNumber(cat("the cell ", Pos{row, col}, " of the sources is ", value,
                                 "; a source's number is a whole one from 1 to ", INT32_MAX,
                                 ", and any other cell is 0"));
      }
      const Index number = numbering == Numbering::in_order ? std::min<Index>(++count, INT32_MAX) : std::lround(value);
      sources.add({row, col}, static_cast<std::int32_t>(number));
    }
  });
  return sources;
}

SourceRuns read_sources(const Input& input, const Map& map) {
  SourceRuns sources = read_either(input, map);
  if (sources.runs.empty()) input.fail("there is no source in it");
  return sources;
}

}  // namespace gridreach::detail
