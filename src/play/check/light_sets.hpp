// Finds a *light set* in a graph of rooms and doors: a set of vertices whose total weight is within a limit in each of
// a few dimensions (measures). The set contains a root, and each of its vertices is reachable from the root within the
// set. If it contains a vertex, it contains every room that the vertex leads to. Doors are optional.
//
// Once a few vertices are decided, the rest splits into independent connected components. The search computes the
// Pareto front of the weights of each component separately, and memoises it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/groups.hpp"
#include "play/budget.hpp"

namespace gridreach::detail {

using Weights = std::array<std::int32_t, 8>;

struct RoomGraph {
  Groups<> next, previous;
  std::vector<bool> is_door;
  std::vector<Weights> weight;
  /// For a measure in which no weight is positive, a sum below this value may be clamped to it.
  Weights low_enough{};
  [[nodiscard]] Index size() const { return std::ssize(weight); }
};

class LightSets {
 public:
  /// Both must outlive this.
  LightSets(const RoomGraph& graph, Budget& budget);

  /// Returns a light set, as a flag for each vertex, that has vertex 0 as its root and contains none of `avoided`.
  /// Throws OutOfBudget.
  std::optional<std::vector<bool>> find(std::span<const Index> avoided, Weights limit);

 private:
  enum class Status : std::uint8_t { undecided, in, out };
  enum class Choice : std::uint8_t { leave_shut, open };
  using Vertices = std::vector<Index>;
  /// Weights of which none dominates another (is less than or equal to it in every measure).
  using ParetoFront = std::vector<Weights>;

  void undo(std::size_t length);
  void leave_out(Index vertex);
  Weights take_in(Index vertex);
  Weights decide_door(Index door, Choice choice);
  [[nodiscard]] bool on_frontier(Index vertex) const;
  std::vector<Vertices> split_into_parts(const Vertices& vertices);
  [[nodiscard]] std::string key_of(const Vertices& part) const;

  [[nodiscard]] ParetoFront sums(const ParetoFront& one, const ParetoFront& other) const;
  ParetoFront front_of(const Vertices& vertices);
  const ParetoFront& front_of_part(const Vertices& part);
  ParetoFront front_if(const Vertices& part, Choice choice);
  void decide_within(const Vertices& vertices, Weights limit);

  const RoomGraph& graph_;
  Budget& budget_;
  std::vector<Status> status_;
  Vertices trail_;            // the decided vertices, in order
  std::vector<Index> visit_;  // by vertex: the last call of split_into_parts() that visited it
  Index rounds_ = 0;
  std::unordered_map<std::string, ParetoFront> memo_;
};

}  // namespace gridreach::detail
