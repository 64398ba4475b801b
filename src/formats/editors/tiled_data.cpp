// The encodings of a Tiled layer.
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/words.hpp"
#include "formats/editors/json_document.hpp"
#include "formats/text/base64.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

std::string bytes_of_base64(std::string_view text) {
  std::string bytes;
  if (const std::size_t wrong = decode_base64(text, bytes); wrong != std::string_view::npos)
    throw BadField(cat("its base64 data holds ", describe_character(text.substr(wrong, 1))));
  return bytes;
}

// `step` fills part of a buffer, and returns the number of bytes and whether the stream has ended. Throws as soon as
// the output exceeds `most` bytes.
template <class Step>
std::string expand(std::size_t most, const Step& step) {
  std::string bytes;
  std::vector<char> buffer(1 << 16);
  for (bool ended = false; !ended;) {
    std::size_t some = 0;
    std::tie(some, ended) = step(buffer);
    if (some == 0 && !ended) throw BadField("its compressed data is damaged or cut short");
    bytes.append(buffer.data(), some);
    if (bytes.size() > most) throw BadField("its data inflates to more tiles than its width and height hold");
  }
  return bytes;
}

std::string decompress(std::string packed, const std::string& method, std::size_t most) {
  if (method.empty()) return packed;
  if (method == "zstd") {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> state(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    return expand(most, [&](std::vector<char>& buffer) {
      ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
      const std::size_t status = ZSTD_decompressStream(state.get(), &out, &in);
      return std::pair(ZSTD_isError(status) != 0 ? 0 : out.pos, status == 0);
    });
  }
  if (method != "zlib" && method != "gzip")
    throw BadField(cat("its compression, ", in_quotes(method), ", is not one of Tiled's"));
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();  // accepts a zlib or a gzip header
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  return expand(most, [&](std::vector<char>& buffer) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = static_cast<uInt>(buffer.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    return std::pair(status == Z_OK || status == Z_STREAM_END ? buffer.size() - stream.avail_out : 0,
                     status == Z_STREAM_END);
  });
}

}  // namespace

std::vector<std::uint32_t> decode_tiles(const Json& data, const Json& layer, Index count) {
  std::vector<std::uint32_t> ids;
  const auto add = [&](Index id) {
    if (id < 0 || id > UINT32_MAX) throw BadField(cat("entry ", ids.size() + 1, " of its data is not a tile id"));
    ids.push_back(static_cast<std::uint32_t>(id));
  };
  if (!data.is_string()) {
    for (const Json& id : data) add(id.is_number_integer() ? id.get<Index>() : -1);
  } else if (const auto& text = data.get_ref<const std::string&>(); text_in(layer, "encoding") == "base64") {
    const std::string bytes = decompress(bytes_of_base64(text), text_in(layer, "compression"), 4 * count);
    if (bytes.size() % 4 != 0) throw BadField("its data ends in the middle of a tile");
    ids.resize(bytes.size() / 4);
    if (!ids.empty()) std::memcpy(ids.data(), bytes.data(), bytes.size());
  } else {
    const auto separates = [](char c) { return c == ',' || c == '\n' || is_blank(c); };
    for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), separates)) != text.end();) {
      const auto end = std::find_if(at, text.end(), separates);
      add(to_integer({at, end}).value_or(-1));
      at = end;
    }
  }
  if (std::ssize(ids) != count)
    throw BadField(cat("its data has ", counted(std::ssize(ids), "tile"), ", and its width and height need ", count));
  return ids;
}

}  // namespace gridreach::detail
