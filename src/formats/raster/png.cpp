#include "formats/raster/png.hpp"

#include <png.h>

#include <array>

#include "base/buffer.hpp"
#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/byte_stream.hpp"
#include "formats/raster/pixels.hpp"

namespace gridreach::detail {
namespace {

// Owns libpng's state. Errors are thrown as exceptions through libpng, which its manual allows instead of longjmp.
struct Decoder {
  explicit Decoder(const Input& file) : input(file), stream(file) {
    const auto on_error = [](png_structp state, png_const_charp message) {
      static_cast<Decoder*>(png_get_error_ptr(state))->fail(message);
    };
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (info == nullptr) throw std::bad_alloc();
    png_set_read_fn(png, this, [](png_structp state, png_bytep bytes, std::size_t count) {
      Decoder& self = *static_cast<Decoder*>(png_get_io_ptr(state));
      if (!self.stream.read(bytes, count)) self.fail("the file is cut short");
    });
  }
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  [[noreturn]] void fail(std::string_view why) const {
    input.fail(cat("this PNG is damaged near byte ", stream.offset(), ": ", why, "; save or fetch it again"));
  }

  const Input& input;
  ByteStream stream;
  png_structp png = nullptr;
  png_infop info = nullptr;
};

class PngRaster : public Raster {
 public:
  PngRaster(const Input& input, Shade shade) : decoder_(input), png_(decoder_.png) {
    png_infop header = decoder_.info;
    png_set_user_limits(png_, INT32_MAX, INT32_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // skip text and colour profiles
    png_read_info(png_, header);
    info_.rows = png_get_image_height(png_, header);
    info_.cols = png_get_image_width(png_, header);
    constexpr double best_deflate_ratio = 1033;
    const double bytes = static_cast<double>(png_get_rowbytes(png_, header)) * static_cast<double>(info_.rows);
    if (bytes > best_deflate_ratio * static_cast<double>(input.size())) {
      decoder_.fail(cat("it claims ", info_.rows, " x ", info_.cols, " pixels, far more than its ", input.size(),
                        " bytes can hold"));
    }
    require_memory(32.0 * static_cast<double>(info_.cols), input.name() + ": a row of this picture");

    depth_ = png_get_bit_depth(png_, header);
    const bool indexed = png_get_color_type(png_, header) == PNG_COLOR_TYPE_PALETTE;
    if (!indexed && depth_ >= 8 && png_get_valid(png_, header, PNG_INFO_tRNS) != 0) png_set_tRNS_to_alpha(png_);
    png_set_swap(png_);
    passes_ = png_set_interlace_handling(png_);
    if (indexed || depth_ < 8) make_table(indexed, shade);
    png_read_update_info(png_, header);
    if (!shader_) shader_.emplace(shade, png_get_channels(png_, header), (1U << depth_) - 1);
    shader_->describe(info_);
    if (shade == Shade::stored && table_.samples != nullptr) info_.samples_are = Samples::as_stored;
    if (shade == Shade::stored && indexed) info_.white.reset();
    row_bytes_ = static_cast<Index>(png_get_rowbytes(png_, header));
    const Index rows_held = passes_ > 1 ? info_.rows : 1;
    require_memory(static_cast<double>(rows_held) * static_cast<double>(row_bytes_),
                   input.name() + ": this interlaced picture");
    info_.bytes_held = rows_held * row_bytes_;
    pixels_ = make_buffer<std::uint8_t>(info_.bytes_held);
  }

  RasterRow next_row() override {
    std::uint8_t* pixels = pixels_.get();
    if (passes_ > 1) {
      if (row_ == 0) read_all_passes();
      pixels += row_ * row_bytes_;
    } else {
      png_read_row(png_, pixels, nullptr);
    }
    if (++row_ == info_.rows) png_read_end(png_, nullptr);
    if (depth_ < 8) {
      indices_.resize(info_.cols + 8);
      unpack_samples(pixels, info_.cols, depth_, indices_.data());
      pixels = indices_.data();
    }
    return table_.samples != nullptr ? look_up(pixels) : shader_->shade(pixels, info_.cols);
  }

 private:
  // For a palette, or for greys of fewer than 8 bits with one transparent, computes a lookup table of samples once.
  void make_table(bool indexed, Shade shade) {
    png_colorp palette = nullptr;
    png_bytep alphas = nullptr;
    png_color_16p clear_grey = nullptr;
    int colours = 0, alpha_count = 0;
    png_get_PLTE(png_, decoder_.info, &palette, &colours);
    has_alpha_ = png_get_tRNS(png_, decoder_.info, &alphas, &alpha_count, &clear_grey) != 0;
    if (!indexed && !has_alpha_) return;
    const bool shows_palette = indexed && shade != Shade::stored;
    for (int i = 0; indexed && i < colours; ++i)
      info_.palette.push_back(palette[i].red << 16 | palette[i].green << 8 | palette[i].blue);
    const auto white = static_cast<std::uint8_t>(indexed ? 255 : (1 << depth_) - 1);
    std::array<std::array<std::uint8_t, 4>, 256> pixels{};
    for (int i = 0; i < 256; ++i) {
      const auto grey = static_cast<std::uint8_t>(shows_palette ? 0 : i & white);
      pixels[i] = {grey, grey, grey, white};
      if (shows_palette && i < colours) pixels[i] = {palette[i].red, palette[i].green, palette[i].blue, white};
      if (indexed && i < alpha_count) pixels[i][3] = alphas[i];
      if (!indexed && i == clear_grey->gray) pixels[i][3] = 0;
    }
    table_ = shader_.emplace(shade == Shade::stored ? Shade::luma : shade, 4, white).shade(pixels.data(), 256);
  }

  RasterRow look_up(const std::uint8_t* indices) {
    const Index cols = info_.cols;
    const auto each = [&]<class T>(const T* table, T* out) {
      for (Index i = 0; i < cols; ++i) out[i] = table[indices[i]];
    };
    samples_.resize(cols);
    if (info_.sample == Sample::u8) {
      each(static_cast<const std::uint8_t*>(table_.samples), reinterpret_cast<std::uint8_t*>(samples_.data()));
    } else {
      each(static_cast<const std::uint32_t*>(table_.samples), samples_.data());
    }
    if (!has_alpha_) return {samples_.data()};
    opaque_.resize(cols);
    each(table_.opaque, opaque_.data());
    return {samples_.data(), opaque_.data()};
  }

  void read_all_passes() {
    for (Index line = 0; line < passes_ * info_.rows; ++line) {
      progress("decoding", static_cast<double>(line), static_cast<double>(passes_ * info_.rows));
      png_read_row(png_, pixels_.get() + line % info_.rows * row_bytes_, nullptr);
    }
  }

  Decoder decoder_;
  png_structp png_;
  int depth_ = 8, passes_ = 1;
  bool has_alpha_ = false;
  Index row_ = 0, row_bytes_ = 0;
  Buffer<std::uint8_t> pixels_;
  std::optional<Shader> shader_;
  RasterRow table_{nullptr};
  std::vector<std::uint8_t> indices_, opaque_;
  std::vector<std::uint32_t> samples_;
};

}  // namespace

bool looks_like_png(std::string_view start) { return start.starts_with("\x89PNG"); }

std::unique_ptr<Raster> read_png(const Source& source, Shade shade) {
  return std::make_unique<PngRaster>(source.input, shade);
}

}  // namespace gridreach::detail
