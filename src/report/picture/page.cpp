// One HTML file that needs no network: the viewer's style and script, and the pictures as JSON.
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "page_sources.hpp"
#include "report/json_writer.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

// Compresses in blocks, so that it can be cancelled.
std::vector<Bytef> deflated(const void* bytes, std::size_t count) {
  constexpr std::size_t piece = 1 << 20;
  z_stream stream{};
  if (deflateInit(&stream, 4) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ended(&stream, deflateEnd);
  std::vector<Bytef> packed(deflateBound(&stream, count));
  stream.next_in = static_cast<Bytef*>(const_cast<void*>(bytes));
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  for (int status = Z_OK; status == Z_OK; note_work(piece)) {
    const std::size_t left = count - stream.total_in;
    stream.avail_in = static_cast<uInt>(std::min(left, piece));
    status = deflate(&stream, left <= piece ? Z_FINISH : Z_NO_FLUSH);
  }
  packed.resize(stream.total_out);
  return packed;
}

// Deflated, and then in base64.
std::string pack(const void* bytes, std::size_t count) {
  std::vector<Bytef> packed = deflated(bytes, count);
  const std::size_t size = packed.size();
  packed.push_back(0);
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * size; bit += 6)
    text += digits[((packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8)) & 63];
  return text;
}

// Delta-encodes the values first. Most differences are 0, 1 or -1, so they compress well.
std::string pack_values(std::vector<std::int32_t> values) {
  for (std::size_t i = values.size(); i-- > 1;) {
    values[i] =
        static_cast<std::int32_t>(static_cast<std::uint32_t>(values[i]) - static_cast<std::uint32_t>(values[i - 1]));
  }
  return pack(values.data(), values.size() * sizeof values[0]);
}

void write(JsonWriter& json, const Picture& picture) {
  json.field("title", picture.title);
  json.field("summary", picture.summary);
  json.field("verdict", picture.verdict);
  json.field("size", std::vector{picture.rows, picture.cols, picture.step, picture.height, picture.width});
  json.field("kind", std::array{"none", "reached", "region", "steps", "sphere", "cost",
                                "count"}[static_cast<std::size_t>(picture.kind)]);
  json.field("most", picture.most);
  json.field("valuesAre", picture.values_are);
  json.field("scaleWords", picture.scale_words());
  json.field("noValueIs", picture.no_value_is);
  json.key("scaleBars").objects(picture.scale_bars, [&](const ScaleBar& bar) {
    json.field("cells", bar.cells);
    json.field("words", bar.words);
  });
  json.field("level", picture.level);
  json.field("numbers", picture.numbers);
  json.field("ground", pack(picture.ground.data(), picture.ground.size()));
  json.field("values", pack_values(picture.values));
  json.field("tints", pack(picture.tint_of.data(), picture.tint_of.size()));
  json.key("joins").array([&] {
    for (const Picture::Join& join : picture.joins) {
      json.array([&] {
        json.value(join.joined);
        json.value(to_string(join.gain));  // a browser's numbers would round it
        json.value(join.regions);
      });
    }
  });
  json.key("maps").objects(picture.maps, [&](const MapPart& part) {
    json.field("name", part.name);
    json.field("at", part.at);
    json.field("rows", part.rows);
    json.field("cols", part.cols);
  });
  json.key("thinWalls").array([&] {
    for (const ThinWall& wall : picture.thin_walls) json.value(std::vector{wall.from, wall.to});
  });
  json.key("lines").objects(picture.lines, [&](const LinkLine& line) {
    json.field("path", line.path);
    json.field("inTree", line.in_tree);
  });
  json.key("glyphs").objects(picture.glyphs, [&](const Glyph& glyph) {
    json.field("kind", std::array{"sides", "link", "start", "goal", "item", "key", "door", "switch", "ice", "hole",
                                  "deadly", "target", "plate", "block"}[static_cast<std::size_t>(glyph.kind)]);
    json.field("at", glyph.at);
    json.field("label", glyph.label);
    json.field("colour", Index{glyph.colour});
    json.field("words", glyph.words);
    json.field("isInverse", glyph.is_inverse);
    json.field("sides", std::vector<int>{glyph.enter, glyph.exit});
  });
  json.field("pinsAre", picture.pins_are);
  json.key("pins").objects(picture.pins, [&](const Pin& pin) {
    json.field("at", pin.at);
    json.field("label", pin.label);
    json.field("colour", Index{pin.colour});
    json.field("words", pin.words);
  });
  json.key("plays").objects(picture.plays, [&](const Play& play) {
    json.field("name", play.name);
    json.field("loses", play.loses);
    json.field("path", play.path);
    json.key("flips").array([&] {
      for (const Flip& flip : play.flips) json.value(flip.step);
    });
    json.key("blockMoves").objects(play.block_moves, [&](const BlockMove& move) {
      json.field("step", move.step);
      json.field("from", move.from);
      json.field("to", move.to);
      json.field("kind", word_for(block_move_words, move.kind));
    });
    json.key("events").objects(play.events, [&](const Event& event) {
      json.field("step", event.step);
      json.field("words", event.words);
    });
    json.key("hands").objects(play.hands, [&](const KeysInHand& hand) {
      json.field("from", hand.from_step);
      json.field("keys", hand.words);
    });
  });
}

}  // namespace

Picture describe_for_page(const Result& result) { return describe(result, INT32_MAX, INT32_MAX, 4096 * 4096); }

std::string draw_page(std::vector<Picture> pictures) {
  std::ranges::stable_partition(
      pictures, [](const Picture& picture) { return picture.verdict != "always" && picture.verdict != "winnable"; });
  std::vector<Index> scale(256);
  for (std::size_t i = 0; i < scale.size(); ++i) scale[i] = scale_colour(static_cast<double>(i) / 255);
  JsonWriter json;
  json.object([&] {
    json.field("colours", std::vector<Index>{wall_colour, ink_colour, path_colour, alarm_colour, reached_colour});
    json.key("surfaces").objects(looks, [&](const Look& look) {
      json.field("name", look.name);
      json.field("colour", Index{look.colour});
    });
    json.field("tints", std::vector<Index>(tints.begin(), tints.end()));
    json.field("scale", scale);
    json.key("pictures").objects(pictures, [&](const Picture& picture) { write(json, picture); });
  });
  // User text appears only in this JSON. Every < is escaped, so it cannot end the script element.
  std::string data;
  for (const char c : std::move(json).take()) c == '<' ? data += "\\u003c" : data += c;
  return cat(page_html, viewer_html, "<style>\n", viewer_css, page_css,
             "</style>\n<script type=\"application/json\" id=\"data\">", data, "</script>\n<script>\n", viewer_js,
             page_js, "</script>\n");
}

}  // namespace gridreach::detail
