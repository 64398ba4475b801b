// What is the shortest walk?
#pragma once

#include <optional>
#include <vector>

#include "gridreach/answer.hpp"
#include "gridreach/objective.hpp"

namespace gridreach {

/// What a route minimises. A move is one choice of the player, so a whole slide on ice is one move.
enum class By : std::uint8_t { steps, cost, moves, pushes };

struct RouteOptions {
  Objective objective{};
  Index breaks = 0;                   ///< how many steps may enter a wall; doors and void never break
  std::optional<int> connectivity{};  ///< as in CostOptions
  KeyNames have{};                    ///< keys held at the start; a name given twice is two keys
  KeyNames spend{};                   ///< keys that a door uses up, in addition to those that the map lists
  Index budget = default_budget;
  std::optional<double> time_limit{};  ///< in seconds, for the whole call
  std::optional<By> by{};            ///< unless given, cost on a map that has costs or is georeferenced, and else steps
  std::optional<Corners> corners{};  ///< as in CostOptions; a door counts as closed, unless it is always open
  int threads = 0;                   ///< for routes(); 0 chooses
  std::optional<Wrap> wrap{};
  /// For route(). The walk starts at the best of `sources`, and ends at the best of `targets`. If they are given, they
  /// replace the objective's start and goal.
  std::vector<Pos> sources{}, targets{};
};

namespace detail {
struct RouteAccess;
}

class Route : public Answer {
 public:
  enum class Status : std::uint8_t { found, none, unknown };

  [[nodiscard]] Status status() const { return status_; }
  /// Empty unless the status is `unknown`.
  [[nodiscard]] std::optional<Limit> stopped_by() const { return stopped_by_; }
  /// Empty unless found.
  [[nodiscard]] std::optional<Index> steps() const {
    return path_.empty() ? std::nullopt : std::optional(static_cast<Index>(path_.size()) - 1);
  }
  /// Computed as in the cost() question, with a broken wall as a cell of cost 1. Empty unless found.
  [[nodiscard]] std::optional<double> cost() const { return path_.empty() ? std::nullopt : std::optional(cost_); }
  /// The steps that the player chooses: not those of a slide, or of a forced link. Empty unless found.
  [[nodiscard]] std::optional<Index> moves() const { return path_.empty() ? std::nullopt : std::optional(moves_); }
  /// The steps that push a block. Empty unless found.
  [[nodiscard]] std::optional<Index> pushes() const;
  [[nodiscard]] By by() const { return by_; }
  /// Every cell, the start included.
  [[nodiscard]] const std::vector<Pos>& path() const { return path_; }
  /// The walls on the path, in its order.
  [[nodiscard]] const std::vector<Pos>& broken() const { return broken_; }
  /// In the order in which they happen. Forced switches are not included.
  [[nodiscard]] const std::vector<Flip>& flips() const { return flips_; }
  /// In the order in which they happen.
  [[nodiscard]] const std::vector<BlockMove>& block_moves() const { return block_moves_; }

 private:
  friend struct detail::RouteAccess;
  using Answer::Answer;
  Status status_ = Status::none;
  std::vector<Pos> path_, broken_;
  std::vector<Flip> flips_;
  std::vector<BlockMove> block_moves_;
  Index moves_ = 0;
  std::optional<Limit> stopped_by_;
  double cost_ = 0;
  By by_ = By::steps;
};

/// Finds a shortest walk that meets the objective, picking up keys on the way. It never returns an approximation.
/// Throws InputError if there is no single open start, or nothing to reach or collect.
/// O(cells * (breaks + 1)) for each key, item and door that it reaches, plus a search that is exponential in their
/// number in the worst case. With blocks, plates or ice, `breaks` and `wrap` throw UsageError.
Route route(const Map& map, const RouteOptions& options = {});

/// Finds the route from each start to its goal, in order. These replace the objective's start and goal. If either end
/// of a pair is a closed cell, the pair has no route and causes a warning. Throws InputError if an end is off the map.
std::vector<Route> routes(const Map& map, const std::vector<Pos>& starts, const std::vector<Pos>& goals,
                          const RouteOptions& options = {});

}  // namespace gridreach
