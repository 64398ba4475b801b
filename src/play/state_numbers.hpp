// Numbers the states that a search has seen, from 0. Each inventory is stored once, even if it occurs at many places.
#pragma once

#include <array>
#include <cstring>

#include "base/numbering.hpp"
#include "play/inventory.hpp"

namespace gridreach::detail {

class StateNumbers {
 public:
  /// Returns the state's number, and whether it is new. `held` is a packed inventory; all calls must use the same
  /// packing.
  std::pair<Index, bool> add(std::string_view held, Place place) {
    return states_.add(bytes_of(pair_of(inventories_.add(held).first, place)));
  }
  /// -1 if the state has not been added.
  [[nodiscard]] Index find(std::string_view held, Place place) const {
    const Index inventory = inventories_.find(held);
    return inventory < 0 ? -1 : states_.find(bytes_of(pair_of(inventory, place)));
  }
  [[nodiscard]] Index size() const { return states_.size(); }

  /// The view is valid until the next add().
  [[nodiscard]] std::string_view held(Index state) const { return inventories_[stored(state)[0]]; }
  /// Inventories are numbered from 0 too.
  [[nodiscard]] Index inventory(Index state) const { return stored(state)[0]; }
  [[nodiscard]] Place place(Index state) const { return stored(state)[1]; }
  /// Loads a stored state into `state`. The parts of its inventory that were not packed stay unchanged.
  void unpack(Index number, PlayState& state) const {
    state.held.unpack(held(number));
    state.place = place(number);
  }

 private:
  using Pair = std::array<std::uint32_t, 2>;
  static Pair pair_of(Index inventory, Place place) {
    return {static_cast<std::uint32_t>(inventory), static_cast<std::uint32_t>(place)};
  }
  static std::string_view bytes_of(const Pair& pair) {
    return {reinterpret_cast<const char*>(pair.data()), sizeof pair};
  }
  [[nodiscard]] Pair stored(Index state) const {
    Pair pair{};
    std::memcpy(pair.data(), states_[state].data(), sizeof pair);
    return pair;
  }

  Numbering inventories_, states_;
};

}  // namespace gridreach::detail
