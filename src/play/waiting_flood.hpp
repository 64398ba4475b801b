// An incremental flood fill. It waits at each place that it cannot enter until try_again() is called for that place. It
// visits each arc at most once, no matter how often doors open.
#pragma once

#include <cstdint>
#include <vector>

#include "base/groups.hpp"
#include "play/inventory.hpp"

namespace gridreach::detail {

class WaitingFlood {
 public:
  /// The arcs must outlive it.
  explicit WaitingFlood(const Groups<Place>& arcs) : arcs_(&arcs), status_(arcs.size(), Status::unmet) {}

  void meet(Place place) { queue_if(Status::unmet, place); }
  void try_again(Place place) { queue_if(Status::waiting, place); }
  /// Continues into the places that `admits` accepts, and calls `visit` for each. `visit` may call meet() and
  /// try_again().
  template <class Admits, class Visit>
  void run(const Admits& admits, const Visit& visit) {
    while (!queue_.empty()) {
      const Place place = queue_.back();
      queue_.pop_back();
      status_[place] = admits(place) ? Status::reached : Status::waiting;
      if (status_[place] == Status::waiting) continue;
      note_work(4);
      visit(place);
      for (const Place next : (*arcs_)[place]) meet(next);
    }
  }

  [[nodiscard]] bool is_idle() const { return queue_.empty(); }
  [[nodiscard]] bool has_reached(Place place) const { return status_[place] == Status::reached; }
  [[nodiscard]] bool has_met(Place place) const { return status_[place] != Status::unmet; }

 private:
  enum class Status : std::uint8_t { unmet, queued, waiting, reached };
  void queue_if(Status status, Place place) {
    if (status_[place] != status) return;
    status_[place] = Status::queued;
    queue_.push_back(place);
  }

  const Groups<Place>* arcs_;
  std::vector<Status> status_;
  std::vector<Place> queue_;
};

}  // namespace gridreach::detail
