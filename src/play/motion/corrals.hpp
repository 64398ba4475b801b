// PI-corral pruning, for a room with no holes and no ice in which every block must end on a site.
//
// A *corral* is a set of blocks, and of empty nodes that they cut off from the player. Suppose that it has a block off
// its site, or an empty site, so that one of its blocks must move. Suppose too that each push that could be the first
// of these goes into the corral, and that the player can make it now. In any solution, that first push can be moved to
// the front: the pushes before it do not touch the corral, and the player can step back out. So it is enough to try
// those pushes, and the fewest pushes are still found. If there is none, the state is lost.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "play/motion/room_floor.hpp"

namespace gridreach::detail {

class Corrals {
 public:
  /// Both lists are by node of the room: is it a site, and does a block there lose? All must outlive this.
  Corrals(const RoomFloor& floor, std::span<const std::uint8_t> is_site, std::span<const std::uint8_t> is_dead)
      : floor_(floor), is_site_(is_site), is_dead_(is_dead), corral_of_(floor.size()) {}

  /// Replaces the pushes with those into the corral that has the fewest, if there is one. The floor must be flooded.
  void prune(std::vector<RoomFloor::Push>& pushes);

 private:
  using Node = RoomFloor::Node;

  bool grow_from(Node seed);
  bool add_pushes_of(Node block);
  void add(Node node);

  const RoomFloor& floor_;
  std::span<const std::uint8_t> is_site_, is_dead_;
  std::vector<std::uint64_t> corral_of_;  // by node: the latest corral that it was in
  std::uint64_t corral_ = 0;
  std::vector<Node> members_;
  std::vector<RoomFloor::Push> inward_;
};

}  // namespace gridreach::detail
