// Each form is a list of records, read here as 16-bit words, low word first.
//
//   Godot 3's tile_data                  x, y, the id with three flips in its top bits (two words), and since 3.0 the
//                                        place in an autotile or atlas (two words)
//   Godot 4's layer_N/tile_data          x, y, source, atlas x, atlas y, and the alternative with three flips
//   TileMapLayer's tile_map_data         one word for the version, and then the same records, as bytes
#include "formats/godot/tile_data.hpp"

#include <map>
#include <span>

#include "base/words.hpp"
#include "formats/text/base64.hpp"
#include "formats/text/numerals.hpp"

namespace gridreach::detail {
namespace {

using CellWords = std::vector<std::uint16_t>;

Index whole_number_in(const Variant& item, Index least, Index most) {
  const std::optional<Index> number = item.kind == Variant::Kind::word ? to_integer(item.text) : std::nullopt;
  if (!number || *number < least || *number > most)
    throw InputError(cat("its tile data holds ", in_quotes(item.text), ", which is damaged"));
  return *number;
}

CellWords words_of_integers(const Variant& array) {
  CellWords words;
  for (const Variant& item : array.items) {
    const auto number = static_cast<std::uint32_t>(whole_number_in(item, INT32_MIN, UINT32_MAX));
    words.insert(words.end(), {static_cast<std::uint16_t>(number), static_cast<std::uint16_t>(number >> 16)});
  }
  return words;
}

CellWords words_of_bytes(const Variant& array) {
  std::string bytes;
  if (array.items.size() == 1 && array.items[0].kind == Variant::Kind::text) {
    if (decode_base64(array.items[0].text, bytes) != std::string_view::npos)
      throw InputError("its tile data is not base64, and so is damaged");
  } else {
    for (const Variant& item : array.items) bytes += static_cast<char>(whole_number_in(item, 0, UINT8_MAX));
  }
  if (bytes.size() % 2 != 0) throw InputError("its tile data ends in the middle of a cell");
  CellWords words;
  for (std::size_t i = 0; i < bytes.size(); i += 2)
    words.push_back(
        static_cast<std::uint16_t>(static_cast<std::uint8_t>(bytes[i]) | static_cast<std::uint8_t>(bytes[i + 1]) << 8));
  return words;
}

template <class TileOf>
std::vector<GodotCell> cells_in(std::span<const std::uint16_t> words, std::size_t record, const TileOf& tile_of) {
  if (words.size() % record != 0) throw InputError("its tile data ends in the middle of a cell");
  std::vector<GodotCell> cells;
  for (; !words.empty(); words = words.subspan(record)) {
    const Pos at{static_cast<std::int16_t>(words[1]), static_cast<std::int16_t>(words[0])};
    if (const std::optional<GodotTile> tile = tile_of(words.first(record))) cells.push_back({at, *tile});
  }
  return cells;
}

std::optional<GodotTile> tile_of_godot_3(std::span<const std::uint16_t> record) {
  const std::int32_t id = record[2] | (record[3] & 0x1FFF) << 16;
  if (id == (1 << 29) - 1) return std::nullopt;
  const bool has_atlas = record.size() > 4;
  return GodotTile{id,
                   has_atlas ? record[4] : std::uint16_t{0},
                   has_atlas ? record[5] : std::uint16_t{0},
                   0,
                   (record[3] & 0x8000) != 0,
                   (record[3] & 0x2000) != 0,
                   (record[3] & 0x4000) != 0};
}

std::optional<GodotTile> tile_of_godot_4(std::span<const std::uint16_t> record) {
  if (record[2] == UINT16_MAX || record[5] == UINT16_MAX) return std::nullopt;
  return GodotTile{record[2],
                   record[3],
                   record[4],
                   static_cast<std::uint16_t>(record[5] & 0x0FFF),
                   (record[5] & 0x4000) != 0,
                   (record[5] & 0x1000) != 0,
                   (record[5] & 0x2000) != 0};
}

std::vector<GodotCell> cells_of_layer_node(const Variant& data) {
  const CellWords words = words_of_bytes(data);
  if (words.empty()) return {};
  if (words[0] != 0)
    throw InputError(cat("its tile data has version ", words[0], ", which is newer than those that are read"));
  return cells_in(std::span(words).subspan(1), 6, tile_of_godot_4);
}

}  // namespace

std::vector<GodotCellLayer> read_cell_layers(const GodotNode& node) {
  if (node.type == "TileMapLayer") return {{"", cells_of_layer_node(node["tile_map_data"])}};
  if (node.properties.contains("tile_data"))
    return {
        {"", cells_in(words_of_integers(node["tile_data"]), node["format"].number() == 0 ? 4 : 6, tile_of_godot_3)}};
  std::map<Index, GodotCellLayer> by_number;
  for (const auto& [name, value] : node.properties) {
    const std::size_t slash = name.find('/');
    const std::optional<Index> number =
        name.starts_with("layer_") && slash != std::string::npos ? to_integer(name.substr(6, slash - 6)) : std::nullopt;
    if (!number) continue;
    if (name.substr(slash) == "/name") by_number[*number].name = value->text;
    if (name.substr(slash) != "/tile_data") continue;
    if (node["format"].number(2) != 2)
      throw InputError("its tile data is in a format that is not read; save the scene again in Godot 4");
    by_number[*number].cells = cells_in(words_of_integers(*value), 6, tile_of_godot_4);
  }
  std::vector<GodotCellLayer> layers;
  for (auto& [number, layer] : by_number) {
    if (layer.name.empty() && by_number.size() > 1) layer.name = cat("layer_", number);
    layers.push_back(std::move(layer));
  }
  return layers;
}

}  // namespace gridreach::detail
