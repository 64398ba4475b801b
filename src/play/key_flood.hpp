// Computes the best case of a map on the graph of regions between its doors, one sphere (round of key collection) at a
// time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gridreach/keys.hpp"
#include "label/region_graph.hpp"
#include "play/best_case.hpp"

namespace gridreach::detail {

/// Its places are the nodes of its graph, and after those the landings and gates of its layout.
class KeyFlood {
 public:
  /// The sources must be open cells. The marks must outlive the flood.
  KeyFlood(const PlayMoves& moves, const MarksInPlay& marks, std::span<const Pos> sources, int threads);
  KeyFlood(const KeyFlood&) = delete;
  KeyFlood& operator=(const KeyFlood&) = delete;

  [[nodiscard]] const MarksInPlay& marks() const { return marks_; }
  [[nodiscard]] const RegionGraph& graph() const { return graph_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const BestCase& best() const { return best_; }

  [[nodiscard]] const std::vector<Sphere>& spheres() const { return spheres_; }
  /// -1 if not reached.
  [[nodiscard]] Index sphere_of(Node node) const { return sphere_of_[node]; }

 private:
  [[nodiscard]] Place place_at(Pos at) const;
  void add_sphere(const BestCase::Round& round);

  const MarksInPlay& marks_;
  RegionGraph graph_;
  Layout layout_;
  BestCase best_;
  std::vector<Sphere> spheres_;
  std::vector<std::int32_t> sphere_of_;  // by node
  std::vector<bool> found_;              // by name
};

}  // namespace gridreach::detail
