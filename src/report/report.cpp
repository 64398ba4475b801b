// The public Report, and saving a result.
#include <algorithm>

#include "base/grid.hpp"
#include "base/notify.hpp"
#include "report/outputs.hpp"
#include "report/picture/picture.hpp"
#include "report/result.hpp"
#include "report/table_file.hpp"

namespace gridreach {

using namespace detail;

std::string Report::json() const { return to_json(result_->fields()); }

std::string Report::summary() const { return result_->summary(); }

std::string Report::png() const { return draw_png(*result_); }

void Report::save(const std::vector<std::filesystem::path>& files) const { detail::save(*result_, files, {}); }

Table Report::table() const { return result_->table(); }

void Report::save_table(const std::filesystem::path& file) const {
  require_table_format(file);
  detail::save(*result_, {}, file);
}

std::vector<std::string> detail::save(const Result& result, const std::vector<std::filesystem::path>& files,
                                      const std::filesystem::path& table) {
  if (files.empty() && table.empty()) return {};
  std::vector<std::string> warnings;
  const WarningLog log(warnings);
  const BitGrid no_voids;
  const BitGrid& voids = files.empty() ? no_voids : terrain_of(result.map()).voids;
  const bool has_numbers = std::ranges::count(files, PictureFormat::none, picture_format) > 0;
  const Grid grid = has_numbers ? result.cells() : Grid();
  if (has_numbers && grid.data() == nullptr)
    throw UsageError("the per-cell answer was left out, so there is nothing to save");
  Outputs outputs(files, table, {grid.rows(), grid.cols(), grid.type(), result.origin()});
  for (const std::filesystem::path& file : files) {
    if (picture_format(file) == PictureFormat::png) outputs.open(file).append(draw_png(result));
    if (picture_format(file) != PictureFormat::page) continue;
    Picture picture = describe_for_page(result);
    picture.add_warnings(warnings);
    outputs.open(file).append(draw_page({std::move(picture)}));
  }
  for (Index row = 0; row < grid.rows(); ++row) {
    progress("writing", static_cast<double>(row), static_cast<double>(grid.rows()));
    outputs.write_row(row_of(grid, row), voids ? voids.row(row) : nullptr);
  }
  if (!table.empty()) {
    TableFile file(outputs, table, result.origin());
    file.write(result.table());
    file.finish();
  }
  outputs.commit();
  return warnings;
}

}  // namespace gridreach
