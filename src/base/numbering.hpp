// Assigns consecutive ids, from 0, to distinct strings of equal length. It is an open-addressing hash table that stores
// the strings in a few large blocks, so that millions of entries use little memory and are quick to free.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridreach/map.hpp"

namespace gridreach::detail {

class Numbering {
 public:
  /// Returns the string's id, and whether it is new.
  std::pair<Index, bool> add(std::string_view bytes);
  /// Returns the string's id, or -1 if it was never added.
  [[nodiscard]] Index find(std::string_view bytes) const;
  [[nodiscard]] Index size() const { return size_; }
  /// The view is valid until the next add().
  std::string_view operator[](Index number) const {
    return std::string_view(blocks_[number / block_entries]).substr(number % block_entries * length_, length_);
  }

 private:
  static constexpr Index block_entries = 4096;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  // from 1; 0 if the slot is empty
  };
  /// Returns the slot that holds the string, or the empty slot where it would be inserted.
  [[nodiscard]] std::size_t slot_for(std::string_view bytes, std::uint32_t hash) const;
  void grow();

  std::vector<Slot> slots_;
  std::vector<std::string> blocks_;
  std::size_t length_ = 0;
  Index size_ = 0;
};

}  // namespace gridreach::detail
