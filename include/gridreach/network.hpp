// Which patches are linked, at what cost, and by what route?
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gridreach/answer.hpp"

namespace gridreach {

/// Which pairs of sources are linked.
enum class Links : std::uint8_t {
  neighbours,  ///< those whose zones in Cost::nearest() touch by a step
  tree,        ///< a minimum spanning forest
  all,         ///< every pair that has a route
};

struct NetworkOptions {
  std::optional<Sources> sources{};  ///< the map's starts unless given; the cells of one number are one patch
  Links links = Links::neighbours;
  std::optional<double> max_extra{};  ///< the highest extra cost in Network::corridors()
  std::optional<int> connectivity{};  ///< as in CostOptions, like the remaining options
  std::optional<Corners> corners{};
  int threads = 0;
  KeyNames have{};
  std::optional<Wrap> wrap{};
};

struct PatchLink {
  std::int32_t from = 0, to = 0;  ///< the numbers of two sources; `from` is the lower
  double cost = 0;                ///< the least from any cell of one to any cell of the other
  double length = 0;              ///< of that route: in map units, in metres in degrees or Mercator, or else in cells
  bool in_tree = false;           ///< it belongs to the minimum spanning forest
};

namespace detail {
class PatchNetwork;
}

class Network : public Answer {
 public:
  /// The numbers of the sources, ascending.
  [[nodiscard]] const std::vector<std::int32_t>& numbers() const;
  /// In order of `from`, and then of `to`.
  [[nodiscard]] const std::vector<PatchLink>& links() const;
  /// The cells of the route of links()[link]. Throws UsageError if there is no such link.
  [[nodiscard]] std::vector<Pos> path(Index link) const;
  /// float64: each link's cost, with a row and a column for each of numbers(). It is 0 on the diagonal, and infinity
  /// for a pair that is not one of links().
  [[nodiscard]] Grid matrix() const;
  /// float64: for each cell, the least over the links of how much more the best route through that cell costs. It is
  /// infinity above `max_extra`, and where no route passes. The first call runs a search from each source.
  [[nodiscard]] const Grid& corridors() const;

 private:
  friend Network network(const Map& map, const NetworkOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;

  std::shared_ptr<const detail::PatchNetwork> network_;
  std::optional<double> max_extra_;
  struct Corridors;
  std::shared_ptr<Corridors> corridors_;
};

/// Steps cost as in cost(). Throws InputError as cost() does, and if the map has one-way moves.
/// With `all` it runs one search from each source. Otherwise each search stays near its source.
Network network(const Map& map, const NetworkOptions& options = {});

}  // namespace gridreach
