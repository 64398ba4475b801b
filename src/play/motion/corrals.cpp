#include "play/motion/corrals.hpp"

#include <algorithm>
#include <utility>

namespace gridreach::detail {

void Corrals::prune(std::vector<RoomFloor::Push>& pushes) {
  const std::uint64_t before = corral_;
  for (Node seed = 0; seed < floor_.size() && !pushes.empty(); ++seed) {
    if (floor_.is_reached(seed) || floor_.has_block(seed) || corral_of_[seed] > before) continue;
    if (grow_from(seed) && inward_.size() < pushes.size()) pushes = inward_;
  }
}

void Corrals::add(Node node) {
  if (std::exchange(corral_of_[node], corral_) != corral_) members_.push_back(node);
}

// Grows the corral until each first push is one that the player can make now. Returns false if one of those leads out
// of it, or if nothing in it has to move.
bool Corrals::grow_from(Node seed) {
  ++corral_;
  members_.clear();
  inward_.clear();
  add(seed);
  bool is_unfinished = false;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Node node = members_[i];
    is_unfinished |= floor_.has_block(node) != (node < floor_.first_outside() && is_site_[node] != 0);
    if (!floor_.has_block(node)) {
      for (const Node next : floor_.neighbours(node)) add(next);
    } else if (!add_pushes_of(node)) {
      return false;
    }
  }
  return is_unfinished;
}

bool Corrals::add_pushes_of(Node block) {
  for (RoomFloor::Push push{block, 0}; push.side < 4; ++push.side) {
    const Node from = floor_.pusher_of(push), to = floor_.target_of(push);
    if (from < 0 || is_dead_[to] != 0 || (floor_.has_block(to) && corral_of_[to] == corral_)) continue;
    if (!floor_.is_reached(from)) {
      add(from);
    } else if (floor_.is_reached(to)) {
      return false;
    } else {
      add(to);
      if (!floor_.has_block(to)) inward_.push_back(push);
    }
  }
  return true;
}

}  // namespace gridreach::detail
