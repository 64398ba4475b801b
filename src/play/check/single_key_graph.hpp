// Models a level with one spent name and two-way moves as a vertex-weighted graph: rooms give keys, and each door takes
// one. The player's progress is a connected set of rooms and doors (the held set), and the number of keys in hand is
// the sum of its weights.
#pragma once

#include <optional>
#include <vector>

#include "play/budget.hpp"
#include "play/check/plan.hpp"

namespace gridreach::detail {

struct SingleKeyGraph {
  using KeyVertex = std::uint32_t;
  /// By vertex: 1 if it is in the set.
  using VertexSet = std::vector<std::uint8_t>;

  /// Builds the graph from a settled state in which the level has those traits. Returns nullopt if the level still does
  /// not fit: a key can be picked up from two rooms; a shut door has disconnected cells, overlaps another, or is on a
  /// goal that ends the game; or there are too many vertices.
  static std::optional<SingleKeyGraph> of(const LevelGraph& level, const PlayState& from);

  [[nodiscard]] Index size() const { return std::ssize(weight); }
  [[nodiscard]] bool is_door(KeyVertex vertex) const { return door[vertex] >= 0; }
  /// Adds a door and its adjacent rooms to `held`. Returns the change in the number of keys in hand.
  Index open(KeyVertex vertex, VertexSet& held) const;
  /// The shut doors adjacent to the held set.
  [[nodiscard]] std::vector<KeyVertex> frontier(const VertexSet& held) const;
  [[nodiscard]] VertexSet at_start() const;
  [[nodiscard]] Plan to_plan(const std::vector<KeyVertex>& doors) const;

  /// Returns a plan that meets the objective, if there is one. Throws OutOfBudget.
  [[nodiscard]] std::optional<Plan> find_win(Budget& budget) const;

  // Vertex 0 is the player's room.
  Index name = -1;
  std::vector<Index> weight;  ///< the keys on the vertex, minus 1 for a door; for vertex 0, the keys in hand
  std::vector<Index> door;    ///< the map's door, or -1
  Groups<KeyVertex> neighbours;
  /// The objective is met when the held set contains at least one vertex of each target.
  std::vector<std::vector<KeyVertex>> targets;
};

}  // namespace gridreach::detail
