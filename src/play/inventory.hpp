// The game state, packed so that millions of states can be hashed and compared.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "gridreach/map.hpp"

namespace gridreach::detail {

/// The whole game state except the player's position. Rules defines what its flags and things mean. Only inventories of
/// the same Rules may be compared.
class Inventory {
 public:
  Inventory() = default;
  /// Makes an empty inventory.
  Inventory(Index names, Index flags, Index things)
      : first_flag_word_(static_cast<std::uint32_t>(names)),
        first_thing_word_(static_cast<std::uint32_t>(names + words_for_bits(flags))),
        words_(first_thing_word_ + (things > 0 ? words_for_bits(things) + 1 : 0), 0) {}

  /// The number of keys of this name that the player owns.
  [[nodiscard]] Index count(Index name) const { return words_[name]; }
  void set_count(Index name, Index count) { words_[name] = static_cast<char32_t>(count); }
  /// From now on the player also holds `by_name[name]` keys, which plates give. They are not owned, and not packed.
  void borrow_from(const Index* by_name) { borrowed_ = by_name; }
  [[nodiscard]] bool borrows() const { return borrowed_ != nullptr; }
  [[nodiscard]] auto borrowed() const {
    return [this](Index name) -> Index { return borrows() ? borrowed_[name] : 0; };
  }
  /// All that is held, as a function of the name, which is the form that a Condition takes.
  [[nodiscard]] auto counts() const {
    return [this](Index name) -> Index { return words_[name] + borrowed()(name); };
  }

  /// A flag records something that cannot be undone, such as opening a door with a spent key.
  [[nodiscard]] bool has_flag(Index flag) const { return test(first_flag_word_, flag); }
  void set_flag(Index flag) { set(first_flag_word_, flag); }

  /// Things are the pickups that the objective requires. Collecting one is only recorded, and affects no move.
  [[nodiscard]] bool has_collected(Index thing) const { return test(first_thing_word_, thing); }
  void collect(Index thing) {
    if (!has_collected(thing)) ++words_.back();
    set(first_thing_word_, thing);
  }
  [[nodiscard]] Index count_collected() const { return words_.size() > first_thing_word_ ? words_.back() : 0; }
  [[nodiscard]] bool has_collected_all_that(const Inventory& other) const {
    for (std::size_t i = first_thing_word_; i + 1 < words_.size(); ++i) {
      if ((other.words_[i] & ~words_[i]) != 0) return false;
    }
    return true;
  }

  /// Byte strings for use as keys of a Numbering: the whole inventory, only its keys and flags, and only its things.
  [[nodiscard]] std::string_view packed() const { return {reinterpret_cast<const char*>(words_.data()), bytes()}; }
  [[nodiscard]] std::string_view packed_keys() const {
    return packed().substr(0, first_thing_word_ * sizeof(char32_t));
  }
  [[nodiscard]] std::string_view packed_things() const { return packed().substr(packed_keys().size()); }
  /// Loads the result of packed() or packed_keys().
  void unpack(std::string_view bytes) { std::memcpy(words_.data(), bytes.data(), bytes.size()); }

  [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(char32_t); }
  bool operator==(const Inventory& other) const { return words_ == other.words_; }
  bool operator<(const Inventory& other) const { return words_ < other.words_; }

 private:
  static Index words_for_bits(Index bits) { return (bits + 31) / 32; }
  [[nodiscard]] bool test(Index first_word, Index bit) const {
    return ((words_[first_word + (bit >> 5)] >> (bit & 31)) & 1) != 0;
  }
  void set(Index first_word, Index bit) { words_[first_word + (bit >> 5)] |= 1U << (bit & 31); }

  const Index* borrowed_ = nullptr;
  std::uint32_t first_flag_word_ = 0, first_thing_word_ = 0;
  // The key counts, the flag bits, the thing bits, and the number of things collected. This is a string because the
  // small-string optimisation stores a few words without allocating.
  std::u32string words_;
};

/// A node of the graph that is searched.
using Place = Index;

struct PlayState {
  Inventory held;
  Place place = 0;
};

}  // namespace gridreach::detail
