#include "formats/raster/gdal.hpp"
#include <algorithm>
#include <cstring>
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/foreign.hpp"
#include "formats/gis.hpp"
#include "formats/raster/array.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/png.hpp"

namespace gridreach::detail {
namespace {

class GdalRaster : public Raster {
 public:
  GdalRaster(const Input& input, std::unique_ptr<GdalBand> band, Shade shade) : input_(input), band_(std::move(band)) {
    const GdalBand::Facts& facts = band_->facts;
    facts.png.empty() ? take_numbers(facts) : take_picture(facts.png, shade);
    if (!facts.transform) return;
    info_.georeference = georeference_of(*facts.transform, facts.system);
  }

  RasterRow next_row() override {
    if (picture_) return picture_->next_row();
    const Index row = row_++ % window_rows_;
    if (row == 0) read_window(row_ - 1);
    const auto* mask = reinterpret_cast<const std::uint8_t*>(window_.mask.data());
    return {window_.samples.data() + row * row_bytes_, window_.mask.empty() ? nullptr : mask + row * info_.cols};
  }

 private:
  void take_picture(const std::string& png, Shade shade) {
    png_.emplace(png, input_.name());
    picture_ = read_png(Source(*png_, no_options_), shade);
    info_ = picture_->info();
    info_.bytes_held += 2 * std::ssize(png);
  }

  // A window is whole blocks, unless one row of blocks is too large.
  void take_numbers(const GdalBand::Facts& facts) {
    constexpr Index usual_bytes = 4 << 20, most_bytes = 32 << 20;
    const std::optional<ElementType> type = ElementType::from_numpy(facts.type);
    if (!type || type->is_half()) input_.fail(type_fault(facts.type));
    info_ = {facts.rows, facts.cols, type->sample};
    info_.scale = facts.scale;
    info_.offset = facts.offset;
    info_.has_colour_table = facts.has_colour_table;
    row_bytes_ = facts.cols * static_cast<Index>(type->size);
    const Index blocks = std::max<Index>(usual_bytes / row_bytes_ / facts.block_rows, 1);
    window_rows_ = std::max<Index>(std::min({blocks * facts.block_rows, most_bytes / row_bytes_, facts.rows}), 1);
    info_.bytes_held = 2 * window_rows_ * (row_bytes_ + facts.cols);
  }

  void read_window(Index first) {
    const Index rows = std::min(window_rows_, info_.rows - first);
    window_ = {};
    window_ = naming(input_, [&] { return band_->read(first, rows); });
    if (std::ssize(window_.samples) != rows * row_bytes_) input_.fail_changed();
    window_.samples.reserve(64);  // a short string's own buffer may not be aligned
  }

  const Input& input_;
  std::unique_ptr<GdalBand> band_;
  GdalBand::Window window_;
  Index row_ = 0, row_bytes_ = 0, window_rows_ = 1;
  const LoadOptions no_options_;
  std::optional<Input> png_;
  std::unique_ptr<Raster> picture_;
};

}  // namespace

std::unique_ptr<Raster> read_with_gdal(const Source& source, Shade shade) {
  const Input& input = source.input;
  const std::string name = name_for_gdal(input);
  const Gis& gis = require_gis(input.name() + ": reading it");
  std::unique_ptr<GdalBand> band = naming(input, [&] { return gis.open_band(name, source.options.band); });
  if (!band) {
    refuse_foreign_format(input);
    input.fail("GDAL cannot read it");
  }
  input.add_files_read(band->facts.files);
  if (band->facts.needs_warping && source.options.per != Per::cell) {
    input.fail(cat("its cells do not lie on a regular grid; make one with gdalwarp, or count cells with ",
                   option("per", "cell")));
  }
  return std::make_unique<GdalRaster>(input, std::move(band), shade);
}

}  // namespace gridreach::detail
