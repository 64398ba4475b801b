// Finds the cheapest cell of a patch after a PatchSearch, and the path to it.
#pragma once

#include <vector>
#include "map/ground_length.hpp"
#include "search/network/patch_search.hpp"

namespace gridreach::detail {

/// A path in one byte for each move.
class PackedPath {
 public:
  PackedPath() = default;
  PackedPath(std::span<const Pos> cells, Neighbourhood neighbourhood);

  [[nodiscard]] std::vector<Pos> cells(Neighbourhood neighbourhood) const;

 private:
  static constexpr std::uint8_t jump = 8;
  std::vector<std::uint8_t> moves_;  // a direction, or a jump
  std::vector<Pos> jumps_;           // where each jump leads; the path begins with one
};

/// One for each thread.
class LinkTracer {
 public:
  struct Traced {
    double cost = HUGE_VAL, length = 0;
    PackedPath path;
  };

  /// The graph must outlive this, and be its own reverse.
  explicit LinkTracer(const MoveGraph& graph);

  /// As PatchSearch::run(). `from` must be in scan order, and must stay valid until the next search.
  void search(const SourceRuns& from, double limit, PatchSearch::Filter is_useful);
  /// `to` must be in scan order. The cost is infinity if it was not reached.
  Traced trace(const SourceRuns& to);

 private:
  [[nodiscard]] std::pair<Pos, double> cheapest_cell(const SourceRuns& patch);
  [[nodiscard]] std::vector<Pos> path_to(Pos end);
  [[nodiscard]] double length_of(std::span<const Pos> path) const;

  const MoveGraph& graph_;
  PatchSearch search_;
  GroundLength ground_;
  std::array<double, 8> flat_lengths_{};  // by direction
  const SourceRuns* from_ = nullptr;
  // The paths from one source share most of their steps. By cell, this has 1 + the direction back, or 0 if unknown.
  std::vector<std::uint8_t> way_back_;
  std::vector<Node> known_;
};

}  // namespace gridreach::detail
