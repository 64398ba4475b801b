// How large a region would breaking each wall create?
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gridreach/answer.hpp"

namespace gridreach {

struct BreachOptions {
  int connectivity = 4;  ///< 4 or 8
  int threads = 0;       ///< 0 chooses by the size of the map and of the machine
  KeyNames have{};       ///< a door is floor if one of its keys is here, and void otherwise
  bool joined = true;    ///< false leaves joined() empty, which saves time and memory
  /// Only walls that are open in this map may be broken. It must have the same shape and georeference as the main map.
  std::optional<Map> allowed{};
  std::optional<Wrap> wrap{};  ///< only Wrap::none
};

/// What walls are ranked by.
enum class Score : std::uint8_t { joined, gain };

/// The first wall, in scan order, of all those that join one set of regions.
struct Wall {
  Pos at;
  Index joined = 0;                 ///< 1 + the sizes of the regions
  UInt128 gain = 0;                 ///< the increase in the sum of squared region sizes
  std::vector<Index> region_sizes;  ///< descending
  Index alternatives = 0;           ///< how many other walls join the same regions
};

namespace detail {
class Labelling;
}

class Breach : public Answer {
 public:
  [[nodiscard]] Index walls() const { return walls_; }
  /// The number of walls that may be broken; empty unless `allowed` was given.
  [[nodiscard]] std::optional<Index> allowed_walls() const { return allowed_walls_; }
  /// At each wall that may break, the size of the region it would be in if it alone became floor; 0 elsewhere.
  [[nodiscard]] const Grid& joined() const { return joined_; }
  /// Each wall's gain, 0 elsewhere: int64, or float64 on maps of over 2^31 cells. Each call is O(cells).
  [[nodiscard]] Grid gain() const;
  /// The best `count` walls, best first. Ties are broken by the regions' labels. Each call is O(cells).
  [[nodiscard]] std::vector<Wall> top(Index count = 10, Score score = Score::joined) const;

 private:
  friend Breach breach(const Map& map, const BreachOptions& options);
  friend struct detail::AnswerAccess;
  using Answer::Answer;
  std::shared_ptr<const detail::Labelling> labelling_;
  Index walls_ = 0;
  std::optional<Index> allowed_walls_;
  Grid joined_;
};

/// Scores every wall independently. Regions are defined as in regions(), and this takes about twice as long.
Breach breach(const Map& map, const BreachOptions& options = {});

}  // namespace gridreach
