// A player can get stuck if and only if some connected set that misses a target has no more keys than doors: opening
// only that set's doors ends with no key in hand, at its last door or before. So this finds the set of least weight.
// Once a few vertices are decided the rest falls into parts that do not touch. Each is minimised alone, and remembered.
#include <algorithm>
#include <unordered_map>

#include "questions/play/economy.hpp"

namespace gridreach::detail {
namespace {

using Vertex = Economy::Vertex;

class LeastSet {
 public:
  LeastSet(const Economy& economy, Budget& budget)
      : economy_(economy), budget_(budget), status_(economy.size(), kUndecided), visit_(economy.size()) {}

  // By vertex, the set of least weight that holds none of `target`, if that weight is 0 or less.
  std::optional<Economy::Holding> avoiding(const std::vector<Vertex>& target) {
    if (std::ranges::count(target, 0) > 0) return std::nullopt;
    undo(0);
    for (const Vertex vertex : target) leave_out(vertex);
    decide(0, kIn);
    std::vector<Vertex> all(economy_.size());
    for (Vertex vertex = 0; vertex < economy_.size(); ++vertex) all[vertex] = vertex;
    if (economy_.weight[0] + least_of_parts(all, false) > 0) return std::nullopt;
    least_of_parts(all, true);
    Economy::Holding set(economy_.size());
    for (const Vertex vertex : all) set[vertex] = status_[vertex] == kIn ? 1 : 0;
    return set;
  }

 private:
  enum Status : std::uint8_t { kUndecided, kIn, kOut };

  void decide(Vertex vertex, Status status) {
    if (status_[vertex] != kUndecided) return;
    status_[vertex] = status;
    trail_.push_back(vertex);
  }
  void undo(std::size_t length) {
    for (; trail_.size() > length; trail_.pop_back()) status_[trail_.back()] = kUndecided;
  }
  // Any door beside a room would let the player into it.
  void leave_out(Vertex vertex) {
    decide(vertex, kOut);
    if (economy_.is_door(vertex)) return;
    for (const Vertex door : economy_.beside[vertex]) decide(door, kOut);
  }
  [[nodiscard]] bool on_frontier(Vertex vertex) const {
    return std::ranges::any_of(economy_.beside[vertex], [&](Vertex next) { return status_[next] == kIn; });
  }
  [[nodiscard]] std::vector<Vertex> new_rooms(Vertex door) const {
    std::vector<Vertex> rooms;
    for (const Vertex room : economy_.beside[door]) {
      if (!economy_.is_door(room) && status_[room] == kUndecided) rooms.push_back(room);
    }
    return rooms;
  }

  // With `commit`, the best choices are made and left in place.
  Index least_of_parts(const std::vector<Vertex>& vertices, bool commit) {
    std::vector<std::vector<Vertex>> parts;
    const Index round = ++rounds_;
    for (const Vertex seed : vertices) {
      if (status_[seed] != kUndecided || visit_[seed] == round || !on_frontier(seed)) continue;
      std::vector<Vertex>& part = parts.emplace_back(1, seed);
      visit_[seed] = round;
      for (std::size_t i = 0; i < part.size(); ++i) {
        for (const Vertex next : economy_.beside[part[i]]) {
          if (status_[next] == kUndecided && std::exchange(visit_[next], round) != round) part.push_back(next);
        }
      }
    }
    Index total = 0;
    for (const std::vector<Vertex>& part : parts) total += least(part, commit);
    return total;
  }

  // The part's first vertex is a door on the frontier.
  Index branch(const std::vector<Vertex>& part, bool opens, bool commit) {
    const std::size_t length = trail_.size();
    const std::vector<Vertex> rooms = new_rooms(part[0]);
    Index total = 0;
    if (opens) {
      decide(part[0], kIn);
      total = economy_.weight[part[0]];
      for (const Vertex room : rooms) {
        decide(room, kIn);
        total += economy_.weight[room];
      }
    } else {
      // If its one new room were got some other way, this door would cost nothing to add; the other branch covers that.
      leave_out(rooms.size() == 1 && economy_.weight[part[0]] <= 0 ? rooms[0] : part[0]);
    }
    total += least_of_parts(part, commit);
    if (!commit) undo(length);
    return total;
  }

  Index least(const std::vector<Vertex>& part, bool commit) {
    std::string key((economy_.size() + 3) / 4, 0);
    for (const Vertex vertex : part)
      key[vertex / 4] |= static_cast<char>((on_frontier(vertex) ? 3 : 1) << (vertex % 4 * 2));
    auto known = known_.find(key);
    if (known == known_.end()) {
      budget_.spend(key.size());
      const Index weight = std::min(branch(part, true, false), branch(part, false, false));
      known = known_.emplace(std::move(key), weight).first;
    }
    const Index weight = known->second;
    if (commit) branch(part, branch(part, false, false) != weight, true);
    return weight;
  }

  const Economy& economy_;
  Budget& budget_;
  std::vector<Status> status_;
  std::vector<Vertex> trail_;
  std::vector<Index> visit_;
  Index rounds_ = 0;
  std::unordered_map<std::string, Index> known_;
};

// The set's doors, the least rewarding first, until the keys run out.
std::vector<Vertex> squander(const Economy& economy, const Economy::Holding& set) {
  std::vector<Vertex> doors;
  Economy::Holding holding = economy.at_start();
  for (Index keys = economy.weight[0]; keys > 0;) {
    std::vector<Vertex> choices = economy.frontier(holding);
    std::erase_if(choices, [&](Vertex door) { return set[door] == 0; });
    const Vertex worst = std::ranges::min(choices, {}, [&](Vertex door) {
      Economy::Holding after = holding;
      return economy.open(door, after);
    });
    keys += economy.open(doors.emplace_back(worst), holding);
  }
  return doors;
}

}  // namespace

std::optional<Plan> Economy::find_dead_end(Budget& budget) const {
  LeastSet search(*this, budget);
  for (const std::vector<Vertex>& target : targets) {
    if (const auto set = search.avoiding(target)) return to_plan(squander(*this, *set));
  }
  return std::nullopt;
}

}  // namespace gridreach::detail
