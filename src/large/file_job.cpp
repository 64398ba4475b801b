#include "large/file_job.hpp"

#include <algorithm>

#include "formats/raster_rows.hpp"
#include "large/allowance.hpp"
#include "large/stream.hpp"
#include "questions/key_ring.hpp"
#include "report/outputs.hpp"

namespace gridreach {

using namespace detail;

namespace {

Report stream_file(const FileJob& job, const Input& input) {
  RasterRows rows(input, job.options.load);
  Map unmarked;
  MapAccess::edit_origin(unmarked) = rows.origin();
  const KeyRing warns_of_unknown_names(unmarked, job.options.have, job.spend);
  return stream(job, input,
                {{rows.info().rows, rows.info().cols},
                 rows.bytes_held(),
                 [&](Word* open, Word* voids) { rows.next(open, voids); },
                 [&] { return rows.rewind(); },
                 [&] { return rows.origin(); }});
}

Index bytes_of_planes(Pos shape) { return 2 * shape.row * words_for(shape.col) * Index{sizeof(Word)}; }

// For a map whose bits fit, but not its labels.
Report stream_map(const FileJob& job, const Input& input, const Map& map) {
  const KeyRing warns_of_unknown_names(map, job.options.have);

  Index row = 0;
  const auto next = [&](Word* open, Word* voids) { copy_row(terrain_of(map), row++, open, voids); };
  const auto rewind = [&] {
    row = 0;
    return false;
  };
  const Pos shape{map.rows(), map.cols()};
  return stream(job, input, {shape, bytes_of_planes(shape), next, rewind, [&] { return origin_of(map); }});
}

bool fits(const FileJob& job, const Map& map, Index allowance) {
  const Index cells = map.rows() * map.cols();

  const Index left = allowance - (job.options.outputs.empty() ? 0 : cells * size_of(job.number_type(cells)));
  constexpr Index most_bytes_a_cell = 100;
  const BitGrid& open = terrain_of(map).open;
  return cells <= left / most_bytes_a_cell || cells == 0 ||
         (left > 0 && labelling_bytes(Planes::plain(open, open)) <= left);
}

Report answer_in_memory(const FileJob& job, const Map& map) {
  const FileOptions& options = job.options;
  const bool writes = !options.outputs.empty();
  const Report report = job.question == FileJob::Question::breach
                            ? Report(breach(map, {options.connectivity, options.threads, options.have,
                                                  writes && options.report.score == Score::joined}),
                                     options.report)
                            : Report(regions(map, {options.connectivity, options.threads, options.have,
                                                   writes || job.draws({map.rows(), map.cols()})}),
                                     options.report);
  job.before_saving();
  report.save(options.outputs);
  return report;
}

}  // namespace

Grid::Type FileJob::number_type(Index cells) const {
  return question == Question::breach ? score_type(options.report.score, cells) : cell_type(cells);
}

Report FileJob::run(const std::filesystem::path& file) const {
  require_connectivity(options.connectivity);
  std::ranges::for_each(options.outputs, require_output_format);
  const Index allowance = working_allowance(options);
  const auto pictured = [&](Pos shape) {
    return draws(shape) || std::ranges::any_of(options.outputs, [](const auto& output) {
             return picture_format(output) != PictureFormat::none;
           });
  };
  const auto need = [&](const char* why, double bytes_a_cell, std::function<bool(Pos)> has_grid) {
    return Need{question == Question::breach ? "breach" : "regions", why, bytes_a_cell, std::move(has_grid),
                options.memory};
  };
  const Need to_draw = need("a picture cannot be streamed", least_labelling_bytes, [](Pos) { return true; });

  const Input input(file);
  if (const std::optional<Pos> shape = raster_shape(input, options.load)) {
    require_shape(shape->row, shape->col);
    if (pictured(*shape)) {
      to_draw.require(input, *shape);
    } else if (!options.load.legend.empty() || !options.load.level.empty()) {
      need("a raster is not streamed through a legend", sizeof(std::uint32_t), [](Pos) {
        return false;
      }).require(input, *shape);
    } else if (bytes_of_planes(*shape) > allowance / 8) {
      return stream_file(*this, input);
    }
  }
  const Map map = read_maps(input, options.load)[0];
  const KeyRing warns_of_unknown_names(map, {}, spend);
  const Pos shape{map.rows(), map.cols()};
  if (pictured(shape)) {
    to_draw.require(input, shape);
  } else if (terrain_of(map).has_sides() || !map.doors().empty() || !map.links().empty()) {
    need("pipes, doors and links cannot be streamed", least_labelling_bytes, [&](Pos) {
      return !options.outputs.empty();
    }).require(input, shape);
  } else if (!fits(*this, map, allowance)) {
    return stream_map(*this, input, map);
  }
  return answer_in_memory(*this, map);
}

Report regions_of_file(const std::filesystem::path& file, const FileOptions& options) {
  return FileJob{FileJob::Question::regions, options}.run(file);
}

Report breach_of_file(const std::filesystem::path& file, const FileOptions& options) {
  return FileJob{FileJob::Question::breach, options}.run(file);
}

}  // namespace gridreach
