#include <libdeflate.h>

#include <algorithm>
#include <cfloat>
#include <deque>
#include <vector>

#include "base/task_queue.hpp"
#include "base/threads.hpp"
#include "formats/gis.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/stack_notes.hpp"
#include "formats/raster/tiff.hpp"
#include "formats/raster/tiff_handle.hpp"

namespace gridreach::detail {
namespace {

// The size of the tiles or strips of a page, which are compressed one by one. A GIS reads a window faster from tiles,
// but ImageJ opens none. So only a georeferenced map gets them, and only if a row of them takes little memory.
struct BlockShape {
  BlockShape(Pos page, Index bytes_each, bool is_georeferenced) {
    constexpr Index most_bytes_in_band = 4 << 20, cells_in_block = 1 << 16, side = 256, multiple = 16;
    const Index tile_rows = std::min(side, most_bytes_in_band / (page.col * bytes_each) / multiple * multiple);
    is_tile = is_georeferenced && tile_rows > 0 && std::min(page.row, page.col) >= side;
    rows = is_tile ? tile_rows : std::clamp<Index>(cells_in_block / page.col, 1, page.row);
    cols = is_tile ? cells_in_block / rows / multiple * multiple : page.col;
  }

  bool is_tile;
  Index rows, cols;
};

std::vector<char> deflated(std::span<const std::byte> bytes) {
  constexpr int fastest_level = 1;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t most = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
  const Buffer<char> room = make_buffer<char>(static_cast<Index>(most));
  return {room.get(),
          room.get() + libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), room.get(), most)};
}

// Rows fill a band of blocks. Other threads compress those while the next band fills, and they are stored in order.
// T is the type in the file. A stack has the answer's own numbers, since the programs that open it know no no-data
// value.
template <class T>
class TiffWriter : public RowWriter {
 public:
  TiffWriter(OutputFile& file, const OutputInfo& info, const std::optional<Georeference>& georeference)
      : info_(info),
        sides_(info.origin.volume ? info.origin.volume->sides() : Triple{1, info.rows, info.cols}),
        // The compressed size is not known in advance, so use BigTIFF whenever it might exceed 4 GiB.
        tiff_(file, static_cast<double>(product(sides_)) * sizeof(T) + 256.0 * static_cast<double>(sides_[0]) > 2e9),
        shape_({sides_[1], sides_[2]}, sizeof(T), georeference.has_value()),
        across_(divide_up(sides_[2], shape_.cols)),
        tasks_(share_count(0, product(sides_))) {
    begin_page();
    if (!info.origin.volume) {
      write_geo_tags(tiff_, georeference, no_data_value);
      return;
    }
    tiff_.check(TIFFSetField(tiff_, TIFFTAG_IMAGEDESCRIPTION,
                             describe_stack(sides_[0], info.origin.spacing, info.highest).c_str()) != 0);
  }

  // A row of a thin volume holds several rows of its pages.
  void write(const void* numbers, const Word* voids) override {
    for (Index first = 0; first < info_.cols; first += sides_[2]) {
      if (row_ % shape_.rows == 0) begin_band();
      for (Index i = 0; i < across_; ++i) {
        const Index col = first + i * shape_.cols, count = std::min(shape_.cols, sides_[2] - i * shape_.cols);
        std::vector<T>& cells = filling(i).cells;
        with_numbers(info_.type, numbers,
                     [&](const auto* row) { cells.insert(cells.end(), row + col, row + col + count); });
        if (voids != nullptr && !info_.origin.volume) mark_voids(std::span(cells).last(count), voids, col);
        cells.resize(cells.size() + shape_.cols - count);
      }
      row_ = (row_ + 1) % sides_[1];
      if (row_ % shape_.rows == 0) end_band();
    }
  }

  void finish() override {
    while (!blocks_.empty()) store_oldest();
    tiff_.check(TIFFFlush(tiff_) != 0);
  }

 private:
  struct Block {
    std::vector<T> cells;
    std::vector<char> packed{};
  };

