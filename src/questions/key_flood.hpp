// Floods the region graph, treating every key as kept. A door that is met too early waits for its key, so no node or
// arc is visited twice.
#pragma once

#include <span>
#include <vector>

#include "gridreach/keys.hpp"
#include "questions/locks.hpp"
#include "questions/play/rules.hpp"

namespace gridreach::detail {

class KeyFlood {
 public:
  KeyFlood(const Locks& locks, std::span<const Node> sources);

  [[nodiscard]] const std::vector<Sphere>& spheres() const { return spheres_; }
  /// -1 if not reached.
  [[nodiscard]] Index sphere_of(Node node) const { return sphere_of_[node]; }
  /// The doors that were met and never opened, in scan order, each with the reason.
  [[nodiscard]] std::vector<LockedDoor> locked_doors() const;

  /// In words, each goal or thing to collect that the flood did not get to.
  [[nodiscard]] std::vector<std::string> missed(const Rules& rules) const;

 private:
  struct WaysBeyond;
  void meet(Node node);
  void use(Index name);
  void flood_sphere();
  [[nodiscard]] WaysBeyond ways_beyond() const;

  const Locks& locks_;
  std::vector<Sphere> spheres_;
  std::vector<Index> sphere_of_;
  std::vector<Index> shut_doors_;  // by node
  std::vector<bool> met_;          // by node
  std::vector<bool> opened_;       // by door
  std::vector<bool> found_;        // by name
  std::vector<bool> taken_;        // by item
  std::vector<Node> pending_;
};

/// "the door at 3,5", with its label if it has one.
std::string describe_door(const Map& map, Index door, Pos at);
/// "the door at 3,5 needs a, which is sealed off"
std::string why_locked(const Map& map, const LockedDoor& door);

}  // namespace gridreach::detail
