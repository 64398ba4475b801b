// Numbers the situations that a search has seen, from 0, and stores them packed.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "base/numbering.hpp"
#include "play/motion/game.hpp"

namespace gridreach::detail {

/// Appends and reads numbers in as few bytes as the largest needs.
class Packing {
 public:
  explicit constexpr Packing(Index largest) : width_(largest < 1 << 8 ? 1 : (largest < 1 << 16 ? 2 : 4)) {}

  void append(std::string& bytes, std::int32_t number) const {
    for (int byte = 0; byte < width_; ++byte) bytes.push_back(static_cast<char>(number >> (8 * byte)));
  }
  std::int32_t take(std::string_view& bytes) const {
    std::uint32_t number = 0;
    for (int byte = 0; byte < width_; ++byte)
      number |= std::uint32_t{static_cast<std::uint8_t>(bytes[byte])} << (8 * byte);
    bytes.remove_prefix(width_);
    return static_cast<std::int32_t>(number);
  }

 private:
  int width_;
};

class SituationNumbers {
 public:
  /// Without `with_things`, situations that differ only in what has been collected are the same.
  SituationNumbers(const Game& game, bool with_things)
      : with_things_(with_things), packing_(2 * Index{game.arena().size()} + 1) {}

  /// Returns the number, and whether it is new. Situations with different tags are different.
  std::pair<Index, bool> add(const Situation& situation, std::int32_t tag = 0) {
    const auto [inventory, is_new] =
        inventories_.add(with_things_ ? situation.held.packed() : situation.held.packed_keys());
    key_.clear();
    whole.append(key_, static_cast<std::int32_t>(inventory));
    whole.append(key_, tag);
    packing_.append(key_, 2 * (situation.at + 1) + (situation.has_walked ? 1 : 0));
    for (const BlockPlace block : situation.blocks) packing_.append(key_, block.code());
    latest_bytes_ = key_.size() + (is_new ? situation.held.bytes() : 0);
    return situations_.add(key_);
  }
  /// The memory that the latest new situation took.
  [[nodiscard]] std::size_t latest_bytes() const { return latest_bytes_; }
  [[nodiscard]] Index size() const { return situations_.size(); }

  /// Loads a stored situation into one of the same game, and returns its tag. What was not stored stays unchanged.
  std::int32_t unpack(Index number, Situation& situation) const {
    std::string_view bytes = situations_[number];
    situation.held.unpack(inventories_[whole.take(bytes)]);
    const std::int32_t tag = whole.take(bytes), player = packing_.take(bytes);
    situation.at = player / 2 - 1;
    situation.has_walked = player % 2 == 1;
    for (BlockPlace& block : situation.blocks) block = BlockPlace::of_code(packing_.take(bytes));
    return tag;
  }

 private:
  static constexpr Packing whole{INT32_MAX};

  bool with_things_;
  Packing packing_;
  Numbering inventories_, situations_;
  std::string key_;
  std::size_t latest_bytes_ = 0;
};

}  // namespace gridreach::detail