  void begin_page() {
    const auto set = [&](std::uint32_t tag, Index value) {
      tiff_.check(TIFFSetField(tiff_, tag, static_cast<int>(value)) != 0);
    };
    set(TIFFTAG_IMAGEWIDTH, sides_[2]);
    set(TIFFTAG_IMAGELENGTH, sides_[1]);
    set(shape_.is_tile ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, shape_.rows);
    if (shape_.is_tile) set(TIFFTAG_TILEWIDTH, shape_.cols);
    set(TIFFTAG_SAMPLESPERPIXEL, 1);
    set(TIFFTAG_BITSPERSAMPLE, 8 * sizeof(T));
    set(TIFFTAG_SAMPLEFORMAT, std::is_integral_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    if (!info_.origin.volume) return;
    set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    tiff_.check(TIFFSetField(tiff_, TIFFTAG_YRESOLUTION, 1 / info_.origin.spacing.along(1)) != 0 &&
                TIFFSetField(tiff_, TIFFTAG_XRESOLUTION, 1 / info_.origin.spacing.along(2)) != 0);
  }

  Block& filling(Index i) { return blocks_[blocks_.size() - across_ + i]; }

  void begin_band() {
    for (Index i = 0; i < across_; ++i) {
      if (spare_.empty()) spare_.emplace_back().reserve(shape_.rows * shape_.cols);
      blocks_.push_back({std::move(spare_.back())});
      spare_.pop_back();
    }
  }

  // The cells begin at the column `first` of the map, which is a multiple of 16.
  static void mark_voids(std::span<T> cells, const Word* voids, Index first) {
    const Index skipped = first % 64;
    for_each_bit(voids + first / 64, words_for(skipped + std::ssize(cells)), [&](Index bit) {
      if (bit >= skipped && bit - skipped < std::ssize(cells)) cells[bit - skipped] = no_data_value;
    });
  }

  void end_band() {
    for (Index i = 0; i < across_; ++i) tasks_.add([this, &block = filling(i)] { compress(block); });
    const Index fit_in_memory = (16 << 20) / (shape_.rows * shape_.cols * Index{sizeof(T)});
    const Index most_waiting =
        tasks_.threads() == 1 ? 0 : std::max(across_, std::min<Index>(4 * Index{tasks_.threads()}, fit_in_memory));
    while (std::ssize(blocks_) > most_waiting) store_oldest();
  }

  void compress(Block& block) const {
    if (info_.unreached && !info_.origin.volume) {
      const auto unreached = static_cast<T>(*info_.unreached);
      for (T& number : block.cells) number = number == unreached ? no_data_value : number;
    }
    if (shape_.is_tile) block.cells.resize(shape_.rows * shape_.cols);
    block.packed = deflated(std::as_bytes(std::span(block.cells)));
  }

  void store_oldest() {
    tasks_.collect_oldest();
    if (stored_ == across_ * divide_up(sides_[1], shape_.rows)) {
      tiff_.check(TIFFWriteDirectory(tiff_) != 0);
      stored_ = 0;
      begin_page();
    }
    Block& block = blocks_.front();
    const auto write_raw = shape_.is_tile ? TIFFWriteRawTile : TIFFWriteRawStrip;
    tiff_.check(write_raw(tiff_, stored_++, block.packed.data(), std::ssize(block.packed)) >= 0);
    spare_.emplace_back(std::move(block.cells)).clear();
    blocks_.pop_front();
  }

  OutputInfo info_;
  Triple sides_;
  TiffHandle tiff_;
  BlockShape shape_;
  Index across_;              // the blocks in a band
  Index row_ = 0;             // of the page that is being filled
  std::uint32_t stored_ = 0;  // the blocks of the page that is being stored
  std::deque<Block> blocks_;  // not yet stored
  std::vector<std::vector<T>> spare_;
  TaskQueue tasks_;
};

}  // namespace

std::unique_ptr<RowWriter> write_tiff(OutputFile& file, const OutputInfo& info) {
  if (info.rows * info.cols == 0) throw InputError(file.name() + ": a TIFF cannot hold a map with no cells; use .npy");
  for (const double size : info.origin.spacing.sizes) {
    if (info.origin.volume && (size < 1e-9 || size > 1e9))  // a resolution is a fraction of two 32-bit integers
      throw InputError(cat(file.name(), ": a TIFF cannot hold a cell's size of ", size, "; use another unit, or .npy"));
  }
  std::optional<Georeference> georeference = info.origin.georeference;
  if (georeference && !georeference->esri_text.empty() && !is_well_known_text(georeference->esri_text)) {
    const Gis& gis = require_gis(file.name() + ": writing an old ArcInfo .prj into a TIFF", "or write a .asc");
    georeference->esri_text = well_known_text_of(gis, *georeference);
  }
  info.set_sidecars(gdal_sidecars(file.name()));
  info.set_sidecars(world_files(file.name(), info.origin.georeference.has_value()));
  if (info.highest > FLT_MAX)
    throw InputError(file.name() + ": a cost is too large for the 32-bit floats of an ImageJ stack; use .npy");
  // ImageJ opens no 64-bit numbers.
  if (info.origin.volume && info.type == Grid::Type::float64)
    return std::make_unique<TiffWriter<float>>(file, info, georeference);
  if (info.type == Grid::Type::int32) return std::make_unique<TiffWriter<std::int32_t>>(file, info, georeference);
  // Few programs read 64-bit integers from a TIFF, so use them only for maps with more than INT32_MAX cells.
  if (info.type == Grid::Type::int64 && info.rows * info.cols > INT32_MAX)
    return std::make_unique<TiffWriter<std::int64_t>>(file, info, georeference);
  return std::make_unique<TiffWriter<double>>(file, info, georeference);
}

}  // namespace gridreach::detail
