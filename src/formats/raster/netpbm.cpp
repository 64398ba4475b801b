#include "formats/raster/netpbm.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "base/words.hpp"
#include "formats/byte_stream.hpp"
#include "formats/raster/pixels.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_space(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

class NetpbmRaster : public Raster {
 public:
  NetpbmRaster(const Input& input, Shade shade) : input_(input), stream_(input) {
    while (stream_.take() != 'P') continue;
    const int kind = stream_.take() - '1';
    plain_ = kind < 3;
    bitmap_ = kind % 3 == 0;
    info_.cols = number("the width", 1, INT32_MAX);
    info_.rows = number("the height", 1, INT32_MAX);
    white_ = bitmap_ ? 1 : number("the greatest value", 1, 65535);
    const int channels = kind % 3 == 2 ? 3 : 1;
    count_ = info_.cols * channels;
    row_bytes_ = bitmap_ && !plain_ ? (count_ + 7) / 8 : count_ * (white_ > 255 && !plain_ ? 2 : 1);
    if (!plain_) end_header();
    if (stream_.remaining() / row_bytes_ < static_cast<std::uint64_t>(info_.rows)) {
      input.fail(cat("the header promises ", info_.rows, " x ", info_.cols, " pixels, and only ",
                     counted(static_cast<Index>(stream_.remaining()), "byte"), " follow it; the file is cut short"));
    }
    shader_.emplace(shade, channels, white_).describe(info_);
    samples_ = make_buffer<std::uint16_t>(count_ + 8);
  }

  RasterRow next_row() override {
    if (white_ > 255) {
      read_row(samples_.get());
    } else {
      read_row(reinterpret_cast<std::uint8_t*>(samples_.get()));
    }
    return shader_->shade(samples_.get(), info_.cols);
  }

 private:
  [[noreturn]] void fail(std::string_view sentence) const {
    input_.fail(cat("byte ", stream_.offset(), ": ", sentence));
  }

  void skip_comment() {
    while (stream_.peek() >= 0 && stream_.peek() != '\n' && stream_.peek() != '\r') stream_.take();
  }

  // `digits` is 1 for a plain bitmap (P1), whose pixels need no separator.
  Index number(std::string_view what, Index least, Index most, int digits = 18) {
    for (; is_space(stream_.peek()) || stream_.peek() == '#'; stream_.take()) {
      if (stream_.peek() == '#') skip_comment();
    }
    if (stream_.peek() < 0) fail(cat("the file ends before ", what, "; it is cut short"));
    const char first = static_cast<char>(stream_.peek());
    if (!is_digit(first)) fail(cat("found ", describe_character({&first, 1}), " where ", what, " should be"));
    Index value = 0;
    while (digits-- > 0 && is_digit(static_cast<char>(stream_.peek()))) value = value * 10 + stream_.take() - '0';
    if (value < least || value > most) fail(cat(what, " is ", value, ", and must be from ", least, " to ", most));
    return value;
  }

  // One byte of white space ends the header. A CRLF does too, if the size of the file shows that it is one.
  void end_header() {
    if (stream_.peek() == '#') skip_comment();
    const bool one_too_many = stream_.remaining() % row_bytes_ == 2 % static_cast<std::uint64_t>(row_bytes_) &&
                              (stream_.remaining() - 2) / row_bytes_ == static_cast<std::uint64_t>(info_.rows);
    if (stream_.take() == '\r' && stream_.peek() == '\n' && one_too_many) stream_.take();
  }

  template <class T>
  void read_row(T* samples) {
    const Index count = count_;
    if (plain_) {
      for (Index i = 0; i < count; ++i)
        samples[i] = static_cast<T>(number("a pixel's value", 0, white_, bitmap_ ? 1 : 18));
    } else if (bitmap_) {
      packed_.resize(row_bytes_);
      read_bytes(packed_.data());
      unpack_samples(packed_.data(), count, 1, reinterpret_cast<std::uint8_t*>(samples));
    } else {
      read_bytes(samples);
      for (Index i = 0; sizeof(T) == 2 && i < count; ++i)
        samples[i] = static_cast<T>(samples[i] << 8 | samples[i] >> 8);
      if (white_ != 255 && white_ != 65535 && *std::max_element(samples, samples + count) > white_) {
        fail(cat("the row that ends here has a value above ", white_, ", the header's greatest; the file is damaged"));
      }
    }
    for (Index i = 0; bitmap_ && i < count; ++i) samples[i] ^= 1;  // in a bitmap, 1 is black
  }

  void read_bytes(void* bytes) {
    if (!stream_.read(bytes, row_bytes_)) fail("the file is cut short");
  }

  const Input& input_;
  ByteStream stream_;
  bool plain_ = false, bitmap_ = false;
  Index white_ = 1, count_ = 0, row_bytes_ = 1;
  std::optional<Shader> shader_;
  Buffer<std::uint16_t> samples_;
  std::vector<std::uint8_t> packed_;
};

}  // namespace

bool looks_like_netpbm(std::string_view start) {
  if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  while (!start.empty() && is_space(start[0])) start.remove_prefix(1);
  return start.size() > 2 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6' &&
         (is_space(start[2]) || start[2] == '#');
}

std::unique_ptr<Raster> read_netpbm(const Source& source, Shade shade) {
  return std::make_unique<NetpbmRaster>(source.input, shade);
}

}  // namespace gridreach::detail
