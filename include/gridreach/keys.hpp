// What can be reached by picking up keys and opening their doors?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridreach/answer.hpp"

namespace gridreach {

struct KeysOptions {
  std::optional<Sources> sources{};  ///< unless given, the map's starts, or the edge if it has none
  int connectivity = 4;              ///< 4 or 8
  int threads = 0;                   ///< 0 chooses by the size of the map and of the machine
  KeyNames have{};                   ///< keys held at the start
  KeyNames spend{};                  ///< more keys that are used up, besides the map's; see Keys::upper_bound()
  bool sphere = true;                ///< false leaves sphere() empty, which saves time and memory
  std::optional<Wrap> wrap{};        ///< only Wrap::none
};

/// What one round newly reaches. Sphere 0 needs only the starting keys, and sphere k + 1 may also use the keys found in
/// spheres 0 to k.
struct Sphere {
  Index cells = 0;
  std::vector<std::string> keys;  ///< sorted
  Index items = 0;
};

/// A door that was reached but never opened.
struct LockedDoor {
  enum class Reason : std::uint8_t {
    missing,  ///< none of its keys is on the map
    sealed,   ///< its keys are out of reach even with every door open
    behind,   ///< its keys lie behind locked doors
  };
  Pos at;                         ///< the door's first cell
  std::vector<std::string> keys;  ///< the names that would open it
  Reason reason = Reason::missing;
  std::vector<Pos> behind;           ///< the doors, in order, on a path to a key that passes the fewest locked doors
  std::vector<std::string> needs{};  ///< the door's `needs` that were never met; `reason` then refers to the first
};

class Keys : public Answer {
 public:
  /// The number of items picked up, and the number in the level, including any that lie off the map.
  [[nodiscard]] Index items() const { return items_; }
  [[nodiscard]] Index items_total() const { return items_total_; }
  /// Cells reached.
  [[nodiscard]] Index cells() const { return cells_; }
  /// Names picked up, sorted.
  [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }
  [[nodiscard]] const std::vector<Sphere>& spheres() const { return spheres_; }
  /// In scan order.
  [[nodiscard]] const std::vector<LockedDoor>& locked() const { return locked_; }
  /// Each cell's sphere; -1 where not reached.
  [[nodiscard]] const Grid& sphere() const { return sphere_; }
  /// True if a single playthrough may reach less than this answer says. That can happen if keys are spent, if moves are
  /// one-way, or if `unless`, `takes` or switches matter. The flood fill ignores `unless` and `takes`, and treats a
  /// switch as giving its names permanently.
  [[nodiscard]] bool upper_bound() const { return upper_bound_; }

 private:
  friend Keys keys(const Map& map, const KeysOptions& options);
  using Answer::Answer;
  Index items_ = 0, items_total_ = 0;
  Index cells_ = 0;
  std::vector<std::string> keys_;
  std::vector<Sphere> spheres_;
  std::vector<LockedDoor> locked_;
  Grid sphere_;
  bool upper_bound_ = false;
};

/// Flood-fills from the sources with every key found so far. Throws InputError if a source is closed or off the map.
/// The time is nearly linear in the cells and marks, however long the chain of key dependencies is.
Keys keys(const Map& map, const KeysOptions& options = {});

}  // namespace gridreach
